#include <numbers>

#include <fmt/core.h>

#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

constexpr double radiansInATurn = 2 * std::numbers::pi;
constexpr double defaultLead = 0.01;

// Φ = z - pitch · θ, with the whole turns of θ.
struct Thread {
  static constexpr int rowCount = 1;
  static bool isAngle(int /*row*/) { return false; }

  double pitch = 0;
  int angle = noAngle;
  double turn = 0;

  Thread at(const Kinematics& kinematics) const {
    return {pitch, angle, -kinematics.angles[angle]};
  }

  void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) const {
    const CoordinateMotion z = travelZ.measure(a, b);
    const CoordinateMotion theta = turnZ.measure(a, b);
    row.setResidual(z.value - pitch * turn);
    row.setJacobian(0, z.onFirst - pitch * theta.onFirst);
    row.setJacobian(1, z.onSecond - pitch * theta.onSecond);
  }

  void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) const {
    row.setBias(travelZ.bias(a, b) - pitch * turnZ.bias(a, b));
  }

  void addStiffness(const FrameMotion& a, const FrameMotion& b, const double* multiplier,
                    PairStiffness& stiffness) const {
    stiffness.addFreedom(*multiplier, travelZ, a, b);
    stiffness.addFreedom(-*multiplier * pitch, turnZ, a, b);
  }
};

double pitchOf(const ResolvedItem& item) {
  const double fromLead = item.numberOr("lead", defaultLead) / radiansInATurn;
  const double pitch = item.numberOr("pitch", fromLead);
  if (item.isSet("lead") && std::abs(pitch - fromLead) > 1e-9 * std::abs(pitch)) {
    item.fail(fmt::format("its lead is {:g} m a turn, but its pitch makes {:g}. Clear one of them.",
                          item.number("lead"), radiansInATurn * pitch));
  }
  return pitch;
}

// A hexagonal nut on a threaded rod.
void draw(const Articulation& joint) {
  const JointGlyph glyph(joint);
  const JointGlyph::Rail rail =
      glyph.addStops(joint.drive() && joint.drive()->hasLimits() ? 0.7 : 1.8);
  glyph.addSolid(Solid::Kind::Cylinder, rail.middle, {0.4, 0.4, rail.length}, JointGlyph::steel);
  const int threadCount = static_cast<int>(std::min(rail.length / 0.24, 60.0));
  const Pose tilt{Vec3::Zero(),
                  rotationFromAngles({std::copysign(0.2, joint.joint().pitch), 0, 0})};
  for (int thread = 0; thread < threadCount; ++thread) {
    const double height = rail.length * ((thread + 0.5) / threadCount - 0.5);
    glyph.addSolid(Solid::Kind::Cylinder, glyph.shifted(rail.middle, {0, 0, height}) * tilt,
                   {0.56, 0.56, 0.09}, JointGlyph::brightSteel);
  }
  for (const double angle : {0.0, radiansInATurn / 3, -radiansInATurn / 3}) {
    const Pose turned{Vec3::Zero(), rotationFromAngles({0, 0, angle})};
    glyph.addSolid(Solid::Kind::Box, joint.markers.second * turned,
                   {1.1, 1.1 * std::numbers::inv_sqrt3, 0.7});
  }
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(joint.markers.second, {0.55, 0, 0}),
                 {0.1, 0.12, 0.6}, JointGlyph::steel);
  glyph.addSpan(Span::Kind::Rod, joint.markers, 0.1);
}

void compileScrew(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, {turnZ}, pitchOf(item));
  Joints<PointOnPlane<AxisX>, PointOnPlane<AxisY>, ZNormalToX, ZNormalToY, Thread>::add(
      joint, {{}, {}, {}, {}, {joint.joint().pitch, joint.joint().angle}});
  draw(joint);
}

}  // namespace

ItemType jointScrew() {
  return jointType(
      "JointScrew", "Screw joint",
      "The second frame turns about the z axis of the first, and so travels along it. Its "
      "coordinate is the angle, and its effort a torque.",
      Feature::Orientation, compileScrew, {turnZ},
      {Parameter::number("lead", "m", 0, "The travel in one turn. Positive is right-handed.")
           .optional("0.01")
           .onlyIf("pitch", Value()),
       Parameter::number("pitch", "m/rad", 0, "The travel in one radian, in place of the lead.")
           .optional("from the lead")});
}

}  // namespace pivotry::items
