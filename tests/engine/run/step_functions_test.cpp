#include <cmath>

#include "engine/io/state_file.h"
#include "engine/solve/state_transfer.h"
#include "support/checks.h"
#include "support/code.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using Times = std::vector<double>;

// A function that notes its times, and asks to go on until `last`.
FunctionPointer noting(Times& times, double last = 1e9) {
  return code([&times, last](double time) {
    times.push_back(time);
    return time < last ? 1 : 0;
  });
}

// Does this once, after the first step that reaches `time`.
FunctionPointer onceAt(double time, const std::function<void(Simulation&)>& action) {
  return code([=, isDone = std::make_shared<bool>()](double now) {
    if (now >= time && !std::exchange(*isDone, true)) {
      action(*Simulation::caller());
    }
    return 1;
  });
}

void retune(Simulation& simulation, const char* item, const char* key, const Value& value) {
  ModelEdit edit(simulation.system().model);
  edit.set(simulation.system().model.at(item).id, key, value);
  simulation.retune(compile(edit.result(), &simulation.system()));
}

// A ball of mass 1 with the load "push", which is zero, in steps of a quarter second.
class StepFunction : public testing::Test {
 protected:
  StepFunction() {
    bench.setSetting("timeIntegration.endTime", 1);
    bench.setSetting("solutionSettings.sensorsWritePeriod", 0.1);
  }

  JointBench bench{{"", "rungeKutta4", 0.25}};
  ItemId ball = bench.point("ball", 1, Vec3::Zero());
  ItemId push = createForce(bench, "push", {ball}, {{"loadVector", {0, 0, 0}}});
  Times before;
  Times after;
};

TEST_F(StepFunction, IsCalledOnceForEachStepHoweverOftenTheRunIsSampled) {
  bench.setSetting("timeIntegration.endTime", 0.6);
  bench.setSetting("stepFunctions.before", noting(before));
  bench.setSetting("stepFunctions.after", noting(after));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation, [](double, const Readout&) {}));
  EXPECT_EQ(before, (Times{0.25, 0.5, 0.75}));
  EXPECT_EQ(after, (Times{0.25, 0.5, 0.6}));
  EXPECT_FALSE(simulation.isStopped());
}

TEST_F(StepFunction, EndsTheRunWithASampleUntilItIsReset) {
  for (const char* key : {"stepFunctions.before", "stepFunctions.after"}) {
    bench.setSetting(key, "t < 0.7");
    Simulation simulation(bench.compiled());
    Times samples;
    EXPECT_TRUE(
        runToEnd(simulation, [&](double time, const Readout&) { samples.push_back(time); }));
    EXPECT_TRUE(simulation.isStopped() && simulation.hasReachedEnd());
    EXPECT_EQ(samples.back(), 0.75) << key;
    EXPECT_TRUE(simulation.step());
    EXPECT_EQ(simulation.time(), 0.75) << key;

    simulation.reset();
    simulation.step();
    EXPECT_FALSE(simulation.isStopped());
    EXPECT_EQ(simulation.time(), 0.25) << key;
    bench.clearSetting(key);
  }
}

TEST_F(StepFunction, SetsALoadForEachLoadStep) {
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {ball},
                   {{"stiffness", {2, 2, 2}}});
  bench.setSetting("staticSolver.numberOfLoadSteps", 4);
  bench.setSetting("stepFunctions.before", code([](double time) {
                     Simulation::caller()->setLoadValue(0, {8 * time, 0, 0});
                     return 1;
                   }));
  bench.setSetting("stepFunctions.after", noting(after, 0.75));
  Simulation simulation(bench.compiled(), Analysis::Statics);
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_EQ(after, (Times{0.25, 0.5, 0.75}));
  EXPECT_NEAR(valueOf(simulation, "ball", "Position"), 0.75 * 6 / 2, 1e-9);
}

// The force is the time at which the step ends: 1/4, 2/4, 3/4 and 1.
TEST_F(StepFunction, SetsALoadThatHoldsForTheWholeStepAndEndsWithTheRun) {
  bench.setSetting("stepFunctions.before", code([](double time) {
                     Simulation::caller()->setLoadValue(0, {time, 0, 0});
                     return 1;
                   }));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(valueOf(simulation, "ball", "Velocity"), 2.5 / 4, 1e-15);
  EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-15);
  EXPECT_EQ(simulation.readout().loads[0].stored_W.x(), 1);
  simulation.reset();
  EXPECT_EQ(valueOf(simulation, "push", "Force"), 0);
}

TEST_F(StepFunction, ChangesWhatAnotherFunctionGivesForTheWholeStep) {
  double force = 0;
  bench.set(push, "loadVectorUserFunction", code([&](double) { return force; }));
  bench.setSetting("stepFunctions.before", code([&](double time) {
                     force = time;
                     return 1;
                   }));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(valueOf(simulation, "ball", "Velocity"), 2.5 / 4, 1e-15);
}

