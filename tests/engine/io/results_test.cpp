// Saved states and recordings.

#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/io/state_file.h"
#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"

namespace pivotry::test {
namespace {

TEST(StateFile, ARunGoesOnBitForBitFromAnyInstant) {
  const std::vector<std::pair<std::string, std::string>> runs = {
      {"flyball-governor", "timeIntegration.stepSize=auto"},
      {"double-four-bar", "timeIntegration.stepSize=auto"},
      {"spatial-slider-crank", "timeIntegration.stepSize=0.7 ms"},
      {"bricard-mechanism", "timeIntegration.method=trapezoidal"}};
  const ScratchFolder folder;
  for (const auto& [name, assignment] : runs) {
    const SystemPointer system = loadProblem(name, {assignment, "timeIntegration.endTime=1"});
    Simulation whole(system);
    ASSERT_TRUE(runToEnd(whole));

    Simulation first(loadProblem(name, {assignment, "timeIntegration.endTime=0.4321"}));
    ASSERT_TRUE(runToEnd(first));
    saveState(first.save(), first.system(), folder / "state");
    Simulation second(system);
    std::vector<Diagnostic> notes;
    second.resume(loadState(folder / "state", *system, notes));
    EXPECT_EQ(second.readout().sensors, first.readout().sensors) << name;
    ASSERT_TRUE(runToEnd(second));
    EXPECT_EQ(second.readout().sensors, whole.readout().sensors) << name;
    EXPECT_EQ(second.readout().totals.energyError, whole.readout().totals.energyError) << name;
    EXPECT_TRUE(notes.empty());
  }
}

TEST(StateFile, ABodyKeepsItsFrameWhenItsCentreOfMassHasChanged) {
  Workbench bench;
  const ItemId body = createRigidBody(bench, "body", {{{"initialAngularVelocity", {0, 0, 2}}}});
  bench.watch(body, "Position");
  bench.watch(body, "Velocity");
  const ScratchFolder folder;
  Simulation first(bench.compiled());
  advanceTo(first, 0.5);
  saveState(first.save(), first.system(), folder / "state");

  bench.set(body, "centerOfMass", {0.3, 0, 0});
  Simulation second(bench.compiled());
  std::vector<Diagnostic> notes;
  second.resume(loadState(folder / "state", second.system(), notes));
  EXPECT_TRUE(isNear(sense(second, "Position"), Vec3::Zero(), 1e-14));
  EXPECT_TRUE(isNear(sense(second, "Velocity"), Vec3::Zero(), 1e-14));
  EXPECT_TRUE(mentions(linesOf(notes), {"model has changed"}));
}

TEST(StateFile, TheFirstFormatStillOpens) {
  const SystemPointer system = loadProblem("simple-pendulum");
  std::vector<Diagnostic> notes;
  Simulation simulation(system);
  simulation.resume(loadState(sourcePath("tests/data/state-1.json"), *system, notes));
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "bob position"), {0.9862917511, -0.1650108531, 0}, 1e-7));
}

TEST(StateFile, OneThatIsDamagedOrForeignIsRefused) {
  const ScratchFolder folder;
  const SystemPointer system = loadProblem("simple-pendulum");
  saveState(Simulation(system).save(), *system, folder / "state");
  const std::string good = textOf(folder / "state");
  const auto loading = [&](const std::string& from, const std::string& to) {
    writeFile(folder / "state", std::string(good).replace(good.find(from), from.size(), to));
    return [&] {
      std::vector<Diagnostic> notes;
      loadState(folder / "state", *system, notes);
    };
  };
  EXPECT_TRUE(refuses(loading("pivotryState", "other"), {"not a saved state"}));
  EXPECT_TRUE(refuses(loading("State\":1", "State\":2"), {"format '2'", "newer"}));
  EXPECT_TRUE(refuses(loading("\"history\":[", "\"history\":[1,"), {"damaged", "6 numbers"}));
  EXPECT_TRUE(refuses(loading("\"work\"", "\"play\""), {"damaged", "work"}));

  writeFile(folder / "state", good);
  std::vector<Diagnostic> notes;
  EXPECT_TRUE(refuses([&] { loadState(folder / "state", *loadProblem("heavy-top"), notes); },
                      {"none of this model's nodes"}));
}

TEST(Table, KeepsItsRowsWhenAnEditChangesTheColumns) {
  Workbench bench(0.02);
  const ItemId ball = createMassPoint(bench, "ball", {{{"initialVelocity", {2, 0, 0}}}});
  const ItemId energy = bench.add("SensorModel", "=energy");
  Simulation simulation(bench.compiled());
  TableRecorder recorder;
  simulation.setSampleListener(
      [&](const Readout& now) { recorder.add(simulation.system(), now, false, 1000); });
  advanceTo(simulation, 0.01);
  bench.remove(energy);
  bench.watch(ball, "Velocity");
  simulation.applyEdit(bench.compiled());
  advanceTo(simulation, 0.02);

  const ScratchFolder folder;
  saveCsv(recorder.table(), folder / "out.csv");
  EXPECT_EQ(textOf(folder / "out.csv"),
            "t [s],'=energy [J],Velocity.x [m/s],Velocity.y [m/s],Velocity.z [m/s]\n"
            "0,2,,,\n0.01,2,,,\n0.02,,2,0,0\n");
}

}  // namespace
}  // namespace pivotry::test
