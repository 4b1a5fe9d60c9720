#include "engine/items/connectors/spring.h"

namespace pivotry::items {
namespace {

const LawSpec& law() {
  static const LawSpec spec{3, "m", "N", 100};
  return spec;
}

// x = p_b - p_a - offset, in world axes.
class WorldOffset final : public Gauge {
 public:
  explicit WorldOffset(const Vec3& offset_W) : offset_W_(offset_W) {}

  Deflection measure(const Kinematics& /*kinematics*/, const FrameMotion& a,
                     const FrameMotion& b) const override {
    Deflection deflection{b.p_WM - a.p_WM - offset_W_};
    for (int axis = 0; axis < 3; ++axis) {
      deflection.onFirst.col(axis) = -a.fromForce(Vec3::Unit(axis));
      deflection.onSecond.col(axis) = b.fromForce(Vec3::Unit(axis));
    }
    return deflection;
  }

  void addCurvature(const Kinematics& /*kinematics*/, const FrameMotion& /*a*/,
                    const FrameMotion& /*b*/, const Vec3& force,
                    PairStiffness& stiffness) const override {
    stiffness.addPull(force);
  }

 private:
  Vec3 offset_W_;
};

void compileCartesian(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  addSpring(builder, markers, builder.addEffort(item),
            std::make_shared<WorldOffset>(item.vector("offset")), SpringLaw(item, builder, law()));
  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Box, markers.first, Vec3::Constant(0.6));
  glyph.addSpan(Span::Kind::Coil, markers, 0.5);
}

}  // namespace

ItemType cartesianSpringDamper() {
  const ParameterTable offset = {Parameter::vector(
      "offset", "m", {0, 0, 0}, "From the first point to the second, when it is not deflected.")};
  return springType("CartesianSpringDamper", "Cartesian spring-damper",
                    "A spring and a damper along each of the world's axes, between two points.",
                    Feature::Position, compileCartesian, offset + law().parameters());
}

}  // namespace pivotry::items
