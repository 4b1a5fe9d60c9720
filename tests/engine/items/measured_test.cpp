// The items whose expressions measure markers, against closed forms.

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "engine/editing/deletion.h"
#include "engine/expr/expression.h"
#include "engine/io/state_file.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

// With the mass 2 and the inertia 0.5 about every axis. It has the marker "NAME frame".
ItemId addBody(Workbench& bench, const std::string& name, const Assignments& start = {},
               const Vec3& gravity = Vec3::Zero()) {
  const ItemId body =
      createRigidBody(bench, name, {start, {{"mass", 2}, {"inertia", {0.5, 0.5, 0.5}}}, gravity});
  return bench.add("MarkerBodyRigid", name + " frame", {{"body", body}});
}

void addSensor(Workbench& bench, const std::string& name, const Value& values, ItemIds uses) {
  bench.add("SensorExpression", name, {{"expressions", values}, {"uses", std::move(uses)}});
}

struct Bench : Workbench {
  Bench() { setSetting("timeIntegration.stepSize", automatic); }
};

TEST(Measures, SeeARestingPointFromATurntable) {
  Bench bench;
  const ItemId table = addBody(bench, "table", {{"initialAngularVelocity", {0, 0, 3}}});
  const ItemId point = addBody(bench, "point", {{"referencePosition", {2, 0, 1}}});
  addSensor(bench, "d", {"dx(1,2,2)", "dy(1,2,2)", "dm(1,2)"}, {point, table});
  addSensor(bench, "v", {"vx(1,2,2,2)", "vy(1,2,2,2)", "vm(1,2,2)"}, {point, table});
  addSensor(bench, "a", {"accx(1,2,2,2)", "accy(1,2,2,2)", "accm(1,2)"}, {point, table});
  addSensor(bench, "turn", {"az(2)", "az(1,2)", "wz(1,2,2)"}, {point, table});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.9);
  const double c = std::cos(2.7);
  const double s = std::sin(2.7);
  EXPECT_TRUE(isNear(sense(simulation, "d"), {2 * c, -2 * s, std::sqrt(5)}, 1e-7));
  EXPECT_TRUE(isNear(sense(simulation, "v"), {-6 * s, -6 * c, 6}, 1e-7));
  EXPECT_TRUE(isNear(sense(simulation, "a"), {-18 * c, 18 * s, 0}, 1e-6));
  EXPECT_TRUE(isNear(sense(simulation, "turn"), {2.7, -2.7, -3}, 1e-7));
}

TEST(Measures, CountWholeTurnsAboutEachAxisAcrossEditsAndSavedStates) {
  Bench bench;
  ItemIds spinners;
  for (int axis = 0; axis < 3; ++axis) {
    spinners.push_back(
        addBody(bench, fmt::format("spinner {}", axis),
                {{"initialAngularVelocity", Vec3((10 + 10 * axis) * Vec3::Unit(axis))}}));
  }
  addSensor(bench, "turns", {"ax(1)", "ay(2)", "az(3)"}, spinners);
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.5);
  addBody(bench, "newcomer");
  simulation.applyEdit(bench.compiled());
  advanceTo(simulation, 0.75);
  Simulation resumed(bench.compiled());
  std::vector<Diagnostic> notes;
  resumed.resume(
      readState(writeState(simulation.save(), simulation.system()), resumed.system(), notes));
  advanceTo(resumed, 1);
  EXPECT_TRUE(isNear(sense(resumed, "turns"), {10, 20, 30}, 1e-6));
}

TEST(Measures, GiveTheAnglesThatBuildARotation) {
  const auto about = [](int axis, double angle) {
    return rotationFromAngles(angle * Vec3::Unit(axis));
  };
  const auto turned = [](const Mat3& R) {
    return Assignments{{"referenceRotation", anglesFromRotation(R)}};
  };
  Bench bench;
  const Mat3 base = rotationFromAngles({0.3, -0.4, 0.5});
  const ItemId j = addBody(bench, "j", turned(base));
  const ItemId euler =
      addBody(bench, "euler", turned(base * about(2, 2.5) * about(0, 0.7) * about(2, -1.1)));
  const ItemId plane =
      addBody(bench, "plane", turned(base * about(2, 2.5) * about(1, -0.7) * about(0, -1.1)));
  const ItemId flat = addBody(bench, "flat", turned(base * about(2, 0.8)));
  addSensor(bench, "313", {"psi(1,2)", "theta(1,2)", "phi(1,2)"}, {euler, j});
  addSensor(bench, "321", {"yaw(1,2)", "pitch(1,2)", "roll(1,2)"}, {plane, j});
  addSensor(bench, "upright", {"psi(1,2)", "theta(1,2)", "phi(1,2)"}, {flat, j});
  addSensor(bench, "other", {"ep0(1,2)", "ep3(1,2)", "xdoty(1,2)"}, {flat, j});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "313"), {2.5, 0.7, -1.1}, 1e-12));
  EXPECT_TRUE(isNear(sense(simulation, "321"), {2.5, 0.7, -1.1}, 1e-12));
  EXPECT_TRUE(isNear(sense(simulation, "upright"), {0.8, 0, 0}, 1e-12));
  EXPECT_TRUE(
      isNear(sense(simulation, "other"), {std::cos(0.4), std::sin(0.4), std::sin(0.8)}, 1e-12));
}

