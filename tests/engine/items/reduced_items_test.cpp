// Planar bodies and joints, rotors, the generic joint and the coordinate constraint.

#include <cmath>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

ItemId planarRod(Workbench& bench) {
  return createPlanarBody(
      bench, "rod",
      {{}, {{"mass", 2}, {"centerOfMass", {0.5, 0}}, {"inertia", "1/6"}}, {0, -g, 0}});
}

TEST(PlanarItems, AHingedRodSwingsAsTheSpatialOneDoes) {
  Workbench bench(1, automatic);
  const ItemId rod = planarRod(bench);
  createJoint(bench, "JointRevolute2D", "hinge", {bench.ground, rod});
  bench.watch(rod, "Angle");
  Simulation simulation(bench.compiled());
  EXPECT_EQ(describe(simulation.mobility()), "1 degree of freedom, 0 redundant constraints");
  advanceTo(simulation, 1);
  EXPECT_NEAR(sense(simulation, "Angle").x(), -3.133418, 1e-6);
}

TEST(PlanarItems, APointMassIgnoresWhatIsOutOfItsPlane) {
  Workbench bench;
  const ItemId puck =
      bench.add("MassPoint2D", "puck",
                {{"node", bench.add("NodePoint2D", "place", {{"initialVelocity", {1, 0}}})}});
  createGravity(bench, puck, {0, -2, -g});
  bench.watch(puck, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {1, -1, 0}, 1e-11));
}

TEST(PlanarItems, ASliderRunsDownItsSlope) {
  Workbench bench;
  const ItemId rod = planarRod(bench);
  createJoint(bench, "JointPrismatic2D", "slope", {bench.ground, rod});
  for (const char* marker : {"slope on ground", "slope on rod"}) {
    bench.set(bench.result().at(marker).id, "localRotation", {0, 0, "-30 deg"});
  }
  bench.watch(rod, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), g / 8 * Vec3(std::sqrt(3), -1, 0), 1e-9));
}

TEST(GenericJoint, S4AWeldHoldsASpatialOrAPlanarRod) {
  for (const bool isPlanar : {false, true}) {
    Workbench bench;
    const ItemId rod = isPlanar ? planarRod(bench) : bench.rod();
    const ItemId weld =
        createJoint(bench, isPlanar ? "JointGeneric" : "JointFixed", "weld", {bench.ground, rod});
    for (const char* output : {"Force", "Torque", "Displacement", "Rotation"}) {
      bench.add("SensorObject", output, {{"object", weld}, {"output", output}});
    }
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 1);
    EXPECT_TRUE(isNear(sense(simulation, "Displacement"), Vec3::Zero(), 1e-12));
    EXPECT_TRUE(isNear(sense(simulation, "Rotation"), Vec3::Zero(), 1e-12));
    EXPECT_TRUE(isNear(sense(simulation, "Force"), {0, 19.62, 0}, 1e-9));
    EXPECT_TRUE(isNear(sense(simulation, "Torque"), {0, 0, 9.81}, 1e-9));
  }
}

TEST(GenericJoint, EachChoiceOfAxesLeavesJustTheOthersFree) {
  for (unsigned choice = 1; choice < 64; ++choice) {
    Workbench bench(0.01);
    const ItemId body = createRigidBody(
        bench, "body", {{{"initialVelocity", {1, 1, 1}}, {"initialAngularVelocity", {1, 1, 1}}}});
    Vec6 held;
    for (unsigned axis = 0; axis < 6; ++axis) {
      held[axis] = (choice >> axis) & 1U;
    }
    bench.set(createJoint(bench, "JointGeneric", "joint", {bench.ground, body}), "constrainedAxes",
              held);
    Simulation simulation(bench.compiled());
    EXPECT_LT((simulation.state().nodes[1].velocity + held - Vec6::Ones()).norm(), 1e-12) << choice;
    EXPECT_TRUE(runToEnd(simulation)) << choice;
  }
}

TEST(GenericJoint, AHingeAboutAnyAxisGoesRoundAndRound) {
  for (int axis = 0; axis < 3; ++axis) {
    Workbench bench(1, automatic);
    const Vec3 spin = 20 * Vec3::Unit(axis);
    const ItemId body = createRigidBody(bench, "body", {{{"initialAngularVelocity", spin}}});
    bench.set(createJoint(bench, "JointGeneric", "hinge", {bench.ground, body}), "constrainedAxes",
              Vec6(Vec6::Ones() - Vec6::Unit(3 + axis)));
    createTorque(bench, "tilt", {body}, {{"loadVector", Vec3(Vec3::Ones() - Vec3::Unit(axis))}});
    bench.watch(body, "AngularVelocity");
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 1);
    EXPECT_TRUE(isNear(sense(simulation, "AngularVelocity"), spin, 1e-10));
  }
}

