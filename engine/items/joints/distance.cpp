#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

// Φ = |d| - distance, so that λ is the tension. With n = d / |d|, B = [-n, n] at the two points.
struct FixedDistance {
  static constexpr int rowCount = 1;
  static bool isAngle(int /*row*/) { return false; }

  double distance = 0;

  void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) const {
    const Vec3 d = b.p_WM - a.p_WM;
    const Vec3 n = d.normalized();
    row.setResidual(d.norm() - distance);
    row.setJacobian(0, a.fromForce(-n));
    row.setJacobian(1, b.fromForce(n));
  }

  static void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) {
    const Vec3 d = b.p_WM - a.p_WM;
    const Vec3 n = d.normalized();
    row.setBias(n.cross(b.v_WM - a.v_WM).squaredNorm() / d.norm() +
                n.dot(b.centripetal() - a.centripetal()));
  }

  static void addStiffness(const FrameMotion& a, const FrameMotion& b, const double* tension,
                           PairStiffness& stiffness) {
    const Vec3 d = b.p_WM - a.p_WM;
    const Vec3 n = d.normalized();
    stiffness.addStretch(*tension / d.norm() * (Mat3::Identity() - n * n.transpose()));
    stiffness.addPull(*tension * n);
  }
};

void compileDistance(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  if (markers.startDistance == 0 && builder.isActive()) {
    item.fail(
        "its markers start at the same point, so it has no direction. Move one of them, or use a "
        "spherical joint.");
  }
  const double given = item.number("distance");
  const FixedDistance rod{given == automatic ? markers.startDistance : given};
  Joints<FixedDistance>::add(item, builder, markers, {rod});
  builder.noteLength(rod.distance);

  const Glyph glyph(item, builder);
  glyph.addSpan(Span::Kind::Rod, markers, 0.12);
  glyph.addSolid(Solid::Kind::Sphere, markers.first, Vec3::Constant(0.55));
  glyph.addSolid(Solid::Kind::Sphere, markers.second, Vec3::Constant(0.55));
}

}  // namespace

ItemType jointDistance() {
  ItemType type =
      jointType("JointDistance", "Distance joint", "A rod without mass between two points.",
                Feature::Position, compileDistance, {},
                {Parameter::number("distance", "m", automatic,
                                   "The rod's length. Auto is the distance at the start.")
                     .positive()
                     .orAutomatic()});
  type.gives.push_back(Feature::Tension);
  return type;
}

}  // namespace pivotry::items
