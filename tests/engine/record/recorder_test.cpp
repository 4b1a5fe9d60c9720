#include <cstdlib>
#include <numbers>

#include <fmt/core.h>
#include <malloc.h>

#include "engine/io/csv.h"
#include "engine/record/finer_run.h"
#include "engine/record/replay.h"
#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"
#include "support/recorded_run.h"
#include "support/slider_crank.h"

namespace pivotry::test {
namespace {

// x = 0.1 (1 - cos 10t)
class Oscillator : public testing::Test {
 protected:
  Oscillator() { bench.setSetting("timeIntegration.stepSize", automatic); }

  static double positionAt(double time) { return 0.1 * (1 - std::cos(10 * time)); }

  Workbench bench;
  ItemId mass = bench.massOnSpring();
  ItemId force = createForce(bench, "force", {mass}, {{"loadVector", {10, 0, 0}}});
  OutputKey position{mass, "Position"};
};

TEST_F(Oscillator, AnOutputCanBeTrackedFromTheStartOrAfterTheRun) {
  RecordedRun run(bench.compiled());
  run.recorder.watch({position});
  run.finish();
  run.recorder.watch({{mass, "Velocity"}, position, {{}, "Work"}});
  const RecordingPointer recording = run.recorder.recording();
  for (const Track& track : recording->tracks) {
    EXPECT_EQ(track.points.size(), 101U);
  }
  EXPECT_NEAR(*recording->findTrack(position)->valueAt(0.37, 0), positionAt(0.37), 1e-7);
  EXPECT_NEAR(*recording->tracks[0].valueAt(0.37, 0), std::sin(3.7), 1e-6);
  EXPECT_NEAR(*recording->tracks[2].valueAt(0.37, 0), 10 * positionAt(0.37), 1e-6);
  EXPECT_FALSE(recording->tracks[0].valueAt(1.5, 0));
}

TEST_F(Oscillator, ASensorThatIsAddedAfterTheRunHasItsValues) {
  RecordedRun run(bench.compiled());
  run.finish();
  const ItemId sensor = bench.add("SensorBody", "late", {{"body", mass}});
  const SystemPointer edited = bench.compiled();
  run.recorder.setSystem(edited);
  run.recorder.watch({{sensor, "Position"}});
  const RecordingPointer recording = run.recorder.recording();
  EXPECT_NEAR(*recording->tracks[0].valueAt(0.2, 0), positionAt(0.2), 1e-7);
  const Snapshot shown = withLooksOf(*recording->instants[20], edited);
  EXPECT_EQ(shown.system, edited);
  EXPECT_NEAR(shown.readout.sensors.at(0), positionAt(0.2), 1e-7);

  bench.set(force, "loadVector", {5, 0, 0});
  EXPECT_EQ(withLooksOf(*recording->instants[20], bench.compiled()).system,
            recording->instants[20]->system);
}

TEST_F(Oscillator, ATimeBetweenTwoInstantsIsSolvedForAndNotInterpolated) {
  bench.setSetting("solutionSettings.sensorsWritePeriod", 0.25);
  const RecordingPointer recording = RecordedRun(bench.compiled()).finish().recording;
  const Snapshot between = instantAt(*recording, 1.0 / 3);
  EXPECT_EQ(between.time, 1.0 / 3);
  EXPECT_NEAR(between.X_WN[1].position.x(), positionAt(1.0 / 3), 1e-7);
  EXPECT_NEAR(between.readout.totals.work, 10 * positionAt(1.0 / 3), 1e-6);
  EXPECT_NEAR(between.readout.totals.energyError, 0, 1e-6);
  EXPECT_EQ(instantAt(*recording, 7).time, 1);
}

TEST_F(Oscillator, AtItsLimitItThinsTheInstantsSaysSoAndKeepsEveryRow) {
  constexpr std::size_t limit = 1U << 20U;
  bench.assign("solutionSettings.recordingLimit=1");
  bench.assign("solutionSettings.sensorsWritePeriod=5e-5");
  bench.watch(mass, "Position");
  RecordedRun run(bench.compiled());
  const std::size_t before = mallinfo2().uordblks;
  const RecordingPointer recording = run.finish().recording;
  EXPECT_LT(mallinfo2().uordblks - before, limit);

  EXPECT_GE(recording->stride, 32);
  EXPECT_EQ(recording->span(), (TimeRange{0, 1}));
  for (std::size_t index = 0; index + 1 < recording->instants.size(); ++index) {
    const double spacing = recording->instants[index + 1]->time - recording->instants[index]->time;
    EXPECT_LE(spacing, 5e-5 * recording->stride * (1 + 1e-9));
  }
  EXPECT_TRUE(
      mentions(linesOf(run.recorder.takeMessages()), {"recordingLimit", "one output time in 2"}));

  const Table table = run.recorder.table();
  EXPECT_EQ(table[table.size() - 2]->bytesInMemory(), 0U);
  const ScratchFolder folder;
  saveCsv(table, folder / "all.csv");
  const std::vector<std::vector<double>> rows = readCsv(folder / "all.csv");
  ASSERT_EQ(rows.size(), 20001U);
  for (const std::vector<double>& row : rows) {
    ASSERT_NEAR(row[1], positionAt(row[0]), 1e-7);
  }
}

TEST_F(Oscillator, WhenTheDiskRefusesTheRowsItSaysWhereTheyEnd) {
  bench.assign("solutionSettings.recordingLimit=1");
  bench.assign("solutionSettings.sensorsWritePeriod=2e-4");
  const ScratchFolder folder;
  setenv("TMPDIR", (folder / "missing").c_str(), 1);
  RecordedRun run(bench.compiled());
  run.finish();
  unsetenv("TMPDIR");
  const double last = run.recorder.table().back()->lastTime();
  EXPECT_LT(last, 1);
  EXPECT_TRUE(mentions(linesOf(run.recorder.takeMessages()),
                       {fmt::format("rows for CSV end at t = {:g} s", last), "missing", "TMPDIR"}));
}

TEST_F(Oscillator, SolvesThatAreHandedOverArePutEndToEnd) {
  const RecordingPointer own = RecordedRun(bench.compiled()).finish().recording;
  Recorder recorder;
  recorder.adopt({own->instants[0], own->instants[10], own->instants[0], own->instants[10]});
  EXPECT_NEAR(recorder.recording()->span().to, 0.3, 1e-12);
  EXPECT_FALSE(recorder.recording()->canBeSolvedAgain());
}

TEST_F(Oscillator, AFinerRunFindsMostOfTheErrorOfCoarseSteps) {
  bench.assign("timeIntegration.stepSize=0.01");
  RecordedRun run(bench.compiled());
  run.recorder.watch({position});
  const RecordingPointer recording = run.finish().recording;
  double error = 0;
  for (std::size_t index = 0; index < recording->instants.size(); ++index) {
    const TrackPoint& point = recording->tracks[0].points[index];
    error = std::max(error, std::abs(point.value.x() - positionAt(point.time)));
  }
  FinerRun finer(recording);
  while (!finer.comparison().isDone) {
    finer.advance();
  }
  // The method is of second order, so a quarter of the step leaves a sixteenth of the error.
  EXPECT_NEAR(finer.comparison().tracks.at(0).largest[0] / error, 15.0 / 16, 0.01);
  EXPECT_NEAR(finer.comparison().position.value / error, 15.0 / 16, 0.01);
  EXPECT_EQ(finer.comparison().endTime, 1);
}

TEST(RunSummary, HasThePeaksOfTheSliderCrankAndItsBalance) {
  const SystemPointer system = loadProblem("slider-crank", {"timeIntegration.endTime=1"});
  const RunSummary summary = RecordedRun(system).finish().recording->summary;
  Peak pin;
  Peak motor;
  double lost = 0;
  for (int sample = 0; sample < 250; ++sample) {
    const double time = 0.002 * sample;
    const slider_crank::Solution exact = slider_crank::solutionAt(time);
    pin = exact.crankPinOnRod_W.norm() > pin.value ? Peak{exact.crankPinOnRod_W.norm(), time} : pin;
    motor =
        std::abs(exact.motorTorque) > motor.value ? Peak{std::abs(exact.motorTorque), time} : motor;
    lost += 2 * 0.002 * slider_crank::drag * exact.sliderSpeed * exact.sliderSpeed;
  }
  const auto peaksOf = [&](const char* name) {
    return *std::ranges::find(summary.items, system->model.at(name).id, &ItemPeaks::item);
  };
  EXPECT_NEAR(peaksOf("crank pin").force.value, pin.value, 1e-4);
  EXPECT_NEAR(peaksOf("crank pin").force.time, pin.time, 1e-9);
  EXPECT_FALSE(peaksOf("crank pin").force.isIndeterminate);
  EXPECT_NEAR(peaksOf("crank bearing").motorTorque.value, motor.value, 1e-5);
  EXPECT_NEAR(peaksOf("crank bearing").motorTorque.time, motor.time, 1e-9);
  EXPECT_NEAR(peaksOf("crank bearing").torque.value, 0, 1e-6);
  EXPECT_NEAR(summary.last.dissipated, lost, 1e-5);
  EXPECT_NEAR(summary.loadWork, -2 * std::numbers::pi * slider_crank::thrust * slider_crank::crank,
              1e-5);
  EXPECT_NEAR(summary.motorWork, lost - summary.loadWork, 1e-5);
  EXPECT_LT(summary.energyError.value, 1e-6 * summary.turnover);
  EXPECT_LT(summary.drift.value, 1e-9);
}

}  // namespace
}  // namespace pivotry::test