TEST_F(StepFunction, SetsTheValueThatALoadsFunctionReads) {
  bench.set(push, "loadVectorUserFunction", {"2*loadY", 0, 0});
  Simulation simulation(bench.compiled());
  simulation.setLoadValue(0, {0, 3, 0});
  EXPECT_TRUE(isNear(vectorOf(simulation, "push", "Force"), {6, 0, 0}, 0));
}

TEST_F(StepFunction, ChangesGravityAndBooksThePotentialAsWork) {
  bench.change("ball node", {{"referencePosition", {0, 5, 0}}});
  createGravity(bench, ball, Vec3::Zero());
  bench.setSetting("stepFunctions.after", onceAt(0.5, [](Simulation& run) {
                     run.setLoadValue(1, {0, -8, 0});
                   }));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(vectorOf(simulation, "ball", "Position").y(), 4, 1e-14);
  EXPECT_NEAR(simulation.readout().totals.work, 8 * 5, 1e-12);
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
}

TEST_F(StepFunction, RetunesASpringUntilAResetOrAnEdit) {
  bench.setSetting("timeIntegration.stepSize", 1.0 / 512);
  bench.change("ball node", {{"initialVelocity", {2, 0, 0}}});
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {ball},
                   {{"stiffness", {0, 0, 0}}});
  bench.setSetting("stepFunctions.after", onceAt(0.5, [](Simulation& run) {
                     retune(run, "spring", "stiffness", {4, 0, 0});
                   }));
  const SystemPointer system = bench.compiled();
  Simulation simulation(system);
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(valueOf(simulation, "ball", "Position"), std::cos(1) + std::sin(1), 1e-10);
  EXPECT_NEAR(simulation.readout().totals.work, 2, 1e-12);
  EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-10);
  simulation.reset();
  EXPECT_EQ(&simulation.system(), system.get());

  simulation.step();
  retune(simulation, "spring", "stiffness", {4, 0, 0});
  bench.set(ball, "mass", 2);
  simulation.applyEdit(bench.compiled());
  EXPECT_EQ(valueOf(simulation, "spring", "Force"), 0);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"back at the model's values"}));
}

// With k = 4 and a force of 4 from rest, x = 1 - cos 2t.
TEST_F(StepFunction, KeepsWhatItHasSetWhenTheViewOrASensorIsEdited) {
  bench.setSetting("timeIntegration.stepSize", 1.0 / 512);
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {ball},
                   {{"stiffness", {0, 0, 0}}});
  Simulation simulation(bench.compiled());
  retune(simulation, "spring", "stiffness", {4, 0, 0});
  simulation.setLoadValue(0, {4, 0, 0});
  advanceTo(simulation, 0.25);
  bench.assign("forces.reactions=true");
  simulation.applyEdit(bench.compiled());
  advanceTo(simulation, 0.5);
  bench.add("SensorBody", "watch", {{"body", ball}, {"output", "Position"}});
  const SystemPointer watched = bench.compiled();
  simulation.applyEdit(watched);
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(sense(simulation, "watch").x(), 1 - std::cos(2), 1e-10);
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
  simulation.reset();
  EXPECT_EQ(&simulation.system(), watched.get());
}

TEST_F(StepFunction, KeepsWhatItHasSetBesideAPullAndAfterIt) {
  bench.setSetting("timeIntegration.stepSize", 1.0 / 512);
  bench.setSetting("timeIntegration.endTime", 10);
  const ItemId spring = createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground},
                                         {ball}, {{"stiffness", {0, 0, 0}}});
  const SystemPointer system = bench.compiled();
  const auto withStiffness = [&](double stiffness) {
    ModelEdit edit(system->model);
    edit.set(spring, "stiffness", {stiffness, 0, 0});
    return compile(edit.result());
  };

  // The pull has the stiffness m ω² = 100, so the ball comes to rest at 100 / (100 + k).
  Simulation simulation(system);
  simulation.retune(withStiffness(25));
  simulation.setPull(Pull{ball, Vec3::Zero(), {1, 0, 0}, 10});
  advanceTo(simulation, 4);
  EXPECT_NEAR(valueOf(simulation, "ball", "Position"), 0.8, 1e-9);
  simulation.retune(withStiffness(100));
  advanceTo(simulation, 8);
  EXPECT_NEAR(valueOf(simulation, "ball", "Position"), 0.5, 1e-9);
  simulation.setPull(std::nullopt);
  advanceTo(simulation, 8.25);
  EXPECT_NEAR(valueOf(simulation, "ball", "Position"), 0.5 * std::cos(2.5), 1e-7);

  simulation.setPull(Pull{ball, Vec3::Zero(), {1, 0, 0}, 10});
  simulation.reset();
  EXPECT_FALSE(simulation.isPulled());
  EXPECT_EQ(&simulation.system(), system.get());
}

