#include <numbers>

#include "engine/io/state_file.h"
#include "engine/system/free_body.h"
#include "support/beams.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

TEST(BeamDynamics, InFreeFallItStaysUnstrained) {
  for (const double stepSize : {1e-2, automatic}) {
    Workbench bench(1, stepSize);
    const ItemId beam = addBeam(bench, steelBar(7, {{"bend", 1}}), {0, -g, 0},
                                {{"referenceRotation", {0.3, 0.2, 0.1}}});
    bench.add("MarkerBodyPosition", "uneven", {{"body", beam}, {"localPosition", {0.33, 0, 0}}});
    Simulation simulation(bench.compiled());
    const Vec3 start = outputAt(simulation, "Position", 0.6);
    advanceTo(simulation, 1);
    EXPECT_TRUE(isNear(outputAt(simulation, "Position", 0.6) - start, {0, -g / 2, 0}, 1e-10));
    EXPECT_LT(outputAt(simulation, "PotentialEnergy", 0).x(), 1e-18);
    EXPECT_LT(outputAt(simulation, "PeakBendingMoment", 0).x(), 1e-6);
    EXPECT_LT(outputAt(simulation, "ForceLocal", 0.5).norm(), 1e-5);
  }
}

TEST(BeamDynamics, ASpinningRodCarriesItsCentrifugalTensionAndIsNotBraked) {
  constexpr double w = 20;
  constexpr double m = SteelBar::massPerLength;
  Workbench bench(0.5, 2e-4);
  const ItemId beam = addBeam(bench, steelBar(10, {{"damping", 1e-3}}), Vec3::Zero(),
                              {{"initialAngularVelocity", {0, 0, w}}});
  holdAt(bench, beam, 0, "JointRevolute");
  Simulation simulation(bench.compiled());
  EXPECT_NEAR(simulation.readout().totals.kinetic / (m * w * w / 6), 1, 2e-4);
  advanceTo(simulation, 0.5);
  for (const double s : {0.0, 0.45, 1.0}) {
    EXPECT_NEAR(outputAt(simulation, "ForceLocal", s).x(), m * w * w * (1 - s * s) / 2, 0.3);
  }
  EXPECT_NEAR(outputAt(simulation, "AngularVelocity", 0.55).z(), w, 1e-3);
  EXPECT_NEAR(outputAt(simulation, "Acceleration", 0.55).norm(), 0.55 * w * w, 0.1);
}

TEST(BeamDynamics, ATumblingBeamKeepsItsMomentumAndBooksWhatItDissipates) {
  Workbench bench(0.3, 1e-4);
  addBeam(bench, steelBar(12, {{"bend", 2}, {"youngsModulus", 1e9}, {"damping", 2e-3}}),
          Vec3::Zero(), {{"initialAngularVelocity", {10, 5, -8}}});
  Simulation simulation(bench.compiled());
  const Totals first = simulation.readout().totals;
  advanceTo(simulation, 0.3);
  const Totals last = simulation.readout().totals;
  EXPECT_TRUE(isNear(last.momentum_W, first.momentum_W, 1e-9));
  EXPECT_TRUE(isNear(last.angularMomentum_W, first.angularMomentum_W, 1e-5));
  EXPECT_GT(last.dissipated, 1e-3);
  EXPECT_NEAR(last.energyError, 0, 0.02 * last.dissipated);
}

TEST(BeamDynamics, TheForcesOnItsFreeBodyGiveItsInertia) {
  Simulation simulation(compile(flexiblePendulum(12, 1e-3)));
  advanceTo(simulation, 0.4);
  const System& system = simulation.system();
  const FreeBody free = freeBodyOf(system, simulation.readout(), system.model.at("beam").id);
  ASSERT_EQ(free.loads.size(), 2U);
  EXPECT_GT(free.inertia_W.norm(), 10);
  EXPECT_LT((free.sum_W - free.inertia_W).norm(), 1e-6);
}

// A crank of 0.1 at the origin, a rod of 1, and a slider on the x axis.
struct SliderCrank : Workbench {
  explicit SliderCrank(const Assignments& ofBearing) : Workbench(0.1, 1e-4) {
    const ItemId crank = createRigidBody(*this, "crank", {});
    rod = addBeam(*this, steelBar(8), Vec3::Zero(), {{"referencePosition", {0.1, 0, 0}}});
    const ItemId slider = createRigidBody(*this, "slider", {{{"referencePosition", {1.1, 0, 0}}}});
    bearing = createJoint(*this, "JointRevolute", "bearing", {ground, crank}, ofBearing);
    createJoint(*this, "JointRevolute", "pin", {crank, rod, {0.1, 0, 0}});
    createJoint(*this, "JointRevolute", "wrist", {rod, slider, {1.1, 0, 0}});
    createJoint(*this, "JointPrismatic", "guide", {ground, slider, {1.1, 0, 0}, Vec3::UnitX()});
  }

  ItemId rod;
  ItemId bearing;
};

TEST(BeamAssembly, PosingACrankMovesItsRodAsAWhole) {
  SliderCrank bench({{"coordinate", pi / 2}});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(outputAt(simulation, "Position", 0.5), {std::sqrt(0.99) / 2, 0.05, 0}, 1e-9));
  EXPECT_LT(outputAt(simulation, "PotentialEnergy", 0).x(), 1e-12);
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
}

