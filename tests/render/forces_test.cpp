#include "render/scene/build_scene.h"
#include "render/scene/framing.h"
#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"
#include "support/recorded_run.h"
#include "support/slider_crank.h"

namespace pivotry::test {
namespace {

Snapshot sliderCrankAt(double time, std::vector<std::string> assignments) {
  assignments.push_back("timeIntegration.endTime=" + std::to_string(time));
  return RecordedRun(loadProblem("slider-crank", assignments)).finish();
}

ForcePicture pictureOf(const Snapshot& snapshot) {
  return forcePicture(snapshot, snapshot.system->settings.view);
}

std::string namesIn(const ForcePicture& picture) {
  std::string names;
  for (const ForceArrow& arrow : picture.arrows) {
    names += arrow.name + ";";
  }
  return names;
}

TEST(ForceArrows, EachKindHasItsSwitchAndLoadsJoinThem) {
  const std::string loads = "load;crank gravity;rod gravity;slider gravity;";
  EXPECT_EQ(namesIn(pictureOf(sliderCrankAt(0.08, {}))), "");
  EXPECT_EQ(namesIn(pictureOf(sliderCrankAt(0.08, {"forces.motors=true"}))),
            "crank bearing motor;" + loads);
  EXPECT_EQ(namesIn(pictureOf(sliderCrankAt(0.08, {"forces.reactions=true", "loads.show=false"}))),
            "crank bearing;crank pin on rod;wrist pin on slider;guide;");
  EXPECT_EQ(namesIn(pictureOf(sliderCrankAt(0.08, {"forces.velocities=true"}))),
            "crank;rod;slider;");
  EXPECT_EQ(namesIn(pictureOf(sliderCrankAt(0.08, {"forces.freeBody=rod"}))),
            "crank pin;wrist pin;rod gravity;m·a;dH/dt;");
}

TEST(ForceArrows, ForcesAndTorquesHaveScalesOfTheirOwn) {
  const ForcePicture picture =
      pictureOf(sliderCrankAt(0.08, {"forces.reactions=true", "forces.motors=true",
                                     "forces.forceScale=0.002", "forces.torqueScale=0.03"}));
  const slider_crank::Solution exact = slider_crank::solutionAt(0.08);
  const auto tipOf = [&](const char* name) {
    return picture.farEndOf(*std::ranges::find(picture.arrows, name, &ForceArrow::name));
  };
  EXPECT_TRUE(
      isNear(tipOf("crank pin on rod"), exact.crankPin_W + 0.002 * exact.crankPinOnRod_W, 1e-7));
  EXPECT_TRUE(isNear(tipOf("crank bearing motor"), {0, 0, 0.03 * exact.motorTorque}, 1e-7));
}

TEST(ForceArrows, AnAutomaticScaleSuitsTheWholeRunAndStaysInReplay) {
  const Snapshot last = sliderCrankAt(0.5, {"forces.reactions=true"});
  double longest = 0;
  for (std::size_t index = 0; index < last.recording->instants.size(); ++index) {
    Snapshot instant = *last.recording->instants[index];
    instant.recording = last.recording;
    const ForcePicture picture = pictureOf(instant);
    ASSERT_EQ(picture.scaleOf(ArrowQuantity::Force), pictureOf(last).scaleOf(ArrowQuantity::Force));
    for (const ForceArrow& arrow : picture.arrows) {
      longest = std::max(longest, (picture.farEndOf(arrow) - arrow.p_W).norm());
    }
  }
  EXPECT_LE(longest, 1.5 * 0.12);
  EXPECT_GE(longest, 1.2 * 0.12);
}

TEST(ForceArrows, ASpringPullsBothItsBodies) {
  Workbench bench;
  createConnection(bench, "SpringDamper", "spring", {bench.point("a", 1, {0, 0, 0})},
                   {bench.point("b", 1, {2, 0, 0})}, {{"stiffness", 10}, {"referenceLength", 1}});
  bench.assign("forces.springs=true");
  const ForcePicture picture = pictureOf(Simulation(bench.compiled()).snapshot());
  ASSERT_EQ(picture.arrows.size(), 2U);
  for (const ForceArrow& arrow : picture.arrows) {
    EXPECT_TRUE(isNear(arrow.value_W, {arrow.p_W.x() > 1 ? -10.0 : 10.0, 0, 0}, 1e-12));
  }
}

TEST(BodySettings, FollowARenameEndWithADeletionAndRefuseAnUnknownName) {
  Workbench bench;
  const ItemId ball = bench.point("ball", 1, Vec3::Zero());
  bench.assign("forces.freeBody=ball");
  bench.rename(ball, "bob");
  EXPECT_EQ(bench.compiled()->settings.view.forces.freeBody, ball);
  bench.remove(ball);
  EXPECT_FALSE(resolveSettings(bench.result()).view.forces.freeBody);
  bench.point("ball", 1, Vec3::Zero());
  bench.assign("general.followBody=bal");
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"general.followBody", "'bal'", "'ball'"}));
}

// It is thrown at 1 m/s, and so falls along y = -x².
class Thrown : public testing::Test {
 protected:
  Thrown() {
    bench.assign("loads.show=false");
    bench.add("SensorBody", "path", {{"body", ball}, {"trace", true}});
  }

  static std::vector<LineVertex> traceOf(const Snapshot& snapshot) {
    return buildScene(snapshot, snapshot.system->settings.view).arrows.lines;
  }

  Workbench bench;
  ItemId ball = createMassPoint(bench, "ball", {{{"initialVelocity", {1, 0, 0}}}, {}, {0, -2, 0}});
};

TEST_F(Thrown, ItsTraceRunsUpToTheInstantOnShow) {
  const Snapshot last = RecordedRun(bench.compiled()).finish();
  Snapshot earlier = *last.recording->instants[40];
  earlier.recording = last.recording;
  const std::vector<LineVertex> trace = traceOf(earlier);
  for (const LineVertex& vertex : trace) {
    EXPECT_NEAR(vertex.position.y, -vertex.position.x * vertex.position.x, 1e-6);
  }
  EXPECT_EQ(trace.front().position.x, 0);
  EXPECT_NEAR(trace.back().position.x, 0.4, 1e-6);

  bench.assign("sensors.traces.showFuture=true");
  bench.assign("sensors.traces.timeSpan=0.105");
  earlier.system = bench.compiled();
  EXPECT_NEAR(traceOf(earlier).front().position.x, 0.3, 1e-6);
  EXPECT_NEAR(traceOf(earlier).back().position.x, 0.5, 1e-6);
}

TEST_F(Thrown, ACameraThatFollowsItKeepsItInItsPlace) {
  bench.assign("general.followBody=ball");
  RecordedRun run(bench.compiled());
  const ViewSettings view = run.simulation.system().settings.view;
  const Camera camera(run.simulation.system().settings.camera, 1);
  const glm::dvec2 place = followed(camera, run.finish(), view).placeOf({1, -1, 0}, 1.5);
  EXPECT_NEAR(glm::distance(place, camera.placeOf({0, 0, 0}, 1.5)), 0, 1e-9);
}

}  // namespace
}  // namespace pivotry::test
