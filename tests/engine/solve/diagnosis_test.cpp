// Assembly, free motions, and redundant constraints with their reactions.

#include <cmath>

#include "engine/run/columns.h"
#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"

namespace pivotry::test {
namespace {

Reading readingOf(Simulation& simulation, const std::string& item, const std::string& name) {
  const System& system = simulation.system();
  for (const Output& output : outputsOf(system, system.model.at(item).id)) {
    if (output.name == name) {
      return output.read(simulation.readout());
    }
  }
  throw std::runtime_error(item + " has no " + name);
}

TEST(Assembly, S5AVelocityIsCorrectedWithAWarning) {
  Workbench bench;
  const ItemId bob = createMassPoint(
      bench, "bob", {{{"referencePosition", {1, 0, 0}}, {"initialVelocity", {1, 1, 0}}}});
  createConnection(bench, "JointDistance", "rod", {bench.ground}, {bob});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning: 'bob'", "1 m/s"}));
  EXPECT_TRUE(isNear(readingOf(simulation, "bob", "Velocity").value, {0, 1, 0}, 1e-14));
  for (const double time : {0.0, 0.001, 0.002, 0.5, 1.0}) {
    advanceTo(simulation, time);
    EXPECT_NEAR(readingOf(simulation, "rod", "Tension").value.x(), 1, 1e-4);
  }
}

TEST(Assembly, TheLighterBodyMovesMore) {
  Workbench bench;
  createConnection(bench, "JointDistance", "rod", {bench.point("heavy", 3, {0, 0, 0})},
                   {bench.point("light", 1, {2, 0, 0})}, {{"distance", 1}});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(readingOf(simulation, "heavy", "Position").value, {0.25, 0, 0}, 1e-12));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'light'", "0.75 m"}));
}

// With its end on the pin, the rod's centre is at (cos θ, sin θ) / 2. It was given at (1/2, 1), so
// m |Δp|² + J θ² is least where  sin θ / 2 - cos θ + θ / 6 = 0.
TEST(Assembly, AWideGapIsClosedByTheLeastChangeInAll) {
  Workbench bench;
  createJoint(bench, "JointRevolute", "pin", {bench.ground, bench.rod()});
  bench.set(bench.result().at("rod node").id, "referencePosition", {0.5, 1, 0});
  Simulation simulation(bench.compiled());
  const double angle = readingOf(simulation, "rod", "Rotation").value.z();
  EXPECT_NEAR(std::sin(angle) / 2 - std::cos(angle) + angle / 6, 0, 1e-9);
  EXPECT_LT(std::abs(angle), 1.2);
}

TEST(Assembly, OnlyTheLoopThatCannotCloseIsNamed) {
  Workbench bench;
  const ItemId bob = bench.point("bob", 1, {1, 0, 0});
  createConnection(bench, "JointDistance", "tether", {bench.ground},
                   {bench.point("kite", 1, {0, 2, 0})}, {{"distance", 1}});
  createConnection(bench, "JointDistance", "left", {bench.ground}, {bob});
  createConnection(bench, "JointDistance", "right", {bench.ground, {3, 0, 0}}, {bob},
                   {{"distance", 1}});
  const std::string messages = linesOf(Simulation(bench.compiled()).takeMessages());
  EXPECT_TRUE(mentions(messages, {"error: 'right'", "'left' and 'right'"}));
  EXPECT_EQ(messages.find("tether"), std::string::npos);
}

TEST(Assembly, DrivesThatDisagreeAreNamed) {
  Workbench bench;
  createRotor(bench, "shaft", {});
  const ItemId angle = bench.coordinate(bench.result().at("shaft node").id);
  const ItemId ground = bench.groundCoordinate();
  for (const auto& [name, motion] : {std::pair("slow", "t"), {"fast", "2*t"}}) {
    bench.add("CoordinateConstraint", name,
              {{"marker0", ground}, {"marker1", angle}, {"offsetUserFunction", motion}});
  }
  EXPECT_TRUE(mentions(linesOf(Simulation(bench.compiled()).takeMessages()),
                       {"error", "'slow' and 'fast'"}));

  // As speeds, they agree at the start.
  for (const char* name : {"slow", "fast"}) {
    bench.set(bench.result().at(name).id, "velocityLevel", true);
  }
  Simulation simulation(bench.compiled());
  EXPECT_FALSE(runToEnd(simulation));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"error", "speed cannot be met"}));
}

