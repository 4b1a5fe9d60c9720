#include <numbers>

#include "support/beams.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;
constexpr double EI = SteelBar::EI;
constexpr double GA = SteelBar::GA;

class PublishedBeam : public testing::TestWithParam<int> {};

TEST_P(PublishedBeam, IsWithinItsTolerance) {
  const BeamProblem& problem = beamProblems().at(GetParam());
  const Deviation deviation = problem.solve(problem.elementCount);
  EXPECT_LE(deviation.largest, deviation.tolerance);
}

INSTANTIATE_TEST_SUITE_P(Problem, PublishedBeam,
                         testing::Range(0, static_cast<int>(beamProblems().size())),
                         [](const testing::TestParamInfo<int>& info) {
                           const BeamProblem& problem = beamProblems().at(info.param);
                           return problem.name + "_" + std::to_string(problem.elementCount);
                         });

struct Cantilever : Workbench {
  explicit Cantilever(const Assignments& values, const Vec3& gravity = Vec3::Zero())
      : beam(addBeam(*this, values, gravity)), clamp(holdAt(*this, beam, 0, "JointFixed")) {}

  void push(double station, const Vec3& force, bool isBodyFixed = false) {
    createForce(*this, freeName("force"), {beam, {station, 0, 0}},
                {{"loadVector", force}, {"bodyFixed", isBodyFixed}});
  }

  Simulation& solve() {
    simulation.emplace(compiled(), Analysis::Statics);
    solveStatics(*simulation);
    return *simulation;
  }

  Vec3 at(std::string_view output, double station) {
    return outputAt(simulation ? *simulation : solve(), output, station);
  }

  std::vector<Mode> modes() {
    const auto found = solve().findModes();
    if (!found) {
      throw std::runtime_error(linesOf(solve().takeMessages()));
    }
    return found->list;
  }

  ItemId beam;
  ItemId clamp;
  std::optional<Simulation> simulation;
};

TEST(BeamStatics, OneElementHasTimoshenkosDeflectionWhetherThickOrThin) {
  for (const double height : {0.5, 1e-2, 1e-4}) {
    const double stiffness = 210e9 * 0.01 * std::pow(height, 3) / 12;
    const double shear = 210e9 / 2.6 * 5 / 6 * 0.01 * height;
    const double force = 1e-4 * stiffness;
    Cantilever bench(steelBar(1, {{"height", height}}));
    bench.push(1, {0, force, 0});
    EXPECT_NEAR(bench.at("Position", 1).y() / (force / (3 * stiffness) + force / shear), 1, 1e-6);
  }
}

TEST(BeamStatics, ItStretchesAsPublishedWithoutShear) {
  Cantilever bench({{"length", 2},
                    {"elements", 32},
                    {"stiffnessFrom", "values"},
                    {"EA", 2.07e9},
                    {"GA", {1e14, 1e14}},
                    {"GJ", 1.725e6},
                    {"EI", {1.725e6, 1.725e6}}});
  bench.push(2, {0, 1293750, 0});
  EXPECT_TRUE(isNear(bench.at("Position", 2), {2 - 0.508537304326, 1.207239854550, 0}, 1e-6));
}

TEST(BeamStatics, ASquareSectionBringsSaintVenantsTorsionToTheBend) {
  Cantilever bench({{"length", 25 * pi},
                    {"bend", pi / 4},
                    {"elements", 32},
                    {"height", 1},
                    {"width", 1},
                    {"youngsModulus", 1e7},
                    {"poissonsRatio", 0}});
  bench.push(25 * pi, {0, 0, 600});
  const Vec3 unloaded(70.710678, 29.289322, 0);
  EXPECT_TRUE(
      isNear(bench.at("Position", 25 * pi) - unloaded, {-23.81883, -13.73151, 53.60785}, 0.03));
}