TEST_F(StepFunction, ReleasesAJointAndKeepsTheGridAndTheLoads) {
  createConnection(bench, "JointCoincident", "latch", {bench.ground}, {ball});
  bench.setSetting("stepFunctions.before", noting(before));
  bench.setSetting("stepFunctions.after", onceAt(0.5, [](Simulation& run) {
                     run.setLoadValue(0, {8, 0, 0});
                     retune(run, "latch", "active", false);
                   }));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(valueOf(simulation, "ball", "Position"), 1, 1e-14);
  EXPECT_EQ(before, (Times{0.25, 0.5, 0.75, 1}));
}

TEST_F(StepFunction, MovesABodyAsFarAsItsJointsAllow) {
  createConnection(bench, "JointCoincident", "rail", {bench.ground}, {ball},
                   {{"constrainedAxes", {0, 1, 1}}});
  bench.setSetting("stepFunctions.before", noting(before));
  bench.setSetting("stepFunctions.after", onceAt(0.5, [](Simulation& run) {
                     State moved = run.state();
                     moved.nodes[1].p_WC = {3, 1, 0};
                     moved.nodes[1].velocity.head<3>() = Vec3(4, 0, 1);
                     run.setMotion(moved);
                   }));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(isNear(vectorOf(simulation, "ball", "Position"), {5, 0, 0}, 1e-12));
  EXPECT_NEAR(simulation.readout().totals.work, 8, 1e-12);
  EXPECT_EQ(before, (Times{0.25, 0.5, 0.75, 1}));
}

TEST_F(StepFunction, ThatFailsStopsTheRunAtItsLastGoodState) {
  bench.setSetting("stepFunctions.before", code([](double time) {
                     return time < 0.7 ? 1 : throw CodeError("", "it went wrong");
                   }));
  Simulation simulation(bench.compiled());
  EXPECT_FALSE(runToEnd(simulation));
  EXPECT_EQ(simulation.time(), 0.5);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"error", "it went wrong"}));
}

TEST_F(StepFunction, RunsBetweenStepsWhileALoadsFunctionSeesTheTrialState) {
  bench.set(push, "loadVectorUserFunction", code([&](double time) {
              const ConstrainedSolver* solver = Simulation::caller()->busySolver();
              EXPECT_EQ(solver->kinematics().time, time);
              if (const State* trial = solver->stateInEvaluation()) {
                before.push_back(trial->time);
              }
              return 0;
            }));
  bench.setSetting("stepFunctions.after", code([](double) {
                     EXPECT_EQ(Simulation::caller()->busySolver(), nullptr);
                     return 0;
                   }));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(simulation.isStopped());
  EXPECT_EQ(std::ranges::count(before, 0.125), 2);
  EXPECT_EQ(Simulation::caller(), nullptr);
}

TEST_F(StepFunction, TheCountsTellChangesAndRunsApart) {
  Simulation simulation(bench.compiled());
  const std::uint64_t run = simulation.runNumber();
  std::uint64_t changes = simulation.changeCount();
  const auto hasChanged = [&] {
    return std::exchange(changes, simulation.changeCount()) < simulation.changeCount();
  };
  simulation.snapshot();
  EXPECT_FALSE(hasChanged());
  simulation.step();
  EXPECT_TRUE(hasChanged());
  simulation.setLoadValue(0, Vec3::UnitX());
  EXPECT_TRUE(hasChanged());
  retune(simulation, "ball", "mass", 2);
  EXPECT_TRUE(hasChanged());
  EXPECT_EQ(simulation.runNumber(), run);
  simulation.reset();
  EXPECT_NE(simulation.runNumber(), run);
}

TEST_F(StepFunction, ASavedStateKeepsItsLoadsAndSaysThatItLacksTheRest) {
  const ScratchFolder folder;
  const SystemPointer system = bench.compiled();
  std::vector<Diagnostic> notes;
  const auto velocityAfterResuming = [&](const Simulation& saved) {
    saveState(saved.save(), *system, folder / "state");
    Simulation resumed(system);
    resumed.resume(loadState(folder / "state", *system, notes));
    advanceTo(resumed, 1);
    return valueOf(resumed, "ball", "Velocity");
  };
  Simulation simulation(system);
  simulation.setLoadValue(0, {2, 0, 0});
  simulation.step();
  EXPECT_NEAR(velocityAfterResuming(simulation), 2, 1e-15);
  EXPECT_EQ(linesOf(notes), "");

  retune(simulation, "ball", "mass", 2);
  EXPECT_NEAR(velocityAfterResuming(simulation), 0.5, 1e-15);
  EXPECT_TRUE(mentions(linesOf(notes), {"step functions", "not saved"}));
}

