// One test for each rule of docs/loads.md, on the geometry that is sent to OpenGL.

#include "render/scene/arrows.h"

#include <bitset>
#include <set>

#include "engine/expr/user_function.h"
#include "render/scene/build_scene.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

Vec3 toEigen(const glm::vec3& vector) {
  return {vector.x, vector.y, vector.z};
}

// Stands for a function in Python or in a library.
struct ExternalFunction : UserFunction {
  void evaluate(std::span<const double> /*arguments*/, std::span<double> results) const override {
    ++calls;
    results[2] = 7;
  }
  mutable int calls = 0;
};

// A body at (1, 2, 3) with the force (0, 4, 0) at its origin.
class Arrows : public testing::Test {
 protected:
  static constexpr double tolerance = 1e-6;

  Snapshot snapshot() { return Simulation(bench.compiled()).snapshot(); }
  ViewSettings view() { return resolveSettings(bench.result()).view; }
  std::vector<LoadArrow> arrows() { return loadArrows(snapshot(), view()); }
  Scene scene() { return buildScene(snapshot(), view()); }

  Vec3 extent() {
    const LoadArrow arrow = arrows().at(0);
    return arrow.tip_W - arrow.tail_W;
  }

  const Vec3 origin{1, 2, 3};
  Workbench bench;
  ItemId body = createRigidBody(bench, "body", {{{"referencePosition", origin}}});
  ItemId force = createForce(bench, "force", {body}, {{"loadVector", {0, 4, 0}}});
};

TEST_F(Arrows, NeedBothShowFlags) {
  EXPECT_EQ(arrows().size(), 1U);
  bench.assign("loads.show=false");
  EXPECT_EQ(arrows().size(), 0U);
  bench.assign("loads.show=true");
  bench.set(force, "show", false);
  EXPECT_EQ(arrows().size(), 0U);
}

TEST_F(Arrows, StartAtTheMarkerOrTheCentreOfMass) {
  bench.set(body, "centerOfMass", {0.5, 0, 0});
  bench.set(bench.result().at("force marker").id, "localPosition", {0, 0, -1});
  createGravity(bench, body, {0, 0, -g});
  EXPECT_TRUE(isNear(arrows().at(0).tail_W, {1, 2, 2}, tolerance));
  EXPECT_TRUE(isNear(arrows().at(1).tail_W, {1.5, 2, 3}, tolerance));
  EXPECT_TRUE(isNear(arrows().at(1).tip_W, {1.5, 2, 2.8}, tolerance));
}

TEST_F(Arrows, TurnWithABodyFixedLoad) {
  bench.remove(force);
  bench.set(bench.result().at("body node").id, "referenceRotation", {0, 0, "90 deg"});
  createForce(bench, "thrust", {body}, {{"loadVector", {1, 0, 0}}, {"bodyFixed", true}});
  EXPECT_TRUE(isNear(extent(), {0, 0.2, 0}, tolerance));
}

TEST_F(Arrows, HaveTheDefaultSizeWhichMayFollowTheSceneSize) {
  EXPECT_TRUE(isNear(extent(), {0, 0.2, 0}, tolerance));
  bench.assign("loads.defaultSize=0.7");
  bench.assign("openGL.advanced.initialMaxSceneSize=15");
  EXPECT_TRUE(isNear(extent(), {0, 0.7, 0}, tolerance));
  bench.assign("loads.defaultSize=-1");
  EXPECT_TRUE(isNear(extent(), {0, 3, 0}, tolerance));
}

TEST_F(Arrows, WithoutAFixedSizeAreTheLoadTimesTheFactor) {
  bench.assign("loads.fixedLoadSize=false");
  EXPECT_TRUE(isNear(extent(), {0, 0.4, 0}, tolerance));
  bench.assign("loads.loadSizeFactor=0.5");
  EXPECT_TRUE(isNear(extent(), {0, 2, 0}, tolerance));
}

TEST_F(Arrows, RefuseSettingsOutOfRange) {
  for (const std::string key :
       {"loads.defaultSize=0", "loads.defaultSize=-2", "general.axesTiling=2",
        "general.axesTiling=3.5", "openGL.advanced.initialMaxSceneSize=0",
        "loads.defaultColor=2,0,0,1", "loads.defaultRadius=0"}) {
    ModelEdit edit(bench.result());
    edit.assign(key);
    EXPECT_TRUE(refuses([&] { resolveSettings(edit.result()); },
                        {key.substr(0, key.find('=')), "must be"}));
  }
}