TEST(Measures, GiveTheLoadOnEitherEndOfAJoint) {
  Bench bench;
  const ItemId centre = addBody(bench, "block", {{"referencePosition", {3, 0, 0}}}, {0, -g, 0});
  const ItemId weld =
      createJoint(bench, "JointFixed", "weld", {bench.ground, bench.result().at("block").id});
  const ItemId quarter = bench.add("MarkerBodyRigid", "quarter",
                                   {{"body", bench.ground}, {"localRotation", {0, 0, pi / 2}}});
  addSensor(bench, "on block", {"fy(1)", "tz(1)", "fx(1,0,2)"}, {weld, quarter, centre});
  addSensor(bench, "on ground", {"fy(1,1)", "tz(1,1)", "tm(1,1)"}, {weld});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "on block"), {2 * g, 6 * g, 2 * g}, 1e-9));
  EXPECT_TRUE(isNear(sense(simulation, "on ground"), {-2 * g, -6 * g, 6 * g}, 1e-9));
}

TEST(Measures, AreRefusedWhereTheyCannotWork) {
  const auto compileWith = [](const char* type, const char* key, const Value& text) {
    Bench bench;
    const ItemId frame = addBody(bench, "block");
    const ItemId item = bench.add(type, "culprit", {{key, text}, {"uses", ItemIds{frame}}});
    if (bench.item(item).values.find("marker1")) {
      bench.set(item, "marker1", frame);
    }
    bench.compiled();
  };
  EXPECT_TRUE(refuses([&] { compileWith("GeneralConstraint", "phi", "vx(1)"); },
                      {"culprit", "vx", "only positions"}));
  EXPECT_TRUE(
      refuses([&] { compileWith("GeneralConstraint", "phi", "dx(2)"); }, {"number 2", "1 item"}));
  EXPECT_TRUE(
      refuses([&] { compileWith("GeneralConstraint", "phi", "dx(t)"); }, {"whole numbers"}));
  EXPECT_TRUE(refuses([&] { compileWith("GeneralConstraint", "phi", "t - 1"); },
                      {"nothing that can move"}));
  EXPECT_TRUE(refuses(
      [&] {
        compileWith("GeneralForce", "force", {"accx(1)", 0, 0});
      },
      {"SensorExpression"}));
  EXPECT_TRUE(refuses(
      [&] {
        compileWith("SensorExpression", "expressions", {"fx(1)", 0, 0});
      },
      {"a joint, a spring or a load"}));
  EXPECT_TRUE(refuses([] { Expression::parse("dm(1, 2)", {}, {"t"}); }, {"GeneralForce"}));
}

TEST(Measures, GoWithAMarkerThatTheyUse) {
  Bench bench;
  const ItemId frame = addBody(bench, "block");
  const ItemId other = addBody(bench, "other");
  const ItemId force =
      bench.add("GeneralForce", "pull", {{"marker1", frame}, {"uses", ItemIds{other}}});
  EXPECT_EQ(planDeletion(bench.result(), {other}).dependents, ItemIds{force});
}

TEST(GeneralForce, IsADampedSpringAlongItsLine) {
  for (const char* method : {"dormandPrince", "generalizedAlpha"}) {
    Bench bench;
    bench.setSetting("timeIntegration.method", method);
    const ItemId frame = addBody(bench, "block", {{"referencePosition", {0.66, 0.88, 0}}});
    bench.add(
        "GeneralForce", "spring",
        {{"marker1", frame}, {"direction", "line"}, {"push", "-50*(dm(1,2) - 1) - 12*vr(1,2)"}});
    addSensor(bench, "length", {"dm(1)", 0, 0}, {frame});
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 0.5);
    const double stretch = 0.1 * std::exp(-1.5) * (std::cos(2) + 0.75 * std::sin(2));
    EXPECT_NEAR(sense(simulation, "length").x(), 1 + stretch, 1e-6) << method;
  }
}

