#include "engine/items/connectors/spring.h"

namespace pivotry::items {
namespace {

const LawSpec& law() {
  static const LawSpec spec{1, "", "", 100};
  return spec;
}

// x = q1 - q0 - offset
class CoordinateDifference final : public Gauge {
 public:
  CoordinateDifference(const CoordinatePair& coordinates, double offset)
      : first_(coordinates.first), second_(coordinates.second), offset_(offset) {}

  Deflection measure(const Kinematics& kinematics, const FrameMotion& /*a*/,
                     const FrameMotion& /*b*/) const override {
    Deflection deflection;
    deflection.value.x() = second_.value(kinematics) - first_.value(kinematics) - offset_;
    deflection.onFirst.col(0) = -first_.gradient(kinematics);
    deflection.onSecond.col(0) = second_.gradient(kinematics);
    return deflection;
  }

  void addCurvature(const Kinematics& kinematics, const FrameMotion& /*a*/,
                    const FrameMotion& /*b*/, const Vec3& force,
                    PairStiffness& stiffness) const override {
    stiffness.addOwnTurns(-force.x() * first_.curvature(kinematics),
                          force.x() * second_.curvature(kinematics));
  }

 private:
  Coordinate first_;
  Coordinate second_;
  double offset_;
};

void compileCoordinateSpring(const ResolvedItem& item, SystemBuilder& builder) {
  const CoordinatePair coordinates(item, builder);
  addSpring(builder, coordinates.markers, builder.addEffort(item),
            std::make_shared<CoordinateDifference>(coordinates, item.number("offset")),
            SpringLaw(item, law()));
}

}  // namespace

ItemType coordinateSpringDamper() {
  const ParameterTable offset = {Parameter::number(
      "offset", "", 0, "The second coordinate less the first, when it is not deflected.")};
  return springType("CoordinateSpringDamper", "Coordinate spring-damper",
                    "A spring and a damper between two coordinates, which may be lengths or "
                    "angles. It is not drawn.",
                    Feature::Coordinate, compileCoordinateSpring, offset + law().parameters());
}

}  // namespace pivotry::items
