#include "engine/items/general_tangent.h"
#include "engine/items/joints/timed_offset.h"
#include "engine/items/marker_pair.h"

namespace pivotry::items {
namespace {

// Φ = factor · q1 - q0 - offset(t), or at velocity level  factor · q̇1 - q̇0 - offset(t).
// Where an axis stands in for a coordinate's gradient, the force acts along that and not along B.
struct Tie {
  Coordinate first;
  Coordinate second;
  std::optional<CoordinatePair> oneWay;  // If so, the coordinates that the force acts along.
  double factor = 1;
  TimedOffset offset;
  bool isOnVelocities = false;
  AddedGroup group;
  int effort = 0;

  const Coordinate& pushedFirst() const { return oneWay ? oneWay->first : first; }
  const Coordinate& pushedSecond() const { return oneWay ? oneWay->second : second; }

  double rate(const Kinematics& kinematics) const {
    return factor * pushedSecond().rate(kinematics) - pushedFirst().rate(kinematics);
  }
};

class Ties final : public Batch {
 public:
  void add(Tie tie) { ties_.push_back(std::move(tie)); }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const Tie& tie : ties_) {
      const double difference = tie.isOnVelocities ? tie.rate(kinematics)
                                                   : tie.factor * tie.second.value(kinematics) -
                                                         tie.first.value(kinematics);
      const ConstraintRow row(equations.rows, tie.group.index);
      row.setResidual(difference - tie.offset.derivative(0, kinematics.time)[0]);
      row.setJacobian(0, -tie.first.gradient(kinematics));
      row.setJacobian(1, tie.factor * tie.second.gradient(kinematics));
      if (tie.oneWay) {
        row.setForceDirection(0, -tie.oneWay->first.gradient(kinematics));
        row.setForceDirection(1, tie.factor * tie.oneWay->second.gradient(kinematics));
      }
    }
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    for (const Tie& tie : ties_) {
      const int orderOfRate = tie.isOnVelocities ? 0 : 1;
      const ConstraintRow row(rows, tie.group.index);
      row.setTimeDerivative(-tie.offset.derivative(orderOfRate, kinematics.time)[0]);
      row.setBias(tie.factor * tie.second.bias(kinematics) - tie.first.bias(kinematics) -
                  tie.offset.derivative(orderOfRate + 1, kinematics.time)[0]);
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if (!request.isComplete) {
      return;
    }
    for (const Tie& tie : ties_) {
      const double weight = request.stiffness * request.multipliers[tie.group.index.group][0];
      const GeneralTangent tangent(request, matrix);
      tangent.addForce(weight, tie.pushedFirst(), kinematics);
      tangent.addForce(-weight * tie.factor, tie.pushedSecond(), kinematics);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const Tie& tie : ties_) {
      const double multiplier = readout.multipliers[tie.group.index.group][0];
      Effort& effort = readout.efforts[tie.effort];
      effort.addAt(kinematics.point(tie.second.origin),
                   -multiplier * tie.factor * tie.pushedSecond().gradient(kinematics));
      effort.onFirstNode_W = multiplier * tie.pushedFirst().gradient(kinematics);
      effort.power = -multiplier * tie.rate(kinematics);
    }
  }

 private:
  std::vector<Tie> ties_;
};

void compileCoordinateConstraint(const ResolvedItem& item, SystemBuilder& builder) {
  const CoordinatePair pair(item, builder);
  const TimedOffset offset(item);
  const bool isOnVelocities = item.flag("velocityLevel");
  const bool isOneWay = !isOnVelocities && !pair.followsGradients();
  const RowDeclaration row{
      .isAngle = pair.first.isAngle() || pair.second.isAngle(),
      .isOneWay = isOneWay,
      .isDriven = isOnVelocities || offset.isFunction(),
      .startMode = isOnVelocities ? RowMode::HoldsVelocity : RowMode::HoldsPosition};
  builder.batch<Ties>().add(
      {isOneWay ? pair.first.withTrueGradient() : pair.first,
       isOneWay ? pair.second.withTrueGradient() : pair.second,
       isOneWay ? std::optional(pair) : std::nullopt, item.number("factorValue1"), offset,
       isOnVelocities,
       builder.addRows(item.id(), {pair.first.origin.node, pair.second.origin.node}, {row}, false),
       builder.addEffort(item)});
}

}  // namespace

ItemType coordinateConstraint() {
  const ParameterTable law = {
      Parameter::number("offset", "", 0, "The value of factorValue1 q1 - q0."),
      Parameter::number("factorValue1", "", 1, "The factor on the second coordinate, as in a gear.")
          .labelled("Factor"),
      Parameter::flag("velocityLevel", false,
                      "It ties the rates and not the coordinates, so the offset is a speed.")
          .affects(EditScope::Topology)
          .labelled("On velocities"),
      Parameter::function("offsetUserFunction", "", {"t", "offset"}, {""},
                          "Replaces the offset, and so drives the motion. It may use the time t, "
                          "and the stored value as offset.")
          .labelled("Function of time")};
  return {.name = "CoordinateConstraint",
          .label = "Coordinate constraint",
          .category = Category::Joint,
          .help = "Ties one coordinate to another, or to the ground. It is not drawn.",
          .gives = {Feature::Reaction},
          .parameters = law + markerPairParameters(Feature::Coordinate),
          .compile = compileCoordinateConstraint};
}

}  // namespace pivotry::items
