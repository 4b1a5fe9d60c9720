#include <cmath>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

Vec3 atEnd(Workbench& bench, std::string_view sensor, Analysis analysis = Analysis::Dynamics) {
  Simulation simulation(bench.compiled(), analysis);
  EXPECT_TRUE(runToEnd(simulation)) << linesOf(simulation.takeMessages());
  return sense(simulation, sensor);
}

TEST(Springs, ACartesianOneHasThreeIndependentAxes) {
  Workbench bench(1, automatic);
  const ItemId mass = createMassPoint(bench, "mass", {{{"initialVelocity", {1, 1, 1}}}});
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                   {{"stiffness", {4, 26, 0}}, {"damping", {0, 2, 3}}});
  bench.watch(mass, "Position");
  EXPECT_TRUE(isNear(atEnd(bench, "Position"),
                     {std::sin(2) / 2, std::exp(-1) * std::sin(5) / 5, (1 - std::exp(-3)) / 3},
                     1e-8));
}

TEST(Springs, ATorsionalOneCountsWholeTurns) {
  Workbench bench(1, automatic);
  const ItemId wheel = createRigidBody(bench, "wheel", {{{"initialAngularVelocity", {0, 30, 0}}}});
  const JointSetup axle{bench.ground, wheel, {0, 0, 0}, {0, 1, 0}};
  createJoint(bench, "JointRevolute", "axle", axle);
  const ItemId spring = createJoint(bench, "TorsionalSpringDamper", "spring", axle);
  bench.set(spring, "stiffness", 0.04);
  bench.add("SensorObject", "twist", {{"object", spring}, {"output", "Angle"}});
  EXPECT_NEAR(atEnd(bench, "twist").x(), 15 * std::sin(2), 1e-7);
}

TEST(Springs, ACoordinateOneTiesALengthToAnAngle) {
  Workbench bench(1, automatic);
  bench.watch(bench.point("rack", 1, Vec3::Zero()), "Position");
  createRotor(bench, "pinion", {{}, {{"inertia", 1}}});
  bench.add("CoordinateSpringDamper", "mesh",
            {{"marker0", bench.coordinate(bench.result().at("pinion node").id)},
             {"marker1", bench.coordinate(bench.result().at("rack node").id, 1)},
             {"stiffness", 8},
             {"offset", 0.2}});
  EXPECT_TRUE(isNear(atEnd(bench, "Position"), {0, 0.1 * (1 - std::cos(4)), 0}, 1e-8));
}

// With unit masses, x = 4 q1 - 3 q0 - 1 swings at ω² = 3² + 4².
TEST(Springs, ACoordinateOneHasAFactorOnEachSide) {
  Workbench bench(1, automatic);
  bench.watch(bench.point("mass", 1, Vec3::Zero()), "Position");
  const ItemId node = bench.result().at("mass node").id;
  bench.add("CoordinateSpringDamper", "gear",
            {{"marker0", bench.coordinate(node, 0)},
             {"marker1", bench.coordinate(node, 1)},
             {"factor0", 3},
             {"factor1", 4},
             {"stiffness", 1},
             {"offset", 1}});
  EXPECT_TRUE(isNear(atEnd(bench, "Position"), (1 - std::cos(5)) / 25 * Vec3(-3, 4, 0), 1e-8));
}

// It is a belt that runs at 3 m/s: its work is that times the impulse.
TEST(Springs, AVelocityOffsetDragsTheMassAlong) {
  for (const char* type : {"SpringDamper", "LinearSpringDamper"}) {
    Workbench bench(1, automatic);
    const ItemId mass = createRigidBody(bench, "mass", {{{"referencePosition", {1, 0, 0}}}});
    createConnection(bench, type, "belt", {bench.ground}, {mass},
                     {{"stiffness", 0}, {"damping", 2}, {"velocityOffset", 3}});
    bench.watch(mass, "Velocity");
    bench.add("SensorModel", "work", {{"output", "Work"}});
    bench.add("SensorModel", "heat", {{"output", "DissipatedEnergy"}});
    const double speed = 3 * (1 - std::exp(-2));
    EXPECT_NEAR(atEnd(bench, "Velocity").x(), speed, 1e-8) << type;
    EXPECT_NEAR(atEnd(bench, "work").x(), 3 * speed, 1e-7) << type;
    EXPECT_NEAR(atEnd(bench, "heat").x(), 3 * speed - speed * speed / 2, 1e-7) << type;
  }
}

TEST(Springs, ANegativeStiffnessActsAsGivenWithAWarning) {
  Workbench bench(1, automatic);
  const ItemId mass = createMassPoint(bench, "mass", {{{"initialVelocity", {2, 0, 0}}}});
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                   {{"stiffness", {-4, 1, 1}}});
  bench.watch(mass, "Position");
  EXPECT_NEAR(atEnd(bench, "Position").x(), std::sinh(2), 1e-7);
  EXPECT_TRUE(mentions(linesOf(bench.compiled()->warnings), {"'spring'", "stiffness is negative"}));
}