TEST(BeamStatics, ItSagsUnderItsOwnWeightAndCarriesThatInEachSection) {
  constexpr double q = SteelBar::massPerLength * 0.1;  // So little that it is linear.
  for (const int elements : {1, 3, 20}) {
    Cantilever bench(steelBar(elements), {0, -0.1, 0});
    EXPECT_NEAR(bench.at("Position", 1).y() / -(q / (8 * EI) + q / (2 * GA)), 1, 1e-6);
    for (const double s : {0.0, 0.21, 0.5, 1.0}) {
      EXPECT_TRUE(isNear(bench.at("ForceLocal", s), {0, -q * (1 - s), 0}, 1e-4 * q));
      EXPECT_TRUE(isNear(bench.at("TorqueLocal", s), {0, 0, -q * (1 - s) * (1 - s) / 2}, 1e-6 * q));
    }
    EXPECT_NEAR(bench.at("PeakStress", 0).x() / (q / 2 / (1e-6 / 6)), 1, 1e-6);
  }
}

TEST(BeamStatics, ALoadBetweenNodesActsExactlyThere) {
  // The last two are tied to a knot close by, which is right to first order in the distance.
  for (const auto& [a, offset] : {std::pair(0.37, 0.0), {0.501, 0.001}, {0.996, 0.004}}) {
    Cantilever bench(steelBar(2));
    bench.push(a, {0, 0, 0.1});
    const double tip = 0.1 * (a * a * (3 - a) / (6 * EI) + a / GA);
    EXPECT_NEAR(bench.at("Position", 1).z() / tip, 1, 1e-6 + 3 * offset * offset / (a * a));
    EXPECT_NEAR(bench.at("ForceLocal", a - 0.02).z(), 0.1, 1e-6);
    EXPECT_NEAR(bench.at("TorqueLocal", 0).y(), -0.1 * a, 1e-6);
  }
}

TEST(BeamStatics, AForceOffItsAxisTwistsATube) {
  Cantilever bench({{"elements", 3}, {"section", "tube"}, {"diameter", 0.03}, {"wall", 0.002}});
  for (const double side : {-1, 1}) {
    createForce(bench, bench.freeName("force"), {bench.beam, {0.8, 0.015 * side, 0}},
                {{"loadVector", {0, 0, 100 * side}}, {"bodyFixed", true}});
  }
  const double J = pi / 32 * (std::pow(0.03, 4) - std::pow(0.026, 4));
  EXPECT_NEAR(bench.at("Rotation", 1).x(), 3 * 0.8 / (210e9 / 2.6 * J), 1e-10);
  EXPECT_NEAR(bench.at("Stress", 0.3).x() / (std::sqrt(3) * 3 * 0.015 / J), 1, 1e-6);
}

// A follower force P at right angles gives  EI κ' = -P cos(θ_tip - θ),  so κ² at the root is
// 2 P sin(θ_tip) / EI.
TEST(BeamStatics, ABodyFixedForceTurnsWithItsSection) {
  constexpr double P = 3 * EI;
  Cantilever bench(steelBar(32));
  bench.push(1, {0, P, 0}, true);
  EXPECT_TRUE(isNear(bench.at("ForceLocal", 1), {0, P, 0}, 1e-6 * P));
  const double turn = bench.at("Rotation", 1).z();
  EXPECT_GT(turn, 1);
  EXPECT_NEAR(bench.at("TorqueLocal", 0).z() / std::sqrt(2 * P * EI * std::sin(turn)), 1, 1e-4);
}

TEST(BeamStatics, ARolledUpBeamIsACircleWithItsEnergy) {
  Cantilever bench(steelBar(15));
  createTorque(bench, "torque", {bench.beam, {1, 0, 0}}, {{"loadVector", {0, 0, 2 * pi * EI}}});
  EXPECT_TRUE(isNear(bench.at("Position", 0.5), {0, 1 / pi, 0}, 1e-9));
  EXPECT_NEAR(bench.at("PotentialEnergy", 0).x(), 2 * pi * pi * EI, 1e-6);
}