// The pulse is far briefer than a step, and gives 3 N s.
TEST(GeneralForce, AndLoadsTakeAJumpAtAGivenTimeExactly) {
  const Value pulse = {"if(t > 0.31 and 2*(t - 0.3) <= 0.0202, 3e4, 0)", 0, 0};
  for (const char* method : {"dormandPrince", "generalizedAlpha"}) {
    Bench bench;
    bench.setSetting("timeIntegration.method", method);
    const ItemIds blocks = {addBody(bench, "first"), addBody(bench, "second")};
    bench.add("GeneralForce", "general", {{"marker1", blocks[0]}, {"force", pulse}});
    bench.add("Force", "plain", {{"marker", blocks[1]}, {"loadVectorUserFunction", pulse}});
    addSensor(bench, "speeds", {"vx(1)", "vx(2)", 0}, blocks);
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 0.5);
    EXPECT_TRUE(isNear(sense(simulation, "speeds"), {1.5, 1.5, 0}, 1e-7)) << method;
  }
}

TEST(GeneralForce, LeavesMomentumAsItIsWhereverItsEndsAre) {
  Bench bench;
  const ItemId first = addBody(bench, "first");
  const ItemId second = addBody(bench, "second", {{"referencePosition", {1, 2, 3}}});
  bench.add("GeneralForce", "push",
            {{"marker0", first},
             {"marker1", second},
             {"axes", first},
             {"force", {4, "t", 0}},
             {"torque", {0, 1, 2}}});
  bench.add("SensorModel", "momentum", {{"output", "Momentum"}});
  bench.add("SensorModel", "spin", {{"output", "AngularMomentum"}});
  addSensor(bench, "speed", {"vm(1)", 0, 0}, {second});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.3);
  EXPECT_GT(sense(simulation, "speed").x(), 0.3);
  EXPECT_TRUE(isNear(sense(simulation, "momentum"), Vec3::Zero(), 1e-9));
  EXPECT_TRUE(isNear(sense(simulation, "spin"), Vec3::Zero(), 1e-6));
}

TEST(GeneralForce, FindsTheEquilibriumOfAHardeningSpringOnAThirdBody) {
  Bench bench;
  const ItemId frame = addBody(bench, "block", {}, {0, -8, 0});
  const ItemId other = addBody(bench, "other");
  const Value holdsTurns = {"-ax(1)", "-ay(1)", "-az(1)"};
  bench.add("GeneralForce", "mount",
            {{"marker1", frame},
             {"force", {"-dx(1)", "-2*dy(1) - 14*dy(1)^3", "-dz(1)"}},
             {"torque", holdsTurns}});
  bench.add("GeneralForce", "servo",
            {{"marker1", other},
             {"uses", ItemIds{other, frame}},
             {"force", {"-9*(dx(1) - dy(2)/2)", "-dy(1)", "-dz(1)"}},
             {"torque", holdsTurns}});
  addSensor(bench, "places", {"dy(1)", "dx(2)", 0}, {frame, other});
  Simulation simulation(bench.compiled(), Analysis::Statics);
  while (!simulation.hasReachedEnd() && simulation.step()) {
  }
  EXPECT_TRUE(isNear(sense(simulation, "places"), {-1, -0.5, 0}, 1e-8));
}

// On y = x² / 2, the speed at the bottom is √(2 g h), and the wire's radius is 1.
TEST(GeneralConstraint, KeepsABeadOnAParabolaInAnyUnit) {
  for (const char* phi :
       {"dy(1) - dx(1)^2/2", "1e6*(dy(1) - dx(1)^2/2)", "1e-6*(dy(1) - cubspl(dx(1), 7))"}) {
    Bench bench;
    const ItemId bead = addBody(bench, "bead", {{"initialVelocity", {3, 0, 0}}}, {0, -g, 0});
    bench.add("Spline", "wire shape", {{"id", 7}, {"points", {-2, 2, -1, 0.5, 0.5, 0.125, 2, 2}}});
    const ItemId wire =
        bench.add("GeneralConstraint", "wire", {{"phi", phi}, {"uses", ItemIds{bead}}});
    addSensor(bench, "force", {"fx(1)", "fy(1)", "fz(1)"}, {wire});
    addSensor(bench, "motion", {"dx(1)", "dy(1)", "vm(1)"}, {bead});
    Simulation simulation(bench.compiled());
    EXPECT_TRUE(isNear(sense(simulation, "force"), {0, 2 * (g + 9), 0}, 1e-9)) << phi;
    advanceTo(simulation, 0.3);
    const Vec3 motion = sense(simulation, "motion");
    EXPECT_GT(motion.x(), 0.5);
    EXPECT_NEAR(motion.y(), motion.x() * motion.x() / 2, 1e-9) << phi;
    EXPECT_NEAR(motion.z() * motion.z(), 9 - 2 * g * motion.y(), 1e-6) << phi;
  }
}