TEST(Springs, ABushingYieldsAlongTheAxesOfItsFirstFrame) {
  Workbench bench;
  const ItemId block = createRigidBody(bench, "block", {});
  const ItemId bushing =
      createJoint(bench, "Bushing", "bushing", {bench.ground, block, {0, 0, 0}, {1, 0, 0}});
  bench.set(bushing, "stiffness", {100, 200, 400});
  bench.set(bushing, "rotationStiffness", {1, 2, 4});
  createForce(bench, "push", {block}, {{"loadVector", {8, 8, 8}}});
  createTorque(bench, "twist", {block}, {{"loadVector", {0, 1, 0}}});
  bench.watch(block, "Position");
  bench.watch(block, "Rotation");
  bench.add("SensorObject", "held", {{"object", bushing}, {"output", "Torque"}});
  EXPECT_TRUE(isNear(atEnd(bench, "Position", Analysis::Statics), {0.02, 0.04, 0.08}, 1e-10));
  EXPECT_TRUE(isNear(atEnd(bench, "Rotation", Analysis::Statics), {0, 0.5, 0}, 1e-10));
  EXPECT_TRUE(isNear(atEnd(bench, "held", Analysis::Statics), {0, -1, 0}, 1e-10));
}

TEST(Springs, ABushingKeepsTheMomentumOfAFreePair) {
  Workbench bench(1, automatic);
  const ItemId first = createRigidBody(bench, "first", {{{"initialAngularVelocity", {3, -2, 9}}}});
  const ItemId second = createRigidBody(
      bench, "second", {{{"referencePosition", {0.2, 0, 0}}, {"initialVelocity", {0, 1, 0}}}});
  bench.set(createJoint(bench, "Bushing", "bushing", {first, second, {0.1, 0, 0}}), "damping",
            {1, 2, 3});
  bench.add("SensorModel", "spin", {{"output", "AngularMomentum"}});
  bench.add("SensorModel", "drift", {{"output", "Momentum"}});
  EXPECT_TRUE(isNear(atEnd(bench, "spin"), {0.03, -0.02, 0.29}, 1e-7));
  EXPECT_TRUE(isNear(atEnd(bench, "drift"), {0, 1, 0}, 1e-10));
}

TEST(Springs, ATableGivesTheForceAndItsAreaTheEnergy) {
  Workbench bench;
  const ItemId mass = bench.point("mass", 1, {1, 0, 0});
  const ItemId spring = createConnection(bench, "SpringDamper", "spring", {bench.ground}, {mass},
                                         {{"stiffnessTable", "-1, 0; 0, 0; 10 cm, 10; 0.2, 50"}});
  createForce(bench, "pull", {mass}, {{"loadVector", {90, 0, 0}}});
  bench.watch(mass, "Position");
  bench.add("SensorObject", "stored", {{"object", spring}, {"output", "PotentialEnergy"}});
  EXPECT_NEAR(atEnd(bench, "Position", Analysis::Statics).x(), 1.3, 1e-10);
  EXPECT_NEAR(atEnd(bench, "stored", Analysis::Statics).x(), 0.5 + 10, 1e-8);
}

TEST(Springs, AnExpressionGivesQuadraticDragAndItsWork) {
  Workbench bench(1, automatic);
  const ItemId mass = createMassPoint(
      bench, "mass", {{{"referencePosition", {1, 0, 0}}, {"initialVelocity", {1, 0, 0}}}});
  createConnection(bench, "SpringDamper", "drag", {bench.ground}, {mass},
                   {{"damping", 3}, {"springForceUserFunction", "damping*v*abs(v)"}});
  bench.watch(mass, "Velocity");
  bench.add("SensorModel", "work", {{"output", "Work"}});
  EXPECT_NEAR(atEnd(bench, "Velocity").x(), 0.25, 1e-8);
  EXPECT_NEAR(atEnd(bench, "work").x(), 0.5 / 16 - 0.5, 1e-8);
}

TEST(Springs, BadTablesAreRefusedWithTheRowAndTheRule) {
  const auto with = [](const Assignments& values) {
    return [values] {
      Workbench bench;
      createConnection(bench, "SpringDamper", "spring", {bench.ground},
                       {bench.point("mass", 1, {1, 0, 0})}, values);
      bench.compiled();
    };
  };
  EXPECT_TRUE(
      refuses(with({{"stiffnessTable", "0, 0; 2, 1; 1, 3"}}), {"'spring'", "row 3", "rise"}));
  EXPECT_TRUE(refuses(with({{"stiffnessTable", "0, 0"}}), {"two rows"}));
  EXPECT_TRUE(
      refuses(with({{"stiffnessTable", "0\t0\n0,5\t1,5"}}), {"2 numbers", "point for decimals"}));
  EXPECT_TRUE(refuses(with({{"stiffnessTable", "0, 0; 1 kg, 1"}}), {"a mass"}));
  EXPECT_TRUE(refuses(with({{"dampingTable", "0, 0; 1, 1"}, {"springForceUserFunction", "x"}}),
                      {"Clear one"}));
  EXPECT_NO_THROW(with({{"stiffnessTable", "0\t0\r\n1\t5\r\n\r\n"}})());
}

}  // namespace
}  // namespace pivotry::test