TEST(Diagnosis, S1ARodOnTwoHinges) {
  Workbench bench(1, 2.5e-4);
  const ItemId rod = bench.rod();
  const ItemId near = createJoint(bench, "JointRevolute", "near", {bench.ground, rod});
  createJoint(bench, "JointRevolute", "far", {bench.ground, rod, {0, 0, 1}});
  bench.add("SensorObject", "reaction", {{"object", near}});
  Simulation simulation(bench.compiled());
  const Diagnosis diagnosis = *simulation.diagnosis();
  EXPECT_EQ(describe(diagnosis.mobility), "1 degree of freedom, 5 redundant constraints");
  EXPECT_EQ(describe(diagnosis.freeMotions.at(0)), "'rod' turns about z through (0, 0, 0)");
  EXPECT_EQ(describe(diagnosis.redundantGroups.at(0)), "5 constraints among 'near' and 'far'");
  EXPECT_EQ(readingOf(simulation, "far", "Force").isIndeterminate, 0b111);
  EXPECT_EQ(readingOf(simulation, "far", "Torque").isIndeterminate, 0b011);
  EXPECT_EQ(Columns(simulation.system(), simulation.readout(), false).headings().at(1),
            "reaction.x [N] (indeterminate)");
  advanceTo(simulation, 1);
  EXPECT_NEAR(readingOf(simulation, "rod", "Rotation").value.z(), -3.133418, 1e-5);
}

TEST(Diagnosis, APlanarLinkageIsDeterminateInItsPlane) {
  Simulation simulation(loadProblem("double-four-bar"));
  EXPECT_EQ(readingOf(simulation, "hinge B0", "Force").isIndeterminate, 0b100);
  EXPECT_EQ(readingOf(simulation, "hinge B0", "Torque").isIndeterminate, 0b011);
}

// For equal rods at 0 and ±60° from the vertical, equal stiffness gives tensions of 2/3 and 1/3.
TEST(Diagnosis, RedundantRodsShareALoadAsEquallyStiffOnesWould) {
  Workbench bench;
  const ItemId weight = bench.point("weight", 3, Vec3::Zero(), {0, -1, 0});
  for (const auto& [name, x] : {std::pair("left", -1), {"middle", 0}, {"right", 1}}) {
    createConnection(bench, "JointDistance", name, {bench.ground, {x * std::sqrt(3), 1, 0}},
                     {weight});
  }
  Simulation simulation(bench.compiled());
  for (const auto& [name, tension] : {std::pair("left", 1), {"middle", 2}, {"right", 1}}) {
    EXPECT_NEAR(readingOf(simulation, name, "Tension").value.x(), tension, 1e-10);
    EXPECT_TRUE(readingOf(simulation, name, "Tension").isIndeterminate[0]);
  }
}

TEST(Diagnosis, SeparateRedundanciesOnOneBodyAreSeparateGroups) {
  Workbench bench;
  const ItemId cart = createRigidBody(bench, "cart", {});
  createJoint(bench, "JointPrismatic", "rail", {bench.ground, cart, {0, 0, 0}, {1, 1, 0}});
  for (const auto& [name, x] : {std::pair("front", 1.0), {"rear", -1.0}}) {
    const ItemId axle = createRigidBody(bench, name, {{{"referencePosition", {x, 0, 0}}}});
    for (const double z : {-0.5, 0.5}) {
      createJoint(bench, "JointSpherical", bench.freeName(name), {cart, axle, {x, 0, z}});
    }
  }
  Simulation simulation(bench.compiled());
  std::string text;
  for (const FreeMotion& motion : simulation.diagnosis()->freeMotions) {
    text += describe(motion) + "\n";
  }
  for (const RedundantGroup& group : simulation.diagnosis()->redundantGroups) {
    text += describe(group) + "\n";
  }
  EXPECT_EQ(text,
            "'cart' moves along (0.707, 0.707, 0), with 'front' and 'rear'\n"
            "'front' turns about z through (1, 0, 0)\n"
            "'rear' turns about z through (-1, 0, 0)\n"
            "1 constraint among 'front 2' and 'front 3'\n"
            "1 constraint among 'rear 2' and 'rear 3'\n");
  EXPECT_TRUE(readingOf(simulation, "rail", "Force").isIndeterminate.none());
}

TEST(Diagnosis, AColumnThatBecomesIndeterminateIsAnnounced) {
  Workbench bench;
  const ItemId arm = createRigidBody(bench, "arm", {{{"initialAngularVelocity", {0, 0, 1}}}});
  const ItemId tip = bench.point("tip", 1, {1, 0, 0});
  createJoint(bench, "JointRevolute", "hinge", {bench.ground, arm});
  createJoint(bench, "JointSpherical", "socket", {arm, tip, {1, 0, 0}});
  bench.add("SensorObject", "pull",
            {{"object", createConnection(bench, "JointDistance", "stay", {bench.ground}, {tip})}});
  Simulation simulation(bench.compiled());
  Columns columns(simulation.system(), simulation.readout(), false);
  std::vector<double> values;
  EXPECT_FALSE(columns.read(simulation.readout(), values));
  advanceTo(simulation, 0.5);
  EXPECT_TRUE(
      mentions(columns.read(simulation.readout(), values).value().message, {"'pull.y [N]'"}));
}

}  // namespace
}  // namespace pivotry::test