TEST_F(Arrows, AsLinesAreAShaftAndFourBarbsForEachHead) {
  const std::vector<LineVertex> lines = scene().arrows.lines;
  ASSERT_EQ(lines.size(), 2U * 5);
  EXPECT_TRUE(isNear(toEigen(lines[0].position), origin, tolerance));
  for (std::size_t barb = 1; barb <= 4; ++barb) {
    const Vec3 back = toEigen(lines[2 * barb + 1].position - lines[2 * barb].position);
    EXPECT_TRUE(isNear(toEigen(lines[2 * barb].position), {1, 2.2, 3}, tolerance));
    EXPECT_NEAR(back.y(), -7.5 * 0.005, tolerance);
    EXPECT_NEAR(std::hypot(back.x(), back.z()), 2.5 * 0.005, tolerance);
  }
  EXPECT_TRUE(scene().arrows.of(MeshKind::ArrowHead).empty());
  createTorque(bench, "torque", {body}, {{"loadVector", {1, 0, 0}}});
  EXPECT_EQ(scene().arrows.lines.size(), 2U * (5 + 9));
}

TEST_F(Arrows, OfASolidTorqueSeenEndOnHaveACurlThatTurnsByTheRightHand) {
  bench.assign("loads.drawSimplified=false");
  createTorque(bench, "torque", {body}, {{"loadVector", {0, 0, -3}}});
  for (const double side : {1, -1}) {
    const std::vector<Vec3> curl = curlOf(arrows().at(1), view(), {0, 0, side});
    ASSERT_GT(curl.size(), 2U);
    for (std::size_t point = 1; point < curl.size(); ++point) {
      const Vec3 turn = (curl[point - 1] - origin).cross(curl[point] - origin);
      EXPECT_TRUE(isNear(turn.normalized(), {0, 0, -1}, tolerance));
    }
  }
  const auto headsFrom = [&](const Vec3& toEye) {
    return buildScene(snapshot(), view(), {}, {}, toEye).arrows.of(MeshKind::ArrowHead).size();
  };
  EXPECT_EQ(headsFrom({0, 0, 1}), 4U);
  EXPECT_EQ(headsFrom({0.6, 0, 0.8}), 3U);
  EXPECT_EQ(headsFrom({0, 1, 0}), 3U);  // It is the force that is end-on.
  bench.assign("loads.drawSimplified=true");
  EXPECT_TRUE(curlOf(arrows().at(1), view(), {0, 0, 1}).empty());
}

TEST_F(Arrows, AsSolidsFollowTheRadiusAndKeepTheHeadInside) {
  bench.assign("loads.drawSimplified=false");
  bench.assign("loads.defaultRadius=0.01");
  const DrawList drawn = scene().arrows;
  EXPECT_TRUE(drawn.lines.empty());
  const Instance& shaft = drawn.of(MeshKind::ArrowShaft).at(0);
  const Instance& head = drawn.of(MeshKind::ArrowHead).at(0);
  EXPECT_NEAR(glm::length(shaft.axes[0]) / 2, 0.01, tolerance);
  EXPECT_TRUE(isNear(toEigen(shaft.origin - shaft.axes[2] / 2.0F), origin, tolerance));
  EXPECT_TRUE(isNear(toEigen(shaft.axes[2]), {0, 0.125, 0}, tolerance));
  EXPECT_NEAR(glm::length(head.axes[0]) / 2, 0.025, tolerance);
  EXPECT_TRUE(isNear(toEigen(head.axes[2]), {0, 0.075, 0}, tolerance));
  EXPECT_TRUE(isNear(toEigen(head.origin + head.axes[2] / 2.0F), {1, 2.2, 3}, tolerance));
}

TEST_F(Arrows, OfATorqueHaveTwoHeadsInARowThatShrinkToFit) {
  bench.remove(force);
  createTorque(bench, "torque", {body}, {{"loadVector", {1, 0, 0}}});
  bench.assign("loads.drawSimplified=false");
  for (const auto& [size, headLength] : {std::pair(0.2, 0.0375), {0.03, 0.015}}) {
    bench.setSetting("loads.defaultSize", size);
    const std::vector<Instance> heads = scene().arrows.of(MeshKind::ArrowHead);
    ASSERT_EQ(heads.size(), 2U);
    EXPECT_NEAR(heads[0].origin.x, 1 + size - 0.5 * headLength, tolerance);
    EXPECT_NEAR(heads[1].origin.x, 1 + size - 1.5 * headLength, tolerance);
    EXPECT_NEAR(heads[1].axes[2].x, headLength, tolerance);
    EXPECT_NEAR(glm::length(heads[1].axes[0]) / 2, headLength / 3, tolerance);
  }
}