TEST(Rotor, TurnsAboutItsOwnAxisUnderATorqueAndCountsItsTurns) {
  Workbench bench(1, automatic);
  const Vec3 angles(0.3, -0.5, 1);
  const ItemId rotor = createRotor(bench, "rotor",
                                   {{{"referenceCoordinate", 10}, {"initialVelocity", 5}},
                                    {{"inertia", 0.02}, {"referenceRotation", angles}}});
  createTorque(bench, "drive", {rotor}, {{"loadVector", {0, 0, 1}}});
  bench.add("SensorNode", "angle", {{"node", "rotor node"}});
  Simulation simulation(bench.compiled());
  EXPECT_EQ(describe(simulation.mobility()), "1 degree of freedom, 0 redundant constraints");
  advanceTo(simulation, 1);
  EXPECT_NEAR(sense(simulation, "angle").x(), 15 + rotationFromAngles(angles)(2, 2) / 0.04, 1e-7);
}

// Inertias 1 and 2 with q2 = 3 q1 act as 19. The second needs 2 × 0.3 of torque.
TEST(CoordinateConstraint, IsAGearBetweenRotors) {
  Workbench bench(20, automatic);
  createRotor(bench, "first", {{}, {{"inertia", 1}}});
  createRotor(bench, "second", {{}, {{"inertia", 2}}});
  const ItemId first = bench.coordinate(bench.result().at("first node").id);
  const ItemId second = bench.coordinate(bench.result().at("second node").id);
  bench.add("CoordinateConstraint", "gear",
            {{"marker0", first}, {"marker1", second}, {"factorValue1", "1/3"}});
  bench.add("LoadCoordinate", "drive", {{"marker", first}, {"loadTable", "0, 1.9; 1, 1.9"}});
  bench.add("SensorMarker", "angle", {{"marker", second}});
  bench.add("SensorObject", "torque", {{"object", "gear"}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 20);
  EXPECT_NEAR(sense(simulation, "angle").x(), 60, 1e-7);
  EXPECT_NEAR(sense(simulation, "torque").x(), 0.6, 1e-10);
}

TEST(CoordinateConstraint, WindsARotorThroughManyTurnsToAssembleIt) {
  Workbench bench;
  bench.watch(createRotor(bench, "drum", {}), "Angle");
  bench.add("CoordinateConstraint", "hold",
            {{"marker0", bench.groundCoordinate()},
             {"marker1", bench.coordinate(bench.result().at("drum node").id)},
             {"offset", 300}});
  Simulation simulation(bench.compiled());
  EXPECT_NEAR(sense(simulation, "Angle").x(), 300, 1e-10);
}

TEST(CoordinateConstraint, DrivesAMotionAtEitherLevelAndItsWorkIsCounted) {
  for (const bool onVelocities : {false, true}) {
    Workbench bench(1, automatic);
    bench.watch(bench.point("carriage", 2, Vec3::Zero()), "Position");
    bench.add("CoordinateConstraint", "drive",
              {{"marker0", bench.groundCoordinate()},
               {"marker1", bench.coordinate(bench.result().at("carriage node").id, 2)},
               {"velocityLevel", onVelocities},
               {"offsetUserFunction", onVelocities ? "sin(t)" : "1 - cos(t)"}});
    bench.add("SensorObject", "Force", {{"object", "drive"}});
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 1);
    EXPECT_NEAR(sense(simulation, "Position").z(), 1 - std::cos(1), 1e-9);
    EXPECT_NEAR(sense(simulation, "Force").x(), 2 * std::cos(1), 1e-9);
    EXPECT_NEAR(simulation.readout().totals.work, std::pow(std::sin(1), 2), 1e-9);
  }
}

TEST(ReducedItems, RefuseNodesAndAxesThatCannotWork) {
  Workbench bench;
  const ItemId joint = createJoint(bench, "JointGeneric", "joint", {bench.ground, bench.rod()});
  const auto compiles = [&] { bench.compiled(); };
  bench.set(joint, "constrainedAxes", {0, 0, 0, 0, 0, 0});
  EXPECT_TRUE(refuses(compiles, {"'joint'", "holds nothing"}));
  bench.set(joint, "constrainedAxes", {1, 0.5, 0, 0, 0, 0});
  EXPECT_TRUE(refuses(compiles, {"'joint'", "whole number"}));
  bench.remove(joint);
  const ItemId plate = bench.add("RigidBody2D", "plate", {{"node", "rod node"}});
  EXPECT_TRUE(refuses(compiles, {"'plate'", "NodeRigidBody2D"}));
  bench.remove(plate);
  const ItemId rotor = createRotor(bench, "rotor", {{}, {{"inertia", -1}}});
  EXPECT_TRUE(refuses(compiles, {"'rotor'", "at least 0"}));
  bench.set(rotor, "inertia", 1);
  bench.add("Mass1D", "twin", {{"node", "rotor node"}});
  EXPECT_TRUE(refuses(compiles, {"'rotor'", "another body"}));
}

}  // namespace
}  // namespace pivotry::test