TEST(BeamAssembly, AMotorGivesItsRodTheVelocitiesOfARigidOne) {
  SliderCrank bench({{"control", "velocity"}, {"target", 30}});
  Simulation simulation(bench.compiled());
  for (const double s : {0.0, 0.3, 1.0}) {
    EXPECT_TRUE(isNear(outputAt(simulation, "Velocity", s), {0, 3 * (1 - s), 0}, 1e-9));
  }
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
}

TEST(BeamAssembly, ItsFreeMotionsAreThoseOfTheMechanismAndThenItsOwn) {
  SliderCrank bench({{"coordinate", 1}});
  Simulation simulation(bench.compiled());
  const std::vector<FreeMotion>& motions = simulation.diagnosis()->freeMotions;
  ASSERT_EQ(motions.size(), 2U);
  EXPECT_TRUE(mentions(describe(motions[0]), {"'crank' turns about z", "'beam' and 'slider'"}));
  EXPECT_TRUE(mentions(describe(motions[1]), {"'beam' bends"}));
}

// A slow rod is bent only by its inertia. With the crank upright and the rod tilted by φ, that load
// is m r ω² times cos φ at the pin and -sin φ tan φ at the slider. The moment in the middle is a
// sixteenth of their sum.
TEST(BeamDynamics, ASlowRodBendsUnderItsInertiaWithAutomaticSteps) {
  constexpr double w = 5;
  SliderCrank bench({{"control", "velocity"}, {"target", w}});
  bench.set(bench.rod, "damping", 4e-3);
  bench.setSetting("timeIntegration.endTime", 1);
  bench.setSetting("timeIntegration.stepSize", automatic);
  Simulation simulation(bench.compiled());
  advanceTo(simulation, pi / 2 / w);
  const double expected = SteelBar::massPerLength * 0.1 * w * w * 0.98 / std::sqrt(0.99) / 16;
  EXPECT_NEAR(std::abs(outputAt(simulation, "TorqueLocal", 0.5).z()) / expected, 1, 3e-3);
  EXPECT_LT(simulation.statistics().repeatedSteps, simulation.statistics().steps / 10);
}

TEST(BeamDynamics, AFallingBeamIsStoppedByALimitAndSettlesThere) {
  Workbench bench(2, automatic);
  bench.setSetting("timeIntegration.generalizedAlpha.spectralRadius", 0.6);
  const ItemId beam = addBeam(bench, steelBar(8, {{"damping", 0.02}}), {0, -g, 0});
  const ItemId hinge = holdAt(bench, beam, 0, "JointRevolute");
  bench.set(hinge, "limits", {-0.2, 0.2});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 2);
  EXPECT_NEAR(outputAt(simulation, "Rotation", 0).z(), -0.2, 1e-8);
  const double moment = SteelBar::massPerLength * g * std::cos(0.2) / 2;
  EXPECT_NEAR(outputAt(simulation, "TorqueLocal", 0).z() / -moment, 1, 5e-3);
}

TEST(BeamAssembly, AJointMayTieABeamToItself) {
  Workbench bench(0.01, 1e-3);
  const ItemId ring = addBeam(bench, steelBar(16, {{"bend", 2 * pi}}), {0, -g, 0});
  holdAt(bench, ring, 0.5, "JointFixed");
  createConnection(bench, "JointFixed", "seam", {ring}, {ring, {1, 0, 0}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.01);
  EXPECT_TRUE(
      isNear(outputAt(simulation, "Position", 0), outputAt(simulation, "Position", 1), 1e-9));
}

TEST(BeamEdits, ItKeepsItsShapeAndMotionWhenItIsDividedAnewInARun) {
  const Model model = flexiblePendulum(12, 1e-3);
  Simulation simulation(compile(model));
  advanceTo(simulation, 0.3);
  const Vec3 position = outputAt(simulation, "Position", 0.77);
  const Vec3 velocity = outputAt(simulation, "Velocity", 0.77);
  const double energy = outputAt(simulation, "PotentialEnergy", 0).x();
  ModelEdit edit(model);
  edit.set(model.at("beam").id, "elements", 17);
  edit.add(itemType("MarkerBodyRigid"), "new", {{"body", "beam"}, {"localPosition", {0.4, 0, 0}}});
  simulation.applyEdit(compile(edit.result()));
  EXPECT_TRUE(isNear(outputAt(simulation, "Position", 0.77), position, 1e-4));
  EXPECT_TRUE(isNear(outputAt(simulation, "Velocity", 0.77), velocity, 1e-2));
  EXPECT_NEAR(outputAt(simulation, "PotentialEnergy", 0).x() / energy, 1, 0.1);
  advanceTo(simulation, 0.5);
  EXPECT_TRUE(isNear(outputAt(simulation, "Position", 1.2), {0.06254, -1.18208, 0}, 1e-2));
}

TEST(BeamEdits, ASavedRunGoesOnBitForBit) {
  const SystemPointer system = compile(flexiblePendulum(6, 1e-3));
  Simulation straight(system);
  advanceTo(straight, 0.1);
  const ScratchFolder folder;
  saveState(straight.save(), *system, folder / "state.json");
  Simulation resumed(system);
  std::vector<Diagnostic> notes;
  resumed.resume(loadState(folder / "state.json", *system, notes));
  advanceTo(straight, 0.2);
  advanceTo(resumed, 0.2);
  EXPECT_EQ(outputAt(resumed, "Position", 1.2), outputAt(straight, "Position", 1.2));
}

}  // namespace
}  // namespace pivotry::test
