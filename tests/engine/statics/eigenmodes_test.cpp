#include <cmath>
#include <complex>
#include <numbers>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

constexpr double turn = 2 * std::numbers::pi;

std::vector<Mode> modesOf(Workbench& bench) {
  Simulation simulation(bench.compiled(), Analysis::Statics);
  const auto modes = runToEnd(simulation) ? simulation.findModes() : nullptr;
  if (!modes) {
    throw std::runtime_error(linesOf(simulation.takeMessages()));
  }
  return modes->list;
}

// Masses of 1 in a row, each tied to the one before, and the first to the ground.
void addRowOfMasses(Workbench& bench, int count, double stiffness, double damping) {
  ItemId before = bench.groundCoordinate();
  for (int i = 0; i < count; ++i) {
    const ItemId node = bench.add("Node1D", bench.freeName("x"));
    bench.add("Mass1D", bench.freeName("mass"), {{"node", node}});
    const ItemId marker = bench.coordinate(node);
    bench.add(
        "CoordinateSpringDamper", bench.freeName("spring"),
        {{"marker0", before}, {"marker1", marker}, {"stiffness", stiffness}, {"damping", damping}});
    before = marker;
  }
}

TEST(Eigenmodes, ADoublePendulumSwingsAboutWhereItHangsWithItsTwoShapes) {
  Workbench bench;
  const ItemId upper = bench.point("upper", 1, {1, 0, 0}, {0, -g, 0});
  const ItemId lower = bench.point("lower", 1, {2, 0, 0}, {0, -g, 0});
  createConnection(bench, "JointDistance", "first rod", {bench.ground}, {upper});
  createConnection(bench, "JointDistance", "second rod", {upper}, {lower});
  const std::vector<Mode> modes = modesOf(bench);
  ASSERT_EQ(modes.size(), 4U);  // Each in two planes.
  for (std::size_t i = 0; i < modes.size(); ++i) {
    const double root = i < 2 ? std::sqrt(2) : -std::sqrt(2);
    EXPECT_NEAR(turn * modes[i].frequency, std::sqrt(g * (2 - root)), 1e-8);
    EXPECT_EQ(modes[i].dampingRatio, 0);
    EXPECT_LT((modes[i].inPhase[2] - (1 + root) * modes[i].inPhase[1]).norm(), 1e-8);
  }
}

TEST(Eigenmodes, RedundantHingesLeaveOneMode) {
  Workbench bench;
  const ItemId rod = bench.rod();
  createJoint(bench, "JointRevolute", "near", {bench.ground, rod});
  createJoint(bench, "JointRevolute", "far", {bench.ground, rod, {0, 0, 1}});
  const std::vector<Mode> modes = modesOf(bench);
  ASSERT_EQ(modes.size(), 1U);
  EXPECT_NEAR(turn * modes[0].frequency, std::sqrt(1.5 * g), 1e-8);
  EXPECT_EQ(modes[0].body, "rod");
}

TEST(Eigenmodes, AreFreeVibratingOrOverdamped) {
  Workbench bench;
  const ItemId mass = bench.point("mass", 2, Vec3::Zero());
  createConnection(bench, "CartesianSpringDamper", "mount", {bench.ground}, {mass},
                   {{"stiffness", {0, 50, 200}}, {"damping", {1, 4, 120}}});
  const std::vector<Mode> modes = modesOf(bench);
  ASSERT_EQ(modes.size(), 3U);
  EXPECT_EQ(modes[0].kind, Mode::Kind::Free);
  EXPECT_EQ(modes[1].kind, Mode::Kind::Vibrating);
  EXPECT_NEAR(turn * modes[1].frequency, 5, 1e-12);
  EXPECT_NEAR(modes[1].dampingRatio, 0.2, 1e-12);
  EXPECT_NEAR(turn * modes[1].dampedFrequency, 5 * std::sqrt(0.96), 1e-12);
  EXPECT_EQ(modes[2].kind, Mode::Kind::Overdamped);
  EXPECT_NEAR(modes[2].dampingRatio, 3, 1e-12);
  EXPECT_NEAR(modes[2].growthRate, -30 + std::sqrt(800), 1e-12);
}

