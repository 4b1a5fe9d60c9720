#include <fmt/core.h>

#include "engine/expr/user_function.h"
#include "engine/items/marker_pair.h"
#include "engine/items/pair_stiffness.h"

namespace pivotry::items {
namespace {

// The offset and its first two derivatives in time.
class Offset {
 public:
  explicit Offset(const ResolvedItem& item) : stored_(item.number("offset")), item_(item.name()) {
    if (const FunctionPointer function = item.function("offsetUserFunction")) {
      const FunctionPointer rate = derivativeOf(function, 0);
      derivatives_ = {function, rate, derivativeOf(rate, 0)};
    }
  }

  bool isFunction() const { return !derivatives_.empty(); }

  double derivative(int order, double time) const {
    if (!isFunction()) {
      return order == 0 ? stored_ : 0;
    }
    double result = 0;
    derivatives_[order]->evaluate(std::array{time, stored_}, {&result, 1});
    if (!std::isfinite(result)) {
      throw SolverError(item_,
                        fmt::format("its offset function has no finite {} at t = {:g} s. Look for "
                                    "a division by zero, or a root of zero or less.",
                                    order == 0 ? "value" : "derivative", time));
    }
    return result;
  }

 private:
  double stored_;
  std::string item_;
  std::vector<FunctionPointer> derivatives_;
};

// Φ = factor · q1 - q0 - offset(t), or at velocity level  factor · q̇1 - q̇0 - offset(t).
struct Tie {
  Coordinate first;
  Coordinate second;
  double factor = 1;
  Offset offset;
  bool isOnVelocities = false;
  AddedGroup group;
  int effort = 0;

  double rate(const Kinematics& kinematics) const {
    return factor * second.rate(kinematics) - first.rate(kinematics);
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
      row.setResidual(difference - tie.offset.derivative(0, kinematics.time));
      row.setJacobian(0, -tie.first.gradient(kinematics));
      row.setJacobian(1, tie.factor * tie.second.gradient(kinematics));
    }
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    for (const Tie& tie : ties_) {
      const int orderOfRate = tie.isOnVelocities ? 0 : 1;
      const ConstraintRow row(rows, tie.group.index);
      row.setTimeDerivative(-tie.offset.derivative(orderOfRate, kinematics.time));
      row.setBias(tie.factor * tie.second.bias(kinematics) - tie.first.bias(kinematics) -
                  tie.offset.derivative(orderOfRate + 1, kinematics.time));
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if (!request.isComplete) {
      return;
    }
    for (const Tie& tie : ties_) {
      const double weight = request.stiffness * request.multipliers[tie.group.index.group][0];
      PairStiffness stiffness(kinematics.point(tie.first.origin),
                              kinematics.point(tie.second.origin));
      stiffness.addOwnTurns(-weight * tie.first.curvature(kinematics),
                            weight * tie.factor * tie.second.curvature(kinematics));
      stiffness.addTo(matrix, tie.first.origin.node, tie.second.origin.node,
                      tie.group.firstPairLink);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const Tie& tie : ties_) {
      const double multiplier = readout.multipliers[tie.group.index.group][0];
      Effort& effort = readout.efforts[tie.effort];
      effort.addAt(kinematics.point(tie.second.origin),
                   -multiplier * tie.factor * tie.second.gradient(kinematics));
      effort.power = -multiplier * tie.rate(kinematics);
    }
  }

 private:
  std::vector<Tie> ties_;
};

void compileCoordinateConstraint(const ResolvedItem& item, SystemBuilder& builder) {
  const CoordinatePair pair(item, builder);
  const Offset offset(item);
  const bool isOnVelocities = item.flag("velocityLevel");
  const RowDeclaration row{
      .isAngle = pair.first.isAngle() || pair.second.isAngle(),
      .isDriven = isOnVelocities || offset.isFunction(),
      .startMode = isOnVelocities ? RowMode::HoldsVelocity : RowMode::HoldsPosition};
  builder.batch<Ties>().add(
      {pair.first, pair.second, item.number("factorValue1"), offset, isOnVelocities,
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
