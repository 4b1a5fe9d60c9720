// The element, against differences and against what rigid motion must leave unchanged.

#include "engine/solve/read_out.h"
#include "engine/solve/scatter.h"
#include "engine/statics/linearization.h"
#include "support/beams.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

// Curved in space, with unequal elements, and with each stiffness of its own.
SystemPointer crookedBeam() {
  Workbench bench;
  addBeam(bench,
          {{"shape", "points"},
           {"points", {0.1, 0, 0.05, 0.5, 0.1, 0, 0.8, 0.4, 0.2, 0.9, 0.6, 0.7}},
           {"stiffnessFrom", "values"},
           {"EA", 50},
           {"GA", {30, 200}},
           {"GJ", 0.7},
           {"EI", {1, 2}},
           {"damping", 0.3}},
          Vec3::Zero(), {{"referenceRotation", {0.3, -0.5, 1}}});
  return bench.compiled();
}

State moved(State state, int node, const Vec6& movement_W) {
  displace(state.nodes[node], movement_W);
  return state;
}

// The parameter is how far it is deformed. The series and the closed forms both have their turn.
class DeformedBeam : public testing::TestWithParam<double> {
 protected:
  static constexpr double h = 1e-6;

  DeformedBeam() {
    Scatter scatter;
    const NodeVector movements = GetParam() * scattered(*system, scatter);
    for (int node = 1; node < movements.cols(); ++node) {
      displace(pose.nodes[node],
               stack(0.1 * movements.col(node).head<3>(), movements.col(node).tail<3>()));
    }
  }

  NodeVector forcesIn(const State& state) {
    solver.evaluate(state);
    NodeVector forces(6, std::ssize(system->nodes));
    for (int node = 0; node < forces.cols(); ++node) {
      forces.col(node) = solver.equations().forces_W[node];
    }
    return forces;
  }

  void expectExactTangents() {
    const NodeVector forces = forcesIn(pose);
    Tangent stiffness(*system);
    Tangent damping(*system);
    stiffness.assemble(solver, {.stiffness = 1, .isComplete = true});
    damping.assemble(solver, {.damping = 1});
    for (int column = 6; column < forces.size(); ++column) {
      const int node = column / 6;
      const Vec6 unit = Vec6::Unit(column % 6);
      NodeVector x = NodeVector::Zero(6, forces.cols());
      x.col(node) = unit;
      NodeVector expected =
          (forcesIn(moved(pose, node, -h * unit)) - forcesIn(moved(pose, node, h * unit))) /
          (2 * h);
      expected.col(node).tail<3>() += unit.tail<3>().cross(forces.col(node).tail<3>()) / 2;
      EXPECT_LT((stiffness.times(x) - expected).norm(), 1e-6) << column;

      State moving = pose;
      moving.nodes[node].velocity =
          stack(unit.head<3>(), pose.nodes[node].q_WN.conjugate() * unit.tail<3>());
      EXPECT_LT((damping.times(x) - (forces - forcesIn(moving))).norm(), 1e-11) << column;
    }
  }

  SystemPointer system = crookedBeam();
  ConstrainedSolver solver{*system};
  State pose = system->start;
};

TEST_P(DeformedBeam, HasTheForcesOfItsEnergy) {
  const NodeVector forces = forcesIn(pose);
  for (int column = 6; column < forces.size(); ++column) {
    const Vec6 step = h * Vec6::Unit(column % 6);
    const double slope = (energyOf(solver, moved(pose, column / 6, step)) -
                          energyOf(solver, moved(pose, column / 6, -step))) /
                         (2 * h);
    EXPECT_NEAR(forces.reshaped()[column], -slope, 1e-7) << column;
  }
}

TEST_P(DeformedBeam, HasTheTangentsOfItsForces) {
  expectExactTangents();
}

TEST_P(DeformedBeam, HasThemAlsoWhereItsSectionsAreAlmostParallel) {
  for (std::size_t node = 2; node < pose.nodes.size(); ++node) {
    pose.nodes[node].q_WN =
        pose.nodes[node - 1].q_WN * rotationFromVector(GetParam() * Vec3(0.05, -0.1, 0.08));
  }
  expectExactTangents();
}

TEST_P(DeformedBeam, FeelsNeitherARigidMovementNorARigidVelocity) {
  const NodeVector before = forcesIn(pose);
  const Quat turn = rotationFromVector({2, -1, 1.5});
  const Vec3 w_W(3, -4, 5);
  for (NodeState& node : pose.nodes) {
    node.p_WC = turn * node.p_WC + Vec3(1, 2, 3);
    node.q_WN = turn * node.q_WN;
    node.velocity = stack(Vec3(1, 0, -2) + w_W.cross(node.p_WC), node.q_WN.conjugate() * w_W);
  }
  pose.nodes[2].q_WN.coeffs() *= -1;  // The same rotation.
  const NodeVector after = forcesIn(pose);
  for (int node = 1; node < before.cols(); ++node) {
    EXPECT_TRUE(isNear(after.col(node).head<3>(), turn * before.col(node).head<3>(), 1e-11));
    EXPECT_TRUE(isNear(after.col(node).tail<3>(), turn * before.col(node).tail<3>(), 1e-11));
  }
  EXPECT_NEAR(solver.equations().power.dissipated, 0, 1e-20);
}

INSTANTIATE_TEST_SUITE_P(By, DeformedBeam, testing::Values(0.0, 0.05, 0.7));

TEST(CurvedBeam, IsUnstrainedAtRest) {
  const SystemPointer system = crookedBeam();
  ConstrainedSolver solver(*system);
  EXPECT_NEAR(energyOf(solver, system->start), 0, 1e-26);
}

}  // namespace
}  // namespace pivotry::test
