// Factors are used again only where they would come out the same.

#include "engine/solve/constrained_solver.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// 2 kg, tied to the ground by 100 N/m and 10 N s/m along each axis.
class ConstantFactors : public testing::Test {
 protected:
  // Along x, for a force of 1 N, with the mass at `x`.
  static double responseOf(ConstrainedSolver& solver, double x, const MatrixRequest& request) {
    State state = solver.system().start;
    state.nodes[1].p_WC.x() = x;
    solver.evaluate(state);
    solver.factorOrThrow(state, request);
    solver.clear();
    solver.nodePart()[1][0] = 1;
    solver.solve();
    return solver.nodePart()[1][0];
  }

  Workbench bench;
  ItemId mass = bench.point("mass", 2, Vec3::Zero());
  ItemId spring = createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                                   {{"stiffness", {100, 100, 100}}, {"damping", {10, 10, 10}}});
};

TEST_F(ConstantFactors, FollowEachChangeOfTheRequest) {
  const SystemPointer system = bench.compiled();
  ConstrainedSolver solver(*system);
  const std::vector<std::pair<MatrixRequest, double>> requests = {
      {{.stiffness = 0.01}, 3},
      {{.stiffness = 0.01}, 3},
      {{.stiffness = 0.01, .damping = 0.1}, 4},
      {{.stiffness = 0.01, .damping = 0.1, .mass = 3}, 8},
      {{.stiffness = 0.01, .damping = 0.1}, 4},
      {{}, 2},
      {{.evenMass = 1}, 4},
      {{}, 2}};
  for (const auto& [request, matrix] : requests) {
    EXPECT_NEAR(responseOf(solver, 0.5, request), 1 / matrix, 1e-15);
  }
}

TEST_F(ConstantFactors, ACubicSpringHasNone) {
  bench.set(spring, "springForceUserFunction", {"x^3", "0", "0"});
  const SystemPointer system = bench.compiled();
  ConstrainedSolver solver(*system);
  EXPECT_NEAR(responseOf(solver, 1, {.stiffness = 1}), 1.0 / (2 + 3), 1e-15);
  EXPECT_NEAR(responseOf(solver, 2, {.stiffness = 1}), 1.0 / (2 + 12), 1e-15);
}

}  // namespace
}  // namespace pivotry::test