class RetuningWith : public EachIntegrator {};

// Friction of 1 holds the wheel until a torque of 3 comes.
TEST_P(RetuningWith, ALoadThatJumpsBreaksAJointLoose) {
  JointBench bench(GetParam());
  bench.wheel("axle", {{"friction", 1}});
  bench.torque("axle", 0.5);
  double jumpTime = 0;
  bench.setSetting("stepFunctions.after", onceAt(0.1, [&](Simulation& run) {
                     run.setLoadValue(0, {0, 0, 3});
                     jumpTime = run.time();
                   }));
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "axle", "JointVelocity"), 2 * (1 - jumpTime), 1e-7);
}

// It falls from 1 under a torque of 2, so it strikes at t = 1 with a speed of 2.
TEST_P(RetuningWith, AStepFunctionLeavesABounceAlone) {
  JointBench bench(GetParam());
  bench.wheel("axle", {{"limits", {-1, 1}}, {"restitution", 0.5}});
  bench.torque("axle", -2);
  bench.setSetting("stepFunctions.before", code([](double) { return 1; }));
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1.5);
  EXPECT_NEAR(valueOf(simulation, "axle", "JointPosition"), -0.75, 1e-7);
  advanceTo(simulation, 3.5);
  EXPECT_NEAR(valueOf(simulation, "axle", "LimitEffort"), 2, 1e-9);
}

TEST_P(RetuningWith, AMotorTakesANewTarget) {
  JointBench bench(GetParam());
  bench.wheel("axle", {{"control", "velocity"}, {"target", 1}});
  double jumpTime = 0;
  bench.setSetting("stepFunctions.after", onceAt(0.1, [&](Simulation& run) {
                     retune(run, "axle", "target", 9);
                     jumpTime = run.time();
                   }));
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "axle", "JointPosition"), jumpTime + 9 * (1 - jumpTime), 1e-5);
}

INSTANTIATE_TEST_SUITE_P(Each, RetuningWith, testing::ValuesIn(integrators()), nameOfIntegrator);

TEST(Retuning, ToTheSameValuesChangesNoBitAndRepeatsNoWarning) {
  ModelEdit edit(chainModel(3));
  edit.setSetting("timeIntegration.stepSize", 0.02);
  Simulation plain(compile(edit.result()));
  edit.setSetting("stepFunctions.before", code([](double) {
                    retune(*Simulation::caller(), "link 1", "show", true);
                    return 1;
                  }));
  Simulation retuned(compile(edit.result()));
  EXPECT_TRUE(runToEnd(plain) && runToEnd(retuned));
  EXPECT_TRUE(isNear(sense(retuned, "Position"), sense(plain, "Position"), 0));
  const std::string warnings = linesOf(plain.takeMessages());
  EXPECT_TRUE(mentions(warnings, {"too far for an accurate result"}));
  EXPECT_EQ(linesOf(retuned.takeMessages()), warnings);
}

TEST(Retuning, KeepsTheStateOnlyIfNodesRowsAndDrivesStay) {
  JointBench bench;
  bench.wheel("axle", {{"control", "velocity"}});
  bench.torque("axle", 1);
  const SystemPointer system = bench.compiled();
  const auto keepsState = [&](const char* item, const char* key, const Value& value) {
    ModelEdit edit(system->model);
    edit.set(bench.idOf(item), key, value);
    return differsInForcesAlone(*system, *compile(edit.result(), system.get()));
  };
  EXPECT_TRUE(keepsState("torque", "loadVector", {1, 2, 3}));
  EXPECT_TRUE(keepsState("axle body", "mass", 5));
  EXPECT_FALSE(keepsState("axle body", "centerOfMass", {1, 0, 0}));
  EXPECT_FALSE(keepsState("axle", "target", 2));
  EXPECT_FALSE(keepsState("axle", "active", false));
}

TEST(StartingHere, AssemblesAGivenStateAndPosesJointsOnlyIfAsked) {
  JointBench bench;
  bench.wheel("axle", {{"coordinate", 1}});
  const SystemPointer system = bench.compiled();
  State given = system->start;
  given.time = 2;
  given.nodes[1].velocity << 5, 0, 0, 0, 0, 3;
  for (const bool posesJoints : {false, true}) {
    Simulation simulation(system, given, Analysis::Dynamics);
    EXPECT_EQ(simulation.state().nodes[1].velocity.x(), 5);
    simulation.startHere(posesJoints);
    advanceTo(simulation, 3);
    EXPECT_TRUE(isNear(vectorOf(simulation, "axle body", "Velocity"), Vec3::Zero(), 1e-12));
    EXPECT_NEAR(valueOf(simulation, "axle", "JointPosition"), posesJoints ? 4 : 3, 1e-9);
  }
}

}  // namespace
}  // namespace pivotry::test