TEST(BeamStatics, ASlackCableHangsAsACatenary) {
  constexpr double a = 0.6;  // Of y = a cosh(x / a), over a span of 2.
  const double length = 2 * a * std::sinh(1 / a);
  double half = 1;  // Of the arc with that length and span.
  for (int i = 0; i < 200; ++i) {
    half = (half + length / 2 * std::sin(half)) / 2;
  }
  Workbench bench;
  const ItemId cable = addBeam(bench,
                               {{"length", length},
                                {"bend", 2 * half},
                                {"elements", 24},
                                {"section", "circle"},
                                {"diameter", 0.005},
                                {"bendingFactor", 1e-6}},
                               {0, -g, 0}, {{"referenceRotation", {0, 0, -half}}});
  holdAt(bench, cable, 0, "JointSpherical");
  holdAt(bench, cable, length, "JointSpherical");
  Simulation simulation(bench.compiled(), Analysis::Statics);
  solveStatics(simulation);
  const double weight = 7850 * pi / 4 * 0.005 * 0.005 * g;
  EXPECT_TRUE(
      isNear(outputAt(simulation, "Position", length / 2), {1, a - a * std::cosh(1 / a), 0}, 1e-3));
  EXPECT_NEAR(outputAt(simulation, "ForceLocal", length / 2).x() / (weight * a), 1, 5e-3);
}

TEST(BeamStatics, AStraightCableWhoseEndsAreDrawnTogetherHangsAsOneToo) {
  constexpr double a = 1.2;
  const double length = 2 * a * std::sinh(1 / a);
  Workbench bench;
  const ItemId cable = addBeam(
      bench, {{"length", length}, {"elements", 30}, {"section", "circle"}, {"bendingFactor", 1e-5}},
      {0, -g, 0});
  holdAt(bench, cable, 0, "JointSpherical");
  createConnection(bench, "JointSpherical", "far", {bench.ground, {2, 0, 0}},
                   {cable, {length, 0, 0}});
  Simulation simulation(bench.compiled(), Analysis::Statics);
  solveStatics(simulation);
  EXPECT_TRUE(
      isNear(outputAt(simulation, "Position", length / 2), {1, a - a * std::cosh(1 / a), 0}, 1e-3));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"beam", "to close the joints"}));
}

TEST(BeamStatics, AKinkThatItsElementsCannotFollowIsReported) {
  Cantilever bench(steelBar(3));
  createTorque(bench, "torque", {bench.beam, {1, 0, 0}}, {{"loadVector", {0, 0, 2 * pi * EI}}});
  EXPECT_TRUE(mentions(linesOf(bench.solve().takeMessages()), {"beam", "kinked", "more elements"}));
}

TEST(BeamStatics, RoundOffDoesNotStiffenAFinelyDividedBeam) {
  Cantilever bench({{"elements", 2000},
                    {"stiffnessFrom", "values"},
                    {"EA", 1e12},
                    {"GA", {1e12, 1e12}},
                    {"EI", {EI, EI}}},
                   {0, -0.1, 0});
  EXPECT_NEAR(bench.at("Position", 1).y() / (-0.1 / (8 * EI)), 1, 1e-4);
}

TEST(BeamStatics, ALargeLoadTakesFewIterationsHoweverSlenderItIs) {
  for (const double side : {1e-2, 1e-4}) {
    Cantilever bench(steelBar(32, {{"height", side}, {"width", side}}));
    bench.push(1, {0, 10 * 210e9 * std::pow(side, 4) / 12, 0});
    EXPECT_TRUE(isNear(bench.at("Position", 1), {1 - 0.55499560, 0.81060902, 0}, 2e-4));
    EXPECT_LT(bench.simulation->statistics().iterations, 20);
  }
}

