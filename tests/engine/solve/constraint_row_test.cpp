// Every field of a constraint row, through an item type that lives only here.

#include <cmath>

#include "engine/system/system_builder.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// x1 = 3 x0 + amplitude sin t, or the rate of that.
class Ratio final : public Batch {
 public:
  static void compile(const ResolvedItem& item, SystemBuilder& builder) {
    auto& ratio = builder.batch<Ratio>();
    ratio.amplitude_ = item.number("amplitude");
    ratio.declared_ = {
        .isOneWay = item.flag("oneWay"),
        .isDriven = true,
        .startMode = item.flag("onVelocities") ? RowMode::HoldsVelocity : RowMode::HoldsPosition};
    ratio.index_ = builder.addRows(item.id(), {1, 2}, {ratio.declared_}, false).index;
  }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    const NodeMotion& master = kinematics.nodes[1];
    const NodeMotion& follower = kinematics.nodes[2];
    const ConstraintRow row(equations.rows, index_);
    row.setResidual(
        declared_.startMode == RowMode::HoldsPosition
            ? follower.p_WC.x() - 3 * master.p_WC.x() - amplitude_ * std::sin(kinematics.time)
            : follower.v_WC.x() - 3 * master.v_WC.x() - amplitude_ * std::cos(kinematics.time));
    row.setJacobian(0, -3 * Vec6::Unit(0));
    row.setJacobian(1, Vec6::Unit(0));
    if (declared_.isOneWay) {
      row.setForceDirection(1, Vec6::Unit(0));
    }
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    ConstraintRow(rows, index_).setTimeDerivative(-amplitude_ * std::cos(kinematics.time));
    ConstraintRow(rows, index_).setBias(amplitude_ * std::sin(kinematics.time));
  }

  void report(const Kinematics& /*kinematics*/, const Equations& /*equations*/,
              Readout& /*readout*/) const override {}

 private:
  RowDeclaration declared_;
  GroupIndex index_;
  double amplitude_ = 0;
};

// Inertias 1 and 2, with the torque 1.9 on the first. Returns both coordinates at t = 1.
Vec3 coordinatesWith(const Assignments& values) {
  static const ItemType type{.name = "Ratio",
                             .category = Category::Joint,
                             .parameters = {Parameter::number("amplitude", "", 0, ""),
                                            Parameter::flag("onVelocities", false, ""),
                                            Parameter::flag("oneWay", false, "")},
                             .compile = Ratio::compile};
  Workbench bench;
  bench.add("Mass1D", "master", {{"node", bench.add("Node1D", "x0")}});
  bench.add("Mass1D", "follower", {{"node", bench.add("Node1D", "x1")}, {"mass", 2}});
  bench.add(
      "LoadCoordinate", "drive",
      {{"load", 1.9}, {"marker", bench.add("MarkerNodeCoordinate", "input", {{"node", "x0"}})}});
  bench.ModelEdit::add(type, "ratio", values);
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_LE(simulation.statistics().iterations, 2 * simulation.statistics().steps);
  return {simulation.state().nodes[1].p_WC.x(), simulation.state().nodes[2].p_WC.x(), 0};
}

TEST(ConstraintRow, HoldsAtEitherLevel) {
  for (const bool onVelocities : {false, true}) {
    EXPECT_TRUE(
        isNear(coordinatesWith({{"onVelocities", onVelocities}}), Vec3(0.1, 0.3, 0) / 2, 1e-9));
  }
}

// 19 ẍ0 = 1.9 + 6 sin t, from the least kinetic energy that the row allows: ẋ0 = -6/19.
TEST(ConstraintRow, MayDependOnTime) {
  const double x0 = 0.05 - 6.0 / 19 * std::sin(1.0);
  for (const bool onVelocities : {false, true}) {
    EXPECT_TRUE(isNear(coordinatesWith({{"amplitude", 1}, {"onVelocities", onVelocities}}),
                       {x0, 3 * x0 + std::sin(1.0), 0}, 1e-6));
  }
}

TEST(ConstraintRow, AOneWayRowPutsNoLoadOnItsMaster) {
  EXPECT_TRUE(isNear(coordinatesWith({{"oneWay", true}}), Vec3(1.9, 5.7, 0) / 2, 1e-9));
}

}  // namespace
}  // namespace pivotry::test
