#include "engine/items/connectors/angle_gauge.h"

namespace pivotry::items {
namespace {

const LawSpec& forceLaw() {
  static const LawSpec spec{3, "m", "N", 1000};
  return spec;
}

const LawSpec& torqueLaw() {
  static const LawSpec spec{3, "rad", "N*m", 10, "rotation"};
  return spec;
}

// x = R_WAᵀ (p_b - p_a) - offset. The force acts on both nodes at p_b, so moments balance.
class LocalOffset final : public Gauge {
 public:
  explicit LocalOffset(const Vec3& offset_A) : offset_A_(offset_A) {}

  Deflection measure(const Kinematics& /*kinematics*/, const FrameMotion& a,
                     const FrameMotion& b) const override {
    const Vec3 d = b.p_WM - a.p_WM;
    Deflection deflection{a.R_WM.transpose() * d - offset_A_};
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 u = a.R_WM.col(axis);
      deflection.onFirst.col(axis) = -stack(u, (a.lever_W + d).cross(u));
      deflection.onSecond.col(axis) = b.fromForce(u);
    }
    return deflection;
  }

  void addCurvature(const Kinematics& /*kinematics*/, const FrameMotion& a, const FrameMotion& b,
                    const Vec3& force, PairStiffness& stiffness) const override {
    stiffness.addProjection(a.R_WM * force, b.p_WM - a.p_WM);
  }

 private:
  Vec3 offset_A_;
};

void compileBushing(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  const int effort = builder.addEffort(item);
  addSpring(builder, markers, effort, std::make_shared<LocalOffset>(item.vector("offset")),
            SpringLaw(item, builder, forceLaw()));
  addSpring(
      builder, markers, effort,
      std::make_shared<AngleGauge>(item, builder, markers, false, item.vector("rotationOffset")),
      SpringLaw(item, builder, torqueLaw()));

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {1.3, 1.3, 1.1}, -0.4F);
  glyph.addSolid(Solid::Kind::Cylinder, markers.second, {0.55, 0.55, 1.6}, 0.5F);
  glyph.addSpan(Span::Kind::Rod, markers, 0.1);
}

}  // namespace

ItemType rigidBodySpringDamper() {
  const ParameterTable offsets = {
      Parameter::vector("offset", "m", {0, 0, 0},
                        "Where the second frame lies in the first, when it is not deflected."),
      Parameter::vector("rotationOffset", "rad", {0, 0, 0}, "How it is then turned.")};
  ItemType type = springType(
      "RigidBodySpringDamper", "Bushing",
      "Springs and dampers on all six axes between two frames: along the first's axes, and on the "
      "angles of R = Rx Ry Rz. The turn about z may be of any size; that about y must stay well "
      "below a right angle.",
      Feature::Orientation, compileBushing,
      offsets + forceLaw().parameters() + torqueLaw().parameters());
  type.alias = "Bushing";
  return type;
}

}  // namespace pivotry::items
