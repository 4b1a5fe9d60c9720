// What the solver's thread records, and how it goes back in that. These also run under
// ThreadSanitizer.

#include "render/scene/arrows.h"
#include "support/checks.h"
#include "support/models.h"
#include "threads/waiting.h"

namespace pivotry::test {
namespace {

// A unit mass that a force of 2 N pushes along x from rest, for a second.
class LiveRun : public testing::Test {
 protected:
  LiveRun() {
    bench.assign("timeIntegration.simulateInRealtime=false");
    bench.assign("timeIntegration.stepSize=auto");
    solver.load(bench.compiled());
    solver.watch({position});
  }

  SnapshotPointer finish() {
    solver.run();
    return settled([](const Snapshot& now) { return now.status == RunStatus::Finished; });
  }

  // Not one from before the commands that have been given. The second request is answered after
  // what the first has led to is published.
  template <class Condition>
  SnapshotPointer settled(const Condition& isMet) {
    solver.requestTable().wait();
    solver.requestTable().wait();
    return waitFor(solver.snapshots(), isMet);
  }

  void runTo(double time) {
    solver.runTo(time);
    waitFor(solver, RunStatus::Paused, time);
  }

  Comparison compareFiner() {
    solver.compareFiner();
    const auto isDone = [](const Snapshot& now) {
      return now.recording->comparison && now.recording->comparison->isDone;
    };
    return *settled(isDone)->recording->comparison;
  }

  Workbench bench;
  ItemId ball = bench.point("ball", 1, Vec3::Zero());
  ItemId force = createForce(bench, "force", {ball}, {{"loadVector", {2, 0, 0}}});
  OutputKey position{ball, "Position"};
  SolverThread solver;
};

TEST_F(LiveRun, L2ReplayHasTheArrowsOfTheirInstants) {
  bench.set(force, "loadVectorUserFunction", "10*cos(2*pi*t), 0, 0");
  bench.assign("loads.fixedLoadSize=false");
  bench.assign("loads.loadSizeFactor=0.025");
  solver.edit(bench.compiled());
  const RecordingPointer recording = finish()->recording;
  for (const auto& [time, length] : {std::pair(0.0, 0.25), {0.25, 0.0}, {0.5, -0.25}}) {
    const Snapshot& instant = *recording->instants[recording->indexNearest(time)];
    const LoadArrow arrow = loadArrows(instant, instant.system->settings.view).at(0);
    EXPECT_TRUE(isNear(arrow.tip_W - arrow.tail_W, {length, 0, 0}, 1e-12));
  }
}

TEST_F(LiveRun, GoesOnFromARecordedInstantAndKeepsTheEarlierRunAsAGhost) {
  const RecordingPointer first = finish()->recording;
  bench.set(force, "loadVector", {-2, 0, 0});
  solver.goBack(first->instants[50], bench.compiled());
  const SnapshotPointer end = finish();
  EXPECT_NEAR(end->X_WN[1].position.x(), 0.5, 1e-9);
  EXPECT_NEAR(end->readout.totals.work, 0, 1e-9);
  EXPECT_NEAR(end->readout.totals.energyError, 0, 1e-9);

  const Recording& second = *end->recording;
  EXPECT_EQ(second.partingTime, 0.5);
  EXPECT_NEAR(*second.findTrack(position)->valueAt(0.3, 0), 0.09, 1e-9);
  EXPECT_NEAR(*second.findTrack(position)->valueAt(1, 0), 0.5, 1e-9);
  EXPECT_NEAR(*second.ghost->findTrack(position)->valueAt(1, 0), 1, 1e-9);
  EXPECT_FALSE(second.isRepeatable());

  // The rows are those of one run, with no time twice.
  std::vector<double> times;
  for (const auto& part : solver.requestTable().get()) {
    const std::vector<double> values = part->values();
    for (std::size_t row = 0; row < values.size(); row += part->headings()->size()) {
      times.push_back(values[row]);
    }
  }
  ASSERT_EQ(times.size(), 101U);
  EXPECT_NEAR(times[51], 0.51, 1e-12);

  solver.reset();
  EXPECT_EQ(waitFor(solver, RunStatus::Paused, 0)->recording->ghost, nullptr);
}

TEST_F(LiveRun, GoingBackToTheStartTakesANewStartAndKeepsTheGhostThroughLaterEdits) {
  const RecordingPointer first = finish()->recording;
  bench.set(bench.result().at("ball node").id, "referencePosition", {5, 0, 0});
  solver.goBack(first->instants.front(), bench.compiled());
  bench.set(force, "loadVector", {4, 0, 0});
  solver.edit(bench.compiled());
  const SnapshotPointer end = finish();
  EXPECT_NEAR(end->X_WN[1].position.x(), 7, 1e-9);
  EXPECT_EQ(end->recording->instants.size(), 101U);
  EXPECT_TRUE(end->recording->isRepeatable());
  EXPECT_NEAR(*end->recording->ghost->findTrack(position)->valueAt(1, 0), 1, 1e-9);
}

TEST_F(LiveRun, APullIsADampedSpringWhoseEnergyIsBookedAndWhichLeavesTheModelAlone) {
  bench.set(force, "loadVector", {0, 0, 0});
  const SystemPointer own = bench.compiled();
  solver.edit(own);
  runTo(0.1);
  solver.pull(Pull{ball, Vec3::Zero(), {0, 1, 0}, 10});
  runTo(0.3);
  solver.pull(std::nullopt);
  const SnapshotPointer released = settled([&](const Snapshot& now) { return now.system == own; });
  const double damped = 10 * std::sqrt(1 - 0.49);
  const double lag =
      std::exp(-7 * 0.2) * (std::cos(0.2 * damped) + 7 / damped * std::sin(0.2 * damped));
  EXPECT_NEAR(released->X_WN[1].position.y(), 1 - lag, 1e-6);
  EXPECT_NEAR(finish()->readout.totals.energyError, 0, 1e-5);
  EXPECT_TRUE(solver.takeMessages().empty());

  // The finer run is pulled alike, or the ball would stay metres behind.
  EXPECT_LT(compareFiner().position.value, 1e-5);
}

TEST_F(LiveRun, AFinerRunRepeatsTheEditsAtTheirTimes) {
  runTo(0.333);
  bench.set(force, "loadVector", {0, 6, 0});
  solver.edit(bench.compiled());
  solver.watch({position, {force, "Force"}});
  EXPECT_NEAR(finish()->X_WN[1].position.y(), 3 * 0.667 * 0.667, 1e-9);
  const Comparison comparison = compareFiner();
  EXPECT_FALSE(comparison.failure);
  EXPECT_LT(comparison.tracks.at(0).largest.maxCoeff(), 1e-9);
  EXPECT_EQ(comparison.tracks.at(1).largest.maxCoeff(), 0);
}

}  // namespace
}  // namespace pivotry::test
