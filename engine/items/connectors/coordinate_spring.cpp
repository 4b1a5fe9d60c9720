#include <algorithm>

#include "engine/items/connectors/spring.h"
#include "engine/items/general_tangent.h"

namespace pivotry::items {
namespace {

const LawSpec& coordinateLaw() {
  static const LawSpec spec{1, "", "", 100};
  return spec;
}

// factor1 q1 - factor0 q0
struct Difference {
  Coordinate first;
  Coordinate second;
  double factor0 = 1;
  double factor1 = 1;

  double value(const Kinematics& kinematics) const {
    return factor1 * second.value(kinematics) - factor0 * first.value(kinematics);
  }

  double rate(const Kinematics& kinematics) const {
    return factor1 * second.rate(kinematics) - factor0 * first.rate(kinematics);
  }

  Vec12 gradient(const Kinematics& kinematics) const {
    Vec12 both;
    both.head<6>() = -factor0 * first.gradient(kinematics);
    both.tail<6>() = factor1 * second.gradient(kinematics);
    return both;
  }
};

struct CoordinateSpring {
  Difference acting;
  Difference exact;  // The same with the true gradients, where an axis stands in for one.
  bool followsGradient = true;
  double offset = 0;
  SpringLaw law;
  int link = 0;
  int effort = 0;
};

struct CoordinateStrain {
  CoordinateStrain(const CoordinateSpring& spring, const Kinematics& kinematics)
      : deflection(spring.acting.value(kinematics) - spring.offset, 0, 0),
        rate(spring.acting.rate(kinematics), 0, 0),
        response(spring.law.respond(kinematics.time, deflection, rate)),
        onNodes(-response.force.x() * spring.acting.gradient(kinematics)) {}

  Vec3 deflection;
  Vec3 rate;
  SpringLaw::Response response;
  Vec12 onNodes;
};

Mat12 tangentOf(const CoordinateSpring& spring, const Kinematics& kinematics,
                const TangentRequest& request) {
  const CoordinateStrain strain(spring, kinematics);
  const Difference& acting = spring.acting;
  const auto slopes = spring.law.slopes(kinematics.time, strain.deflection, strain.rate);
  const Vec12 direction = acting.gradient(kinematics);
  const Vec12 ofForce =
      request.stiffness * slopes.stiffness(0, 0) * spring.exact.gradient(kinematics) +
      request.damping * slopes.damping(0, 0) * direction;
  const double force = strain.response.force.x();
  Mat12 tangent = direction * ofForce.transpose();
  tangent.block<3, 3>(3, 3) +=
      request.stiffness *
      stiffnessOfTorque(strain.onNodes.segment<3>(3),
                        force * acting.factor0 * acting.first.slopeOfTorque(kinematics));
  tangent.block<3, 3>(9, 9) +=
      request.stiffness *
      stiffnessOfTorque(strain.onNodes.tail<3>(),
                        -force * acting.factor1 * acting.second.slopeOfTorque(kinematics));
  return tangent;
}

class CoordinateSprings final : public Batch {
 public:
  void add(CoordinateSpring spring) { springs_.push_back(std::move(spring)); }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const CoordinateSpring& spring : springs_) {
      const CoordinateStrain strain(spring, kinematics);
      equations.forces_W[spring.acting.first.origin.node] += strain.onNodes.head<6>();
      equations.forces_W[spring.acting.second.origin.node] += strain.onNodes.tail<6>();
      equations.power += strain.response.power;
      if (!spring.followsGradient) {  // What it stores without taking it from the nodes is work.
        equations.power.supplied += spring.law.storedForce(strain.deflection).x() *
                                    (spring.exact.rate(kinematics) - strain.rate.x());
      }
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    for (const CoordinateSpring& spring : springs_) {
      GeneralTangent(request, matrix)
          .add(spring.acting.first.origin.node, spring.acting.second.origin.node, spring.link,
               tangentOf(spring, kinematics, request));
    }
  }

  bool hasConstantTangent() const override {
    return std::ranges::all_of(springs_, &SpringLaw::isLinear, &CoordinateSpring::law);
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const CoordinateSpring& spring : springs_) {
      const CoordinateStrain strain(spring, kinematics);
      Effort& effort = readout.efforts[spring.effort];
      effort.addAt(kinematics.point(spring.acting.second.origin), strain.onNodes.tail<6>());
      effort.onFirstNode_W = strain.onNodes.head<6>();
      effort.power = -strain.response.force.x() * strain.rate.x();
      effort.potential = spring.law.potential(strain.deflection);
    }
  }

 private:
  std::vector<CoordinateSpring> springs_;
};

void compileCoordinateSpring(const ResolvedItem& item, SystemBuilder& builder) {
  const CoordinatePair pair(item, builder);
  const double factor0 = item.number("factor0");
  const double factor1 = item.number("factor1");
  builder.batch<CoordinateSprings>().add(
      {.acting = {pair.first, pair.second, factor0, factor1},
       .exact = {pair.first.withTrueGradient(), pair.second.withTrueGradient(), factor0, factor1},
       .followsGradient = pair.followsGradients(),
       .offset = item.number("offset"),
       .law = SpringLaw(item, builder, coordinateLaw()),
       .link = builder.linkNodes(pair.first.origin.node, pair.second.origin.node),
       .effort = builder.addEffort(item)});
}

}  // namespace

ItemType coordinateSpringDamper() {
  const ParameterTable own = {
      Parameter::number("offset", "", 0,
                        "The value of factor1 q1 - factor0 q0 at which it is not deflected."),
      Parameter::number("factor0", "", 1, "The factor on the first coordinate, as in a gear.")
          .labelled("First factor"),
      Parameter::number("factor1", "", 1, "The factor on the second coordinate.")
          .labelled("Second factor")};
  return springType("CoordinateSpringDamper", "Coordinate spring-damper",
                    "A spring and a damper between two coordinates, which may be lengths or "
                    "angles. It is not drawn.",
                    Feature::Coordinate, compileCoordinateSpring,
                    own + coordinateLaw().parameters());
}

}  // namespace pivotry::items