TEST_F(Arrows, AndTheAxesHaveAsManySegmentsAsTheTiling) {
  EXPECT_EQ(view().axesTiling, 12);
  bench.assign("general.axesTiling=5");
  for (const MeshKind kind : {MeshKind::ArrowShaft, MeshKind::ArrowHead}) {
    std::set<std::pair<float, float>> rim;
    for (const Mesh::Vertex& vertex : makeMesh(kind, view().axesTiling).vertices) {
      if (std::hypot(vertex.position.x, vertex.position.y) > 0.499) {
        rim.emplace(vertex.position.x, vertex.position.y);
      }
    }
    EXPECT_EQ(rim.size(), 5U);
    EXPECT_EQ(buildAxesScene().arrows.of(kind).size(), 3U);
  }
}

TEST_F(Arrows, HaveTheDefaultColour) {
  EXPECT_EQ(scene().arrows.lines.at(0).color, glm::vec4(0.7, 0.1, 0.1, 1));
  bench.assign("loads.defaultColor=0,0.5,1,0.25");
  bench.assign("loads.drawSimplified=false");
  EXPECT_EQ(scene().arrows.of(MeshKind::ArrowHead).at(0).color, glm::vec4(0, 0.5, 1, 0.25));
}

TEST_F(Arrows, AreNumberedAtTheTipAndACoordinateLoadDrawsNothing) {
  bench.add(
      "LoadCoordinate", "coordinate",
      {{"load", 5}, {"marker", bench.add("MarkerNodeCoordinate", "x", {{"node", "body node"}})}});
  createForce(bench, "hidden", {body}, {{"loadVector", {1, 0, 0}}, {"show", false}});
  createForce(bench, "zero", {body}, {});
  EXPECT_TRUE(scene().labels.empty());
  bench.assign("loads.showNumbers=true");
  const Scene drawn = scene();
  ASSERT_EQ(drawn.labels.size(), 2U);
  EXPECT_EQ(drawn.labels[0].text, "L0");
  EXPECT_TRUE(isNear(toEigen(drawn.labels[0].position), {1, 2.2, 3}, tolerance));
  EXPECT_EQ(drawn.labels[1].text, "L3");
  EXPECT_TRUE(isNear(toEigen(drawn.labels[1].position), origin, tolerance));
  EXPECT_EQ(drawn.arrows.lines.size(), 2U * 5);
}

TEST_F(Arrows, TreatRoundOffAsZeroButNotASmallLoad) {
  bench.set(force, "loadVector", {1e-15, 0, 0});
  EXPECT_TRUE(isNear(extent(), {0.2, 0, 0}, tolerance));
  const ItemId other = createForce(bench, "other", {body}, {{"loadVector", {10, 0, 0}}});
  EXPECT_TRUE(isNear(extent(), {0, 0, 0}, 0));
  bench.set(force, "loadVector", {1e-7, 0, 0});
  EXPECT_TRUE(isNear(extent(), {0.2, 0, 0}, tolerance));

  bench.remove(other);
  bench.set(force, "loadVector", {0, 0, 0});
  bench.set(force, "loadVectorUserFunction", "10*cos(pi/2 + t), 0, 0");
  EXPECT_TRUE(isNear(extent(), {0, 0, 0}, 0));
}

TEST_F(Arrows, ShowAFunctionOrTheStoredValueAsTheThreeFlagsSay) {
  const auto external = std::make_shared<ExternalFunction>();
  bench.assign("loads.fixedLoadSize=false");
  for (unsigned flags = 0; flags < 16; ++flags) {
    const std::bitset<4> isOn(flags);
    const bool isSymbolic = isOn[3];
    bench.setSetting("loads.drawWithUserFunction", isOn[0]);
    bench.setSetting("loads.drawAppliedValue", isOn[1]);
    bench.setSetting("general.useMultiThreadedRendering", isOn[2]);
    bench.set(force, "loadVectorUserFunction",
              isSymbolic ? Value("0, 0, 7") : Value(FunctionPointer(external)));
    const bool showsFunction = isOn[0] && (isOn[1] || isSymbolic || !isOn[2]);
    EXPECT_TRUE(isNear(extent(), showsFunction ? Vec3(0, 0, 0.7) : Vec3(0, 0.4, 0), tolerance))
        << isOn;
  }

  bench.set(force, "loadVectorUserFunction", FunctionPointer(external));
  const Snapshot taken = snapshot();
  const int calls = external->calls;
  buildScene(taken, view());
  EXPECT_EQ(external->calls, calls);
}

TEST_F(Arrows, ShowTheLoadFactorOnlyWithTheAppliedValue) {
  Snapshot halfLoaded = snapshot();
  halfLoaded.readout.loads[0].applied_W /= 2;
  bench.assign("loads.fixedLoadSize=false");
  EXPECT_NEAR(loadArrows(halfLoaded, view()).at(0).tip_W.y(), 2.2, tolerance);
  bench.assign("loads.drawAppliedValue=false");
  EXPECT_NEAR(loadArrows(halfLoaded, view()).at(0).tip_W.y(), 2.4, tolerance);
}

}  // namespace
}  // namespace pivotry::test
