#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

TEST(Simulation, NeitherLookingNorAnEditOfLooksNorAResetChangesABit) {
  const SystemPointer system = compile(chainModel(6));
  Simulation plain(system);
  advanceTo(plain, 0.2);

  Simulation disturbed(system);
  advanceTo(disturbed, 0.05);
  disturbed.reset();
  advanceTo(disturbed, 0.1);
  ModelEdit edit(system->model);
  edit.set(system->model.at("link 1").id, "color", "1, 0, 0");
  edit.assign("timeIntegration.realtimeFactor=0.1");
  disturbed.applyEdit(compile(edit.result(), system.get()));
  while (disturbed.time() < plain.time()) {
    disturbed.snapshot();
    disturbed.step();
  }
  EXPECT_TRUE(isNear(sense(disturbed, "Position"), sense(plain, "Position"), 0));
}

TEST(Simulation, AnEditTakesEffectAtOnceAndSurvivesAReset) {
  Workbench bench(2);
  const ItemId ball = bench.point("ball", 1, Vec3::Zero());
  const ItemId push = createForce(bench, "push", {ball}, {{"loadVector", {2, 0, 0}}});
  bench.watch(ball, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  bench.set(push, "loadVector", {0, 4, 0});
  simulation.applyEdit(bench.compiled());
  advanceTo(simulation, 2);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {3, 2, 0}, 1e-10));
  simulation.reset();
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {0, 2, 0}, 1e-10));
}

TEST(Simulation, TheEnergyIsAccountedForThroughDampingWorkAndEdits) {
  Workbench bench(2, automatic);
  const ItemId ball = bench.point("ball", 1, Vec3::Zero());
  const ItemId damper =
      createConnection(bench, "CartesianSpringDamper", "damper", {bench.ground}, {ball},
                       {{"stiffness", {0, 0, 0}}, {"damping", {1, 1, 1}}});
  createForce(bench, "push", {ball}, {{"loadVector", {1, 0, 0}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  const double travel = std::exp(-1);
  const double kinetic = std::pow(1 - std::exp(-1), 2) / 2;
  EXPECT_NEAR(simulation.readout().totals.work, travel, 1e-9);
  EXPECT_NEAR(simulation.readout().totals.dissipated, travel - kinetic, 1e-9);

  bench.set(damper, "stiffness", {2, 0, 0});
  simulation.applyEdit(bench.compiled());
  EXPECT_NEAR(simulation.readout().totals.work, travel + travel * travel, 1e-9);
  advanceTo(simulation, 2);
  EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-9);
}

TEST(Simulation, BodiesKeepTheirMotionThroughEditsOfMassAndTopology) {
  Workbench bench(2);
  const ItemId spare = bench.point("spare", 1, Vec3::Zero());
  const ItemId rod = bench.rod();
  const ItemId hinge = createJoint(bench, "JointRevolute", "hinge", {bench.ground, rod});
  bench.watch(rod, "Position");
  bench.watch(rod, "Velocity");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.3);
  const Vec3 position = sense(simulation, "Position");
  const Vec3 velocity = sense(simulation, "Velocity");

  bench.remove(hinge);
  bench.remove(spare);
  bench.remove(bench.result().at("spare node").id);
  bench.set(rod, "centerOfMass", {0.2, 0.1, 0});
  simulation.applyEdit(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "Position"), position, 1e-14));
  EXPECT_TRUE(isNear(sense(simulation, "Velocity"), velocity, 1e-14));
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 6);
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
}

TEST(Simulation, ANewStartShowsAtOnceBeforeTheRunAndIsAnnouncedDuringIt) {
  Workbench bench;
  bench.watch(bench.point("ball", 1, Vec3::Zero()), "Position");
  const ItemId node = bench.result().at("ball node").id;
  Simulation simulation(bench.compiled());
  bench.set(node, "referencePosition", {1, 0, 0});
  simulation.applyEdit(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {1, 0, 0}, 0));

  simulation.step();
  bench.set(node, "referencePosition", {2, 0, 0});
  simulation.applyEdit(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {1, 0, 0}, 0));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'ball'", "reset"}));
}

TEST(Simulation, UndoingAFatalEditLetsTheRunGoOn) {
  Workbench bench;
  const ItemId ball = bench.point("ball", 1, Vec3::Zero(), {0, -2, 0});
  bench.watch(ball, "Position");
  const SystemPointer good = bench.compiled();
  Simulation simulation(good);
  advanceTo(simulation, 0.5);
  bench.set(ball, "mass", 0);
  simulation.applyEdit(bench.compiled());
  EXPECT_FALSE(simulation.step());
  EXPECT_EQ(simulation.snapshot().status, RunStatus::Failed);
  simulation.applyEdit(good);
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {0, -1, 0}, 1e-10));
}

TEST(Simulation, TheRunLandsOnTheEndAndSamplesFollowTheirPeriod) {
  const auto sampleTimes = [](double endTime, double stepSize, double period) {
    Workbench bench(endTime, stepSize);
    bench.setSetting("solutionSettings.sensorsWritePeriod", period);
    Simulation simulation(bench.compiled());
    std::vector<double> times;
    EXPECT_TRUE(runToEnd(simulation, [&](double time, const Readout&) { times.push_back(time); }));
    return times;
  };
  EXPECT_EQ(sampleTimes(1, 0.3, 0), (std::vector<double>{0, 0.3, 2 * 0.3, 3 * 0.3, 1}));
  EXPECT_EQ(sampleTimes(1, 0.125, 0.375), (std::vector<double>{0, 0.375, 0.75, 1}));
  EXPECT_EQ(sampleTimes(0, 0.1, 0.1), (std::vector<double>{0}));
  EXPECT_EQ(sampleTimes(1e-12, 0.1, 0.1), (std::vector<double>{0, 1e-12}));
  EXPECT_EQ(sampleTimes(10, 1e-3, 0.01).size(), 1001U);
}

}  // namespace
}  // namespace pivotry::test