TEST(Eigenmodes, UnevenDampingGivesTheRootsOfTheDeterminant) {
  Workbench bench;
  addRowOfMasses(bench, 2, 100, 0);
  bench.set(bench.result().at("spring").id, "damping", 6);
  const std::vector<Mode> modes = modesOf(bench);
  ASSERT_EQ(modes.size(), 2U);
  EXPECT_LT(modes[0].frequency, modes[1].frequency / 2);
  for (const Mode& mode : modes) {
    const std::complex s(mode.growthRate, turn * mode.dampedFrequency);
    EXPECT_LT(std::abs((s * s + 6.0 * s + 200.0) * (s * s + 100.0) - 1e4), 1e-7);
    EXPECT_GT(mode.inQuadrature[1].norm() + mode.inQuadrature[2].norm(), 0.01);
  }
}

TEST(Eigenmodes, AnUprightPendulumIsUnstable) {
  Workbench bench;
  bench.assign("staticSolver.findStable=false");
  createConnection(bench, "JointDistance", "rod", {bench.ground},
                   {bench.point("bob", 1, {0, 1, 0}, {0, -g, 0})});
  const Mode mode = modesOf(bench).at(0);
  EXPECT_EQ(mode.kind, Mode::Kind::Unstable);
  EXPECT_NEAR(mode.growthRate, std::sqrt(g), 1e-9);
}

// With masses 2 m and m at the ends of two links, it flutters above P l / k = 7/2 - √2 (Ziegler).
TEST(Eigenmodes, ZieglersColumnFluttersAtItsCriticalLoad) {
  for (const double share : {0.999, 1.001}) {
    Workbench bench;
    ItemId parent = bench.ground;
    for (int i = 0; i < 2; ++i) {
      const ItemId link = createPlanarBody(
          bench, bench.freeName("link"),
          {{{"referencePosition", {i + 1, 0}}}, {{"mass", 2 - i}, {"inertia", 0}}});
      for (const char* type : {"JointRevolute2D", "TorsionalSpringDamper"}) {
        createJoint(bench, type, bench.freeName(type), {parent, link, Vec3(i, 0, 0)});
      }
      parent = link;
    }
    createForce(bench, "jet", {parent},
                {{"loadVector", {-share * (3.5 - std::sqrt(2)), 0, 0}}, {"bodyFixed", true}});
    const std::vector<Mode> modes = modesOf(bench);
    EXPECT_EQ(std::max(modes.at(0).growthRate, modes.at(1).growthRate) > 0, share > 1);
  }
}

TEST(Eigenmodes, ALargeModelHasItsLowestModes) {
  constexpr int count = 500;
  Workbench bench;
  addRowOfMasses(bench, count, 1e4, 10);
  const std::vector<Mode> modes = modesOf(bench);
  ASSERT_EQ(modes.size(), 20U);
  for (int j = 0; j < 20; ++j) {
    const double rate = 200 * std::sin((2 * j + 1) * turn / (8 * count + 4));
    EXPECT_NEAR(turn * modes[j].frequency / rate, 1, 1e-8);
    EXPECT_NEAR(modes[j].dampingRatio, 5e-4 * rate, 1e-9);
  }
}

TEST(Eigenmodes, AnAnimatedModeKeepsItsJointsClosed) {
  Workbench bench;
  const ItemId rod = bench.rod();
  createJoint(bench, "JointRevolute", "hinge", {bench.ground, rod});
  Simulation simulation(bench.compiled(), Analysis::Statics);
  ASSERT_TRUE(runToEnd(simulation) && simulation.findModes());
  const Vec3 out = simulation.snapshotInMode(0, 0).X_WN[1].position;
  const Vec3 back = simulation.snapshotInMode(0, turn / 2).X_WN[1].position;
  EXPECT_GT(std::abs(out.x()), 0.03);
  EXPECT_NEAR(out.x(), -back.x(), 1e-6);
  EXPECT_NEAR(out.norm(), 0.5, 1e-6);
}

}  // namespace
}  // namespace pivotry::test
