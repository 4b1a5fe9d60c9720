#include <cmath>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

Vec3 finalValue(Workbench& bench, std::string_view sensor) {
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  return sense(simulation, sensor);
}

ItemId spinningBody(Workbench& bench, const Vec3& angularVelocity) {
  return createRigidBody(bench, "body",
                         {{{"initialAngularVelocity", angularVelocity}}, {{"inertia", {1, 1, 1}}}});
}

TEST(Loads, L1GravityGivesTheSameFallForAnyMass) {
  for (const double mass : {2.0, 1e-6, 1e6}) {
    Workbench bench(1, 0.01);
    bench.watch(bench.point("ball", mass, {1, 0, 0}, {0, 0, -g}), "Position");
    EXPECT_TRUE(isNear(finalValue(bench, "Position"), {1, 0, -4.905}, 1e-12));
  }
}

TEST(Loads, L3AFunctionIsEvaluatedAtTheTimeThatTheSolverNeeds) {
  Workbench bench(1, 0.01);
  const ItemId ball = bench.point("ball", 1, Vec3::Zero());
  createForce(bench, "ramp", {ball},
              {{"loadVector", {99, 99, 99}}, {"loadVectorUserFunction", {"6*t", 0, 0}}});
  bench.watch(ball, "Position");
  bench.watch(ball, "Velocity");
  EXPECT_TRUE(isNear(finalValue(bench, "Position"), {1, 0, 0}, 1e-4));
  EXPECT_TRUE(isNear(finalValue(bench, "Velocity"), {3, 0, 0}, 1e-5));
}

TEST(Loads, L5ABodyFixedForceTurnsWithItsBody) {
  Workbench bench;
  const ItemId body = spinningBody(bench, {0, 0, 1});
  createForce(bench, "thrust", {body}, {{"loadVector", {1, 0, 0}}, {"bodyFixed", true}});
  bench.watch(body, "Position");
  bench.add("SensorLoad", "applied", {{"load", "thrust"}});
  Simulation simulation(bench.compiled());
  for (const double t : {1.0, 2.0, 5.0}) {
    advanceTo(simulation, t);
    EXPECT_TRUE(isNear(sense(simulation, "Position"), {1 - std::cos(t), t - std::sin(t), 0}, 1e-5));
    EXPECT_TRUE(isNear(sense(simulation, "applied"), {std::cos(t), std::sin(t), 0}, 1e-9));
  }
}

TEST(Loads, L6ABodyFixedForceOnAPointMassNamesTheLoadAndTheBody) {
  Workbench bench;
  const ItemId ball = bench.point("ball", 1, Vec3::Zero());
  const ItemId thrust = createForce(bench, "thrust", {ball}, {{"bodyFixed", true}});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'thrust'", "'ball'", "orientation"}));

  bench.set(thrust, "marker", bench.add("MarkerBodyRigid", "frame", {{"body", ball}}));
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'thrust'", "'ball'", "orientation"}));
}

TEST(Loads, ATorqueOnAPointMassNamesTheLoadAndTheBody) {
  Workbench bench;
  createTorque(bench, "twist", {bench.point("ball", 1, Vec3::Zero())}, {});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'twist'", "'ball'", "orientation"}));
}

TEST(Loads, AGlobalTorqueKeepsItsDirection) {
  Workbench bench;
  const ItemId body = spinningBody(bench, {0, 0, 2});
  createTorque(bench, "twist", {body}, {{"loadVector", {3, 0, 0}}});
  bench.watch(body, "AngularVelocity");
  EXPECT_TRUE(isNear(finalValue(bench, "AngularVelocity"), {3, 0, 2}, 1e-5));
}

TEST(Loads, ABodyFixedTorqueTurnsWithItsMarker) {
  Workbench bench;
  const ItemId body = spinningBody(bench, {0, 0, 2});
  const ItemId frame = bench.add("MarkerNodeRigid", "frame",
                                 {{"node", "body node"}, {"localRotation", {0, 0, "90 deg"}}});
  createTorque(bench, "twist", {frame}, {{"loadVector", {3, 0, 0}}, {"bodyFixed", true}});
  bench.watch(body, "AngularVelocityLocal");
  EXPECT_TRUE(isNear(finalValue(bench, "AngularVelocityLocal"), {0, 3, 2}, 1e-9));
}

TEST(Loads, AForceOffTheCentreAlsoTurns) {
  Workbench bench;
  const ItemId body = createRigidBody(
      bench, "body", {{}, {{"mass", 2}, {"inertia", {1, 1, 0.5}}, {"centerOfMass", {1, 0, 0}}}});
  const ItemId origin = bench.add("MarkerNodePosition", "origin", {{"node", "body node"}});
  createForce(bench, "push", {origin}, {{"loadVector", {0, 4, 0}}});
  bench.watch(body, "Acceleration");
  Simulation simulation(bench.compiled());
  // F/m = 2 at the centre, and 8 rad/s² on a lever of 1.
  EXPECT_TRUE(isNear(sense(simulation, "Acceleration"), {0, 10, 0}, 1e-12));
}

TEST(Loads, GravityActsAtTheCentreOfMassAndMayVary) {
  Workbench bench;
  const ItemId body =
      createRigidBody(bench, "body", {{}, {{"mass", 7}, {"centerOfMass", {1, 2, 3}}}});
  bench.set(createGravity(bench, body, {0, -6, 0}), "loadVectorUserFunction", "0, loadY*t, 0");
  bench.watch(body, "Position");
  bench.watch(body, "Rotation");
  EXPECT_TRUE(isNear(finalValue(bench, "Position"), {0, -1, 0}, 1e-6));
  EXPECT_TRUE(isNear(finalValue(bench, "Rotation"), {0, 0, 0}, 1e-12));
}

TEST(Loads, ACoordinateLoadActsOnOneCoordinate) {
  Workbench bench;
  const ItemId angle =
      bench.add("Node1D", "angle", {{"referenceCoordinate", 1}, {"initialVelocity", 2}});
  bench.add("Mass1D", "flywheel", {{"node", angle}, {"mass", 4}});
  bench.add("LoadCoordinate", "drive",
            {{"load", 8}, {"marker", bench.add("MarkerNodeCoordinate", "a", {{"node", angle}})}});
  bench.add("SensorNode", "turned", {{"node", angle}});
  bench.watch(bench.point("ball", 2, Vec3::Zero()), "Position");
  bench.add("LoadCoordinate", "lift",
            {{"load", 6},
             {"loadUserFunction", "2*load"},
             {"marker",
              bench.add("MarkerNodeCoordinate", "z", {{"node", "ball node"}, {"coordinate", 2}})}});
  EXPECT_TRUE(isNear(finalValue(bench, "turned"), {4, 0, 0}, 1e-11));
  EXPECT_TRUE(isNear(finalValue(bench, "Position"), {0, 0, 3}, 1e-11));

  bench.add("MarkerNodeCoordinate", "second", {{"node", angle}, {"coordinate", 1}});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'second'", "'angle'", "only the coordinate 0"}));
}

TEST(Loads, GravityOnAllSkipsTheGroundAndBodiesThatHaveIt) {
  Workbench bench;
  bench.rod();
  bench.point("ball", 1, Vec3::Zero());
  EXPECT_EQ(createGravityOnAll(bench, {0, -g, 0}), 1);
  EXPECT_EQ(createGravityOnAll(bench, {0, -g, 0}), 0);
  EXPECT_EQ(bench.compiled()->appearance.loads.size(), 2U);
}

}  // namespace
}  // namespace pivotry::test
