// Nodes, markers and sensors that mostly serve scripts.

#include <cmath>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

TEST(CoordinateMarker, CountsFromItsOrigin) {
  JointBench bench;
  bench.point("ball", 1, {0, 5, 0});
  const ItemId height = bench.coordinate(bench.idOf("ball node"), 1);
  bench.set(height, "origin", 4);
  bench.add("CoordinateSpringDamper", "spring",
            {{"marker0", bench.groundCoordinate()}, {"marker1", height}, {"stiffness", 9}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, bench.item(height).name, "Position"), std::cos(3), 1e-8);
  EXPECT_NEAR(vectorOf(simulation, "ball", "Position").y(), 4 + std::cos(3), 1e-8);
}

TEST(GroundNode, CarriesAFrameWithTheWorldsAxes) {
  JointBench bench;
  const ItemId node = bench.add("NodePointGround", "post", {{"referencePosition", {1, 2, 3}}});
  const ItemId body = createRigidBody(bench, "body", {{{"referencePosition", {1, 2, 3}}}});
  createGravity(bench, body, {1, 2, 4});
  bench.add("JointPrismatic", "rail",
            {{"marker0", bench.add("MarkerNodeRigid", "foot", {{"node", node}})},
             {"marker1", bench.add("MarkerBodyRigid", "centre", {{"body", body}})}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(vectorOf(simulation, "body", "Position"), {1, 2, 5}, 1e-10));
}

TEST(DataNode, HasNoFreedomAndCarriesNothing) {
  JointBench bench;
  bench.point("ball", 1, Vec3::Zero());
  const ItemId data = bench.add("NodeData", "data");
  Simulation simulation(bench.compiled());
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 3);
  for (const char* type : {"MarkerNodePosition", "MarkerNodeCoordinate", "SensorNode", "Mass1D"}) {
    const ItemId user = bench.add(type, "user", {{"node", data}});
    EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'user'", "'data'"})) << type;
    bench.remove(user);
  }
}

TEST(FunctionSensor, RecordsItsValuesBetweenThoseOfOthers) {
  JointBench bench;
  const ItemId ball = bench.point("ball", 1, {7, 8, 9});
  bench.add("SensorModel", "energy");
  bench.add("SensorFunction", "function", {{"sensorUserFunction", {"t", "t^2", -1}}});
  bench.add("SensorFunction", "empty");
  bench.watch(ball, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.5);
  EXPECT_EQ(simulation.readout().sensors,
            (std::vector<double>{0, 0.5, 0.25, -1, 0, 0, 0, 7, 8, 9}));
  EXPECT_TRUE(isNear(sense(simulation, "function"), {0.5, 0.25, -1}, 0));
}

}  // namespace
}  // namespace pivotry::test