TEST(BeamStatics, ATipMassAndASpringShareItsLoad) {
  Cantilever bench(steelBar(4));
  const ItemId weight =
      createRigidBody(bench, "weight", {{{"referencePosition", {1, 0, 0}}}, {}, {0, -0.1, 0}});
  createJoint(bench, "JointFixed", "weld", {bench.beam, weight, {1, 0, 0}});
  createConnection(bench, "SpringDamper", "spring", {bench.ground, {1, 1, 0}}, {weight},
                   {{"stiffness", 300}});
  EXPECT_NEAR(bench.at("Position", 1).y() * (300 + 1 / (1 / (3 * EI) + 1 / GA)), -0.1, 1e-7);
}

TEST(BeamModes, ACantileverHasItsFirstThreeFrequencies) {
  for (const int elements : {8, 20, 200, 10000}) {
    EXPECT_TRUE(isNear(errorsOfCantileverFrequencies(elements), Vec3::Zero(), 5e-3)) << elements;
  }
}

TEST(BeamModes, TheDampingRatioGrowsWithTheFrequency) {
  Cantilever bench(steelBar(8, {{"damping", 1e-4}}));
  for (const Mode& mode : bench.modes()) {
    EXPECT_NEAR(mode.dampingRatio / (pi * mode.frequency * 1e-4), 1, 1e-6);
  }
}

TEST(BeamModes, AFreeBeamHasSixFreeModesAndThenBends) {
  Workbench bench;
  addBeam(bench, steelBar(40, {{"width", 0.02}}));
  bench.setSetting("eigenSolver.numberOfModes", 7);
  Simulation simulation(bench.compiled(), Analysis::Statics);
  solveStatics(simulation);
  const auto modes = simulation.findModes();
  ASSERT_TRUE(modes) << linesOf(simulation.takeMessages());
  EXPECT_EQ(std::ranges::count(modes->list, Mode::Kind::Free, &Mode::kind), 6);
  EXPECT_NEAR(2 * pi * modes->list.at(6).frequency / std::sqrt(EI / SteelBar::massPerLength),
              4.730040745 * 4.730040745, 0.02);
}

TEST(BeamBuckling, AColumnLosesItsStabilityAtEulersLoad) {
  constexpr double critical = pi * pi * EI / 4;
  for (const double share : {0.999, 1.001}) {
    Cantilever bench(steelBar(4, {{"width", 0.02}}));
    bench.push(1, {-2 * share * critical, 0, 0});
    bench.setSetting("staticSolver.findStable", false);
    EXPECT_EQ(bench.modes().front().kind, share < 1 ? Mode::Kind::Vibrating : Mode::Kind::Unstable);
  }
}

// The elastica with a tip angle of 60 degrees has k = sin 30°, K(k) = 1.685750355, and a
// deflection of 2 k L / K.
TEST(BeamBuckling, BeyondThatItFindsTheBuckledShape) {
  constexpr double K = 1.685750355;
  Cantilever bench(steelBar(16, {{"width", 0.02}}));
  bench.push(1, {-K * K * 2 * EI, 0, 0});
  EXPECT_NEAR(std::abs(bench.at("Position", 1).y()), 1 / K, 1e-3);
}

// Prandtl's load is 4.013 √(EI GJ) / L², for a beam that is rigid in the plane of its load.
TEST(BeamBuckling, ADeepCantileverTipsSidewaysAtPrandtlsLoad) {
  for (const double share : {0.99, 1.01}) {
    Cantilever bench({{"elements", 32},
                      {"stiffnessFrom", "values"},
                      {"EA", 1e8},
                      {"GA", {1e8, 1e8}},
                      {"GJ", 4},
                      {"EI", {1, 1e4}}});
    bench.push(1, {0, -share * 4.013 * 2, 0});
    bench.setSetting("staticSolver.findStable", false);
    EXPECT_EQ(bench.modes().front().kind, share < 1 ? Mode::Kind::Vibrating : Mode::Kind::Unstable);
  }
}

}  // namespace
}  // namespace pivotry::test