// The rack has m = 2, and the pinion J = 0.5 and r = 0.25, so the rack falls with g m / (m + J /
// r²).
TEST(GeneralConstraint, GearsARackToAPinionThroughManyTurns) {
  Bench bench;
  bench.setSetting("timeIntegration.endTime", 3);
  const ItemId pinion = addBody(bench, "pinion");
  const ItemId rack = addBody(bench, "rack", {}, {0, -g, 0});
  createJoint(bench, "JointRevolute", "axle", {bench.ground, bench.result().at("pinion").id});
  bench.add("GeneralConstraint", "teeth",
            {{"phi", "dy(1) - 0.25*az(2)"}, {"uses", ItemIds{rack, pinion}}});
  addSensor(bench, "motion", {"dy(1)", "az(2)", "accy(1)"}, {rack, pinion});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 3);
  const double fall = -g / 5 * 4.5;
  EXPECT_TRUE(isNear(sense(simulation, "motion"), {fall, 4 * fall, -g / 5}, 1e-6));
}

TEST(GeneralConstraint, DrivesAMarkerByTheIntegralOfASpeed) {
  Bench bench;
  const ItemId block = addBody(bench, "block");
  const ItemId drive = bench.add("GeneralConstraint", "drive",
                                 {{"phi", "dx(1) - integral(sin(3*t))"}, {"marker1", block}});
  addSensor(bench, "motion", {"dx(1)", "vx(1)", "fx(2)"}, {block, drive});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.8);
  EXPECT_TRUE(isNear(sense(simulation, "motion"),
                     {(1 - std::cos(2.4)) / 3, std::sin(2.4), 6 * std::cos(2.4)}, 1e-7));
  EXPECT_NEAR(simulation.readout().totals.work, std::pow(std::sin(2.4), 2), 1e-6);
}

TEST(StartVelocity, IsExactWhileTheOthersGiveWay) {
  Bench bench;
  const ItemId upper = addBody(bench, "upper", {{"referencePosition", {1, 0, 0}}});
  const ItemId lower = addBody(bench, "lower", {{"referencePosition", {3, 0, 0}}});
  const auto body = [&](const char* name) { return bench.result().at(name).id; };
  createJoint(bench, "JointRevolute", "shoulder", {bench.ground, body("upper")});
  createJoint(bench, "JointRevolute", "elbow", {body("upper"), body("lower"), {2, 0, 0}});
  bench.add("StartVelocity", "swing", {{"rate", "wz(1)"}, {"value", 5}, {"uses", ItemIds{upper}}});
  bench.add("StartVelocity", "bend",
            {{"rate", "wz(1,2)"}, {"value", -2}, {"uses", ItemIds{lower, upper}}});
  addSensor(bench, "speeds", {"vy(1)", "vy(2)", "wz(2)"}, {upper, lower});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "speeds"), {5, 13, 3}, 1e-12));
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");

  ModelEdit motorised(bench.result());
  motorised.remove(body("swing"));
  motorised.set(body("shoulder"), "control", "velocity");
  motorised.set(body("shoulder"), "target", 5);
  Simulation driven(compile(motorised.result()));
  EXPECT_TRUE(isNear(sense(driven, "speeds"), {5, 13, 3}, 1e-12));

  bench.add("StartVelocity", "too many",
            {{"rate", "vy(1)"}, {"value", 1}, {"uses", ItemIds{lower}}});
  Simulation overruled(bench.compiled());
  EXPECT_TRUE(isNear(sense(overruled, "speeds"), {5, 13, 3}, 1e-12));
  EXPECT_TRUE(
      mentions(linesOf(overruled.takeMessages()), {"too many", "starts at 13", "not at 1"}));
}

}  // namespace
}  // namespace pivotry::test
