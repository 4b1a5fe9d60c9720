#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

// Φ = d, along some of the world's axes.
struct SharedCoordinates {
  std::array<int, 3> axes{};
  int rowCount = 0;

  static bool isAngle(int /*row*/) { return false; }

  void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& first) const {
    for (int row = 0; row < rowCount; ++row) {
      const Vec3 direction_W = Vec3::Unit(axes.at(row));
      (first + row).setResidual(direction_W.dot(b.p_WM - a.p_WM));
      (first + row).setJacobian(0, a.fromForce(-direction_W));
      (first + row).setJacobian(1, b.fromForce(direction_W));
    }
  }

  void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& first) const {
    const Vec3 bias = b.centripetal() - a.centripetal();
    for (int row = 0; row < rowCount; ++row) {
      (first + row).setBias(bias[axes.at(row)]);
    }
  }

  void addStiffness(const FrameMotion& /*a*/, const FrameMotion& /*b*/, const double* multipliers,
                    PairStiffness& stiffness) const {
    for (int row = 0; row < rowCount; ++row) {
      stiffness.addPull(multipliers[row] * Vec3::Unit(axes.at(row)));
    }
  }
};

void compileCoincident(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  const std::bitset<6> isHeld = heldAxes(item, builder);
  SharedCoordinates shared;
  for (int axis = 0; axis < 3; ++axis) {
    if (isHeld[axis]) {
      shared.axes.at(shared.rowCount++) = axis;
    }
  }
  Joints<SharedCoordinates>::add(item, builder, markers, {shared});

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Sphere, markers.first, Vec3::Constant(0.6), JointGlyph::steel);
  glyph.addSolid(Solid::Kind::Sphere, markers.second, Vec3::Constant(0.9));
  glyph.addSpan(Span::Kind::Rod, markers, 0.1);
}

}  // namespace

ItemType jointCoincident() {
  return jointType("JointCoincident", "Coincident joint",
                   "Two points share some of the world's coordinates, and are free in the others.",
                   Feature::Position, compileCoincident, {},
                   {Parameter::switches("constrainedAxes", {"x", "y", "z"},
                                        "For the world's x, y and z: 1 holds it, and 0 leaves it "
                                        "free.")
                        .affects(EditScope::Topology)
                        .labelled("Held axes")});
}

}  // namespace pivotry::items
