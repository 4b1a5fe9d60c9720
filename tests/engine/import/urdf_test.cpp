#include <cstdlib>
#include <numbers>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/editing/all_joints.h"
#include "engine/import/open_model.h"
#include "engine/import/urdf/mesh_search.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/resolved_item.h"
#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

namespace fs = std::filesystem;

using std::numbers::pi;

std::string inertial(double mass, const Vec3& moments, const std::string& origin = "") {
  return fmt::format(R"(<inertial><origin {}/><mass value="{}"/>)"
                     R"(<inertia ixx="{}" iyy="{}" izz="{}" ixy="0" ixz="0" iyz="0"/></inertial>)",
                     origin, mass, moments.x(), moments.y(), moments.z());
}

// Each of these is one line.
std::string link(const std::string& name, const std::string& inside = inertial(1, {1, 1, 1})) {
  return fmt::format("<link name=\"{}\">{}</link>\n", name, inside);
}

std::string joint(const std::string& name, const std::string& type, const std::string& parent,
                  const std::string& child, const std::string& inside = "") {
  return fmt::format(R"(<joint name="{}" type="{}"><parent link="{}"/><child link="{}"/>{}</joint>)"
                     "\n",
                     name, type, parent, child, inside);
}

// A link "NAME wheel" with a unit mass and inertia, on a joint to the base: two lines.
std::string wheel(const std::string& name, const std::string& inside = "",
                  const std::string& type = "continuous") {
  return link(name + " wheel") + joint(name, type, "base", name + " wheel", inside);
}

Model with(const Model& model, const std::map<std::string, Assignments>& changes) {
  ModelEdit edit(model);
  for (const auto& [item, values] : changes) {
    for (const auto& [parameter, value] : values) {
      edit.set(model.at(item).id, parameter, value);
    }
  }
  return edit.result();
}

class Urdf : public testing::Test {
 protected:
  /// Line 2 is the link "base", so `parts` begin in line 3.
  void read(const std::string& parts, const ImportOptions& options = {},
            const std::string& base = "") {
    writeFile(path, "<robot name=\"r\">\n" + link("base", base) + parts + "</robot>");
    const OpenedFile file = openModel(path, options);
    model = file.model;
    warnings = notes = "";
    for (const Diagnostic& message : file.report) {
      (message.severity == Severity::Warning ? warnings : notes) += describe(message) + '\n';
    }
  }

  testing::AssertionResult isRefused(const std::string& parts,
                                     const std::vector<std::string>& words) {
    return refuses([&] { read(parts); }, words);
  }

  Simulation start(const std::map<std::string, Assignments>& changes = {}) const {
    return Simulation(compile(with(model, changes)));
  }

  ResolvedItem item(const std::string& name) const { return {model.at(name), {}}; }

  ScratchFolder folder;
  fs::path path = folder / "robot.urdf";
  Model model;
  std::string warnings;
  std::string notes;
};

TEST_F(Urdf, APendulumHasItsPoseItsWeightAndItsInertia) {
  read(link("arm", inertial(2, {0.1, 0.3, 0.3}, R"(xyz="0.5 0 0")")) + link("tip", "") +
       joint("hinge", "continuous", "base", "arm", R"(<origin xyz="0 0 1"/><axis xyz="0 5 0"/>)") +
       joint("weld", "fixed", "arm", "tip", R"(<origin xyz="1 0 0"/><axis xyz="0 0 0"/>)"));
  EXPECT_EQ(warnings, "");
  EXPECT_TRUE(mentions(notes, {"3 links", "2 joints", "2 kg", "'base' is fixed"}));
  EXPECT_EQ(item("tip").number("mass"), 0);

  Simulation held = start({{"hinge", {{"mode", "passive"}, {"coordinate", 0.4}}}});
  EXPECT_TRUE(isNear(vectorOf(held, "tip frame", "Position"), {std::cos(0.4), 0, 1 - std::sin(0.4)},
                     1e-12));
  EXPECT_NEAR(valueOf(held, "hinge", "JointEffort"), -2 * g * 0.5 * std::cos(0.4), 1e-9);
  Simulation free = start();
  EXPECT_NEAR(valueOf(free, "hinge", "JointAcceleration"), 2 * g * 0.5 / (0.3 + 2 * 0.25), 1e-9);
}

TEST_F(Urdf, RollPitchAndYawTurnAboutFixedAxes) {
  read(wheel("a", R"(<origin rpy="0.1 0.2 0.3"/>)", "fixed") +
       wheel("b", R"(<origin quat_xyzw="0 0 1 1"/>)", "fixed"));
  const Mat3 expected =
      (Eigen::AngleAxisd(0.3, Vec3::UnitZ()) * Eigen::AngleAxisd(0.2, Vec3::UnitY()) *
       Eigen::AngleAxisd(0.1, Vec3::UnitX()))
          .toRotationMatrix();
  Simulation simulation = start();
  EXPECT_TRUE(rotationFromAngles(vectorOf(simulation, "a wheel", "Rotation")).isApprox(expected));
  EXPECT_TRUE(isNear(vectorOf(simulation, "b wheel", "Rotation"), {0, 0, pi / 2}, 1e-12));
}

TEST_F(Urdf, TheInertialOriginTurnsTheInertiaAndNotTheCentre) {
  read(link("a", inertial(1, {1, 2, 2.5}, R"(xyz="1 0 0" rpy="0 0 1.5707963267948966")")) +
       link("b", inertial(1, {1, 2, 2.5}, R"(rpy="0 0 0.7853981633974483")")) +
       joint("ja", "fixed", "base", "a") + joint("jb", "fixed", "base", "b"));
  EXPECT_TRUE(isNear(item("a").vector("inertia"), {2, 1, 2.5}, 1e-12));
  EXPECT_TRUE(isNear(item("a").vector("centerOfMass"), {1, 0, 0}, 0));
  EXPECT_TRUE(isNear(item("b").vector("inertiaProducts"), {-0.5, 0, 0}, 1e-12));
}

TEST_F(Urdf, EachTypeOfJointHasItsFreedoms) {
  const std::string limit = R"(<limit lower="-9" upper="9" effort="1" velocity="1"/>)";
  for (const auto& [type, count] : std::map<std::string, int>{{"fixed", 0},
                                                              {"revolute", 1},
                                                              {"continuous", 1},
                                                              {"prismatic", 1},
                                                              {"planar", 3},
                                                              {"floating", 6}}) {
    read(wheel("j", limit, type));
    EXPECT_EQ(start().diagnosis()->mobility.degreesOfFreedom, count) << type;
  }
  // With no axis, a slider runs along x, and a plane stands across x.
  read(wheel("slide", limit, "prismatic") + wheel("plane", "", "planar") +
       wheel("slope", R"(<axis xyz="0 3 4"/>)", "planar") + wheel("free", "", "floating"));
  Simulation simulation = start({{"slide", {{"coordinate", 2}}}});
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(vectorOf(simulation, "slide wheel", "Position"), {2, 0, 0}, 1e-9));
  EXPECT_TRUE(isNear(vectorOf(simulation, "plane wheel", "Position"), {0, 0, -g / 2}, 1e-9));
  EXPECT_TRUE(
      isNear(vectorOf(simulation, "slope wheel", "Position"), g / 2 * Vec3(0, 0.48, -0.36), 1e-9));
  EXPECT_TRUE(isNear(vectorOf(simulation, "free wheel", "Position"), {0, 0, -g / 2}, 1e-9));
}

TEST_F(Urdf, TheRootFloatsOnRequest) {
  read(wheel("j"), {.isFloating = true}, inertial(3, {1, 1, 1}));
  Simulation simulation = start();
  EXPECT_EQ(simulation.diagnosis()->mobility.degreesOfFreedom, 7);
  advanceTo(simulation, 1);
  EXPECT_NEAR(vectorOf(simulation, "base", "Position").z(), -g / 2, 1e-9);

  read(wheel("j", "", "floating"), {.isFloating = true});
  EXPECT_TRUE(mentions(warnings, {"'base'", "stays fixed"}));
  EXPECT_EQ(start().diagnosis()->mobility.degreesOfFreedom, 6);
}

TEST_F(Urdf, LimitsCapsDampingAndFrictionCarryOver) {
  const std::string down = R"(<axis xyz="0 0 -1"/>)";
  read(wheel("stopped", down + R"(<limit lower="-1" upper="0.5" effort="4" velocity="2"/>)",
             "prismatic") +
       wheel("braked", down + R"(<limit upper="inf"/><dynamics damping="2" friction="1.81"/>)",
             "prismatic") +
       wheel("weak", R"(<limit lower="-1" upper="1" effort="4" velocity="20"/>)") +
       wheel("slow", R"(<limit effort="1e6" velocity="2"/>)"));
  const Assignments fast = {{"control", "velocity"}, {"target", 100}};
  Simulation simulation = start({{"weak", fast}, {"slow", fast}});
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "stopped", "JointPosition"), 0.5, 1e-9);
  EXPECT_NEAR(valueOf(simulation, "braked", "JointVelocity"), 4 * (1 - std::exp(-2)), 1e-5);
  EXPECT_NEAR(valueOf(simulation, "weak", "JointPosition"), 2, 1e-6);  // It is continuous.
  EXPECT_NEAR(valueOf(simulation, "slow", "JointVelocity"), 2, 1e-9);
  EXPECT_TRUE(mentions(notes, {"'weak'", "limits are ignored"}));
}

TEST_F(Urdf, ZerosThatExportersLeaveAreNoLimits) {
  read(wheel("blank", R"(<limit lower="0" upper="0" effort="0" velocity="0"/>)", "revolute") +
       wheel("locked", R"(<limit lower="0" upper="0" effort="9" velocity="1"/>)", "revolute") +
       wheel("open", "", "revolute") +
       wheel("bent", R"(<limit lower="4" upper="5" effort="9" velocity="1"/>)", "revolute"));
  EXPECT_TRUE(mentions(warnings, {"'blank': line 4: all its limits are 0", "'locked'", "'open'"}));
  const Assignments pushed = {{"control", "force"}, {"target", 2}};
  Simulation simulation = start({{"blank", pushed}, {"locked", pushed}, {"open", pushed}});
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "blank", "JointPosition"), 1, 1e-6);
  EXPECT_NEAR(valueOf(simulation, "open", "JointPosition"), 1, 1e-6);
  EXPECT_NEAR(valueOf(simulation, "locked", "JointPosition"), 0, 1e-9);
  EXPECT_NEAR(valueOf(simulation, "bent", "JointPosition"), 4, 1e-9);
}

TEST_F(Urdf, MasslessLinksBetweenMovingJointsStayMassless) {
  read(link("cross", "") + link("ring", inertial(0, {0, 0, 0})) +
       link("bob", inertial(2, {0.1, 0.1, 0.1}, R"(xyz="1 0 0")")) +
       joint("yaw", "continuous", "base", "cross", R"(<axis xyz="0 0 1"/>)") +
       joint("pitch", "continuous", "cross", "ring", R"(<axis xyz="0 1 0"/>)") +
       joint("roll", "continuous", "ring", "bob"));
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(item("cross").number("mass"), 0);
  Simulation simulation = start();
  EXPECT_NEAR(valueOf(simulation, "pitch", "JointAcceleration"), 2 * g / 2.1, 1e-8);
  advanceTo(simulation, 0.3);
  EXPECT_NEAR(2.1 / 2 * std::pow(valueOf(simulation, "pitch", "JointVelocity"), 2),
              2 * g * std::sin(valueOf(simulation, "pitch", "JointPosition")), 1e-4);
}

TEST_F(Urdf, OnlyAJointThatMovesNoMassIsNamedAndHeld) {
  read(wheel("loaded") + link("flag", "") + joint("idle", "continuous", "loaded wheel", "flag") +
       link("dial", "") + joint("led", "continuous", "base", "dial", R"(<mimic joint="loaded"/>)") +
       link("bead", inertial(1, {0, 0, 0}, R"(xyz="2 0 0")")) +
       joint("spit", "continuous", "base", "bead") + link("ghost", "") +
       joint("loose", "floating", "base", "ghost"));
  for (const char* name : {"'idle': line 6: it moves no mass", "'spit'", "'loose'"}) {
    EXPECT_TRUE(mentions(warnings, {name}));
  }
  EXPECT_FALSE(mentions(warnings, {"'loaded'"}) || mentions(warnings, {"'led'"}));
  Simulation simulation = start({{"loaded", {{"control", "force"}, {"target", 2}}}});
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "led", "JointPosition"), 1, 1e-6);
}

TEST_F(Urdf, DoubtfulInertiaIsLoadedAsItIsWithAWarning) {
  const std::string aboutY = R"(<axis xyz="0 1 0"/>)";
  read(link("odd", inertial(1, {1, 5, 1}, R"(xyz="1 0 0")")) +
       link("disc", inertial(1, {1, 2, 1})) +
       link("point", R"(<inertial><origin xyz="2 0 0"/><mass value="3"/></inertial>)") +
       joint("a", "continuous", "base", "odd", aboutY) + joint("b", "continuous", "base", "disc") +
       joint("c", "continuous", "base", "point", aboutY));
  EXPECT_TRUE(mentions(warnings, {"'odd': line 3", "triangle", "'point': line 5", "no inertia"}));
  EXPECT_FALSE(mentions(warnings, {"disc"}));
  Simulation simulation = start();
  EXPECT_NEAR(valueOf(simulation, "a", "JointAcceleration"), g / 6, 1e-9);
  EXPECT_NEAR(valueOf(simulation, "c", "JointAcceleration"), g / 2, 1e-9);
}

TEST_F(Urdf, ANegativePrincipalMomentIsTakenAsZero) {
  // The moments are -0.2 and 1.2 along the diagonals of the xy plane.
  read(link("rod", R"(<inertial><mass value="1"/><inertia ixx="0.5" iyy="0.5" izz="1" )"
                   R"(ixy="-0.7" ixz="0" iyz="0"/></inertial>)") +
       joint("j", "continuous", "base", "rod"));
  EXPECT_TRUE(mentions(warnings, {"'rod'", "taken as 0"}));
  Simulation simulation = start({{"j", {{"control", "force"}, {"target", 1}}}});
  EXPECT_NEAR(valueOf(simulation, "j", "JointAcceleration"), 1 / 0.6, 1e-9);
}

TEST_F(Urdf, MimicsResolveInAnyOrderAndWorkBothWays) {
  const std::string parts = wheel("c", R"(<mimic joint="b" multiplier="-0.5" offset="0.2"/>)") +
                            wheel("b", R"(<mimic joint="a" multiplier="2" offset="0.1"/>)") +
                            wheel("d", R"(<mimic joint="a" multiplier="0" offset="7"/>)") +
                            wheel("a");
  read(parts);
  Simulation posed = start({{"a", {{"coordinate", 0.4}}}});
  EXPECT_EQ(linesOf(posed.takeMessages()), "");
  EXPECT_NEAR(valueOf(posed, "b", "JointPosition"), 0.9, 1e-9);
  EXPECT_NEAR(valueOf(posed, "c", "JointPosition"), -0.4 + 0.15, 1e-9);
  EXPECT_NEAR(valueOf(posed, "d", "JointPosition"), 7, 1e-9);

  // The inertia that a meets is 1 + 2² + 1².
  Simulation pushed = start({{"c", {{"control", "force"}, {"target", 3}}}});
  EXPECT_NEAR(valueOf(pushed, "a", "JointPosition"), 0, 1e-12);
  EXPECT_NEAR(valueOf(pushed, "a", "JointAcceleration"), -3.0 / 6, 1e-9);

  read(parts, {.keepsMimics = false});
  EXPECT_EQ(start().diagnosis()->mobility.degreesOfFreedom, 4);
}

TEST_F(Urdf, AMimicWinsOverItsOwnLimits) {
  const std::string limit = R"(<limit lower="0" upper="1" effort="9" velocity="9"/>)";
  read(wheel("a", limit, "revolute") + wheel("same", limit + R"(<mimic joint="a"/>)", "revolute") +
       wheel("opposed", limit + R"(<mimic joint="a" multiplier="-1"/>)", "revolute"));
  EXPECT_TRUE(mentions(warnings, {"'opposed': line 8", "mimic wins"}));
  EXPECT_FALSE(mentions(warnings, {"'same'"}));
  Simulation simulation = start({{"a", {{"control", "force"}, {"target", 9}}}});
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "opposed", "JointPosition"), -1, 1e-8);
}

TEST_F(Urdf, JointsAndLinksHaveSeparateNames) {
  read(link("arm") + joint("arm", "continuous", "base", "arm") + link("arm frame") +
       joint("ground", "fixed", "arm", "arm frame") +
       R"(<transmission name="t"><joint name="arm"/></transmission><gazebo/><gazebo/>)");
  EXPECT_EQ(model.at("arm").type->name, "JointRevolute");
  EXPECT_EQ(model.at("arm_link").type->name, "RigidBody");
  EXPECT_EQ(model.at("arm frame").type->name, "RigidBody");
  EXPECT_EQ(model.at("ground").type->name, "JointFixed");
  EXPECT_EQ(model.at("arm frame 2").scriptData, R"({"name":"arm"})");
  EXPECT_TRUE(mentions(warnings, {"<transmission> (line 7)", "<gazebo> (2 times from line 7)"}));
  EXPECT_EQ(writeModel(readModel(writeModel(model))), writeModel(model));
}

TEST_F(Urdf, NumbersAreReadAsPeopleWriteThem) {
  read(wheel("j", "<origin xyz=\" .5\t1.\n +2661.9E-6 \" ryp=\"0 0 1\"/>"));
  EXPECT_TRUE(isNear(item("j wheel node").vector("referencePosition"), {0.5, 1, 2661.9e-6}, 0));
  EXPECT_TRUE(mentions(warnings, {"'ryp' of <origin>"}));
  for (const char* numbers : {"0 0 1m", "0 0 1,5", "0 0", "0 0 0 0", "0 0 nan", "0 0 inf", ""}) {
    EXPECT_TRUE(isRefused(wheel("j", fmt::format(R"(<origin xyz="{}"/>)", numbers)),
                          {"'j': line 4: xyz of <origin>", numbers}));
  }
}

TEST_F(Urdf, FaultsAreRefusedWithTheirLines) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {wheel("j", R"(<axis xyz="0 0 0"/>)"), {"'j': line 4", "axis is zero"}},
      {wheel("j", "", "revolut"), {"line 4", "Did you mean 'revolute'"}},
      {wheel("j", R"(<limit lower="1" upper="-1"/>)", "revolute"), {"line 4", "Swap"}},
      {link("a") + joint("j", "fixed", "bsae", "a"), {"line 4", "'bsae'", "'base'"}},
      {link("base"), {"line 3", "line 2"}},
      {link("stray"), {"'stray': line 3", "one root"}},
      {wheel("j") + joint("k", "fixed", "base", "j wheel"), {"'k': line 5", "one parent"}},
      {link("a") + link("b") + joint("j", "fixed", "a", "b") + joint("k", "fixed", "b", "a"),
       {"line 5", "cycle of 'j' and 'k'"}},
      {wheel("a", R"(<mimic joint="b"/>)") + wheel("b", R"(<mimic joint="a"/>)"),
       {"line 4", "cycle of 'a' and 'b'"}},
      {wheel("a", R"(<mimic joint="nobody"/>)"), {"line 4", "'nobody'"}},
      {link("a", inertial(-1, {1, 1, 1})) + link("b", inertial(1, {1, 1, -1})) + "<link/>",
       {"'a': line 3", "'b': line 4", "line 5: <link> has no 'name'"}}};
  for (const auto& [parts, words] : cases) {
    EXPECT_TRUE(isRefused(parts, words));
  }
}

TEST_F(Urdf, AValueBetweenTagsIsNotTakenForTheDefault) {
  EXPECT_TRUE(
      isRefused(wheel("j", "<axis>0 1 0</axis>"), {"'j': line 4", "'0 1 0'", "<axis xyz="}));
  EXPECT_TRUE(isRefused(wheel("j", "<origin><rpy>0 1 0</rpy></origin>"), {"<origin rpy="}));
  read(wheel("j", "<origin xyz=\"1 1e-999 0\"> <!-- 2 --> </origin>"));
  EXPECT_TRUE(isNear(item("j wheel node").vector("referencePosition"), {1, 0, 0}, 0));
}

TEST_F(Urdf, AFaultyVisualOrColourOnlyWarns) {
  read(wheel("j"), {},
       R"(<visual><geometry><box size="1 1"/></geometry></visual><visual><geometry>)"
       R"(<sphere radius="2"/></geometry><material><color rgba="red"/></material></visual>)");
  EXPECT_TRUE(mentions(warnings, {"'base': line 2", "3 numbers. The visual is left out", "'red'",
                                  "The colour is left out"}));
  EXPECT_EQ(item("base sphere").number("radius"), 2);
}

TEST_F(Urdf, MimicsHaveALimit) {
  std::string parts = wheel("leader");
  for (int index = 0; index <= 200; ++index) {
    parts += wheel(fmt::format("j{}", index), R"(<mimic joint="leader"/>)");
  }
  EXPECT_TRUE(isRefused(parts, {"'j200'", "limit of 200 mimics"}));
  EXPECT_NO_THROW(read(parts, {.keepsMimics = false}));
}

TEST_F(Urdf, XacroIsRefusedOnlyIfItIsUnexpanded) {
  EXPECT_TRUE(isRefused(R"(<xacro:include filename="a"/>)", {"line 3", "xacro robot.urdf >"}));
  path = folder / "arm.urdf.xacro";
  EXPECT_TRUE(isRefused(wheel("j", R"(<origin xyz="0 0 ${h}"/>)"),
                        {"line 4", "'xacro arm.urdf.xacro > arm.urdf'"}));
  writeFile(path, R"(<robot xmlns:xacro="x"><!-- <xacro:a b="${c}"/> --><link name="a"/></robot>)");
  EXPECT_EQ(openModel(path).report.size(), 1);
}

TEST_F(Urdf, VisualsHaveTheirShapesAndColours) {
  const auto visual = [](const std::string& geometry, const std::string& more) {
    return "<visual><geometry>" + geometry + "</geometry>" + more + "</visual>";
  };
  read(R"(<material name="red"><color rgba="1 0 0 1"/></material>)", {},
       visual(R"(<box size="1 2 3"/>)", R"(<origin xyz="0 0 -1"/><material name="red"/>)") +
           visual(R"(<cylinder radius="0.1" length="2"/>)", R"(<material name="later"/>)") +
           visual(R"(<capsule radius="0.2" length="1"/>)",
                  R"(<material name="later"><color rgba="0 0 1 0.5"/></material>)") +
           visual(R"(<sphere radius="0.3"/>)", R"(<material name="unknown"/>)") +
           visual(R"(<sphere radius="0"/>)", "") +
           visual(R"(<mesh filename="package://absent/a.stl"/>)", ""));
  EXPECT_TRUE(mentions(warnings, {"'unknown'", "size of 0", "package://absent/a.stl"}));
  const SystemPointer system = compile(model);
  std::map<Solid::Kind, Solid> solids;
  for (const Solid& solid : system->appearance.solids) {
    EXPECT_TRUE(solids.emplace(solid.kind, solid).second);
  }
  ASSERT_EQ(solids.size(), 4);
  EXPECT_TRUE(isNear(solids[Solid::Kind::Box].size, {1, 2, 3}, 0));
  EXPECT_EQ(solids[Solid::Kind::Box].color, (Color{1, 0, 0, 1}));
  EXPECT_TRUE(isNear(solids[Solid::Kind::Cylinder].size, {0.2, 0.2, 2}, 0));
  EXPECT_TRUE(solids[Solid::Kind::Cylinder].anchor.X_NA.rotation.isIdentity());
  EXPECT_EQ(solids[Solid::Kind::Cylinder].color, (Color{0, 0, 1, 0.5}));
  EXPECT_EQ(system->settings.view.upAxis, 2);
  EXPECT_EQ(model.settings(SettingsGroup::View).at("grid.height"), Value(-2.5));
}

TEST_F(Urdf, AMeshIsScaledAndPlacedAndALostOneIsSketched) {
  writeFile(folder / "wedge.obj",
            "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\n");
  writeFile(folder / "broken.stl", "solid\nfacet normal what");
  const auto visual = [](const std::string& attributes) {
    return fmt::format(R"(<visual><origin xyz="0 0 -1"/><geometry><mesh {}/></geometry></visual>)",
                       attributes);
  };
  read(link("arm", visual(R"(filename="broken.stl")") + inertial(1, {1, 1, 1}, R"(xyz="1 0 0")")) +
           joint("j", "continuous", "base", "arm"),
       {},
       visual(R"(filename="wedge.obj" scale="2")") +
           visual(R"(filename="wedge.obj" scale="1 1 -3")"));
  EXPECT_TRUE(mentions(warnings, {"'arm': line 3: its mesh 'broken.stl' cannot be read"}));
  EXPECT_EQ(item("arm sketch").number("length"), 2);
  EXPECT_EQ(item("base mesh").text("file"), folder / "wedge.obj");
  const SystemPointer system = compile(model);
  EXPECT_EQ(linesOf(system->warnings), "");
  ASSERT_EQ(system->appearance.surfaces.size(), 2);
  EXPECT_TRUE(isNear(system->appearance.surfaces[0].bounds.max(), {2, 2, 2}, 0));
  EXPECT_TRUE(isNear(system->appearance.surfaces[1].bounds.min(), {0, 0, -3}, 0));
  EXPECT_EQ(model.settings(SettingsGroup::View).at("grid.height"), Value(-4));
}

TEST_F(Urdf, MeshesAreFoundWhereRosWouldFindThem) {
  const auto place = [&](const std::string& name) {
    fs::create_directories((folder / name).parent_path());
    writeFile(folder / name, "");
    return folder / name;
  };
  const fs::path robot = place("work/arm/urdf/arm.urdf");
  const fs::path own = place("work/arm/meshes/a b.stl");
  const fs::path given = place("chosen/meshes/a b.stl");
  setenv("ROS_PACKAGE_PATH", ("/absent:" + (folder / "ros").string()).c_str(), 1);
  setenv("AMENT_PREFIX_PATH", (folder / "ament").c_str(), 1);
  urdf::MeshSearch search(robot, {});
  for (const auto& [name, file] :
       std::map<std::string, fs::path>{{"package://arm/meshes/a b.stl", own},
                                       {"package://arm\\meshes\\a%20b.stl", own},
                                       {"..\\meshes\\a b.stl", own},
                                       {"file://" + own.string(), own},
                                       {"file://$(find arm)/meshes/a b.stl", own},
                                       {"package:///arm/meshes/a b.stl", own},
                                       {"package://beside/b.stl", place("work/beside/b.stl")},
                                       {"package://hand/c.stl", place("ros/repository/hand/c.stl")},
                                       {"package://leg/d.stl", place("ament/share/leg/d.stl")},
                                       {"package://arm/meshes", {}},
                                       {"package://arm/meshes/absent.stl", {}}}) {
    EXPECT_EQ(search.find(name).file, file) << name;
    EXPECT_FALSE(search.find(name).isGuess) << name;
  }
  unsetenv("ROS_PACKAGE_PATH");
  unsetenv("AMENT_PREFIX_PATH");
  for (const char* name : {"package://renamed/meshes/a b.stl", "package://arm/Meshes/A B.STL"}) {
    EXPECT_EQ(search.find(name).file, own) << name;
    EXPECT_TRUE(search.find(name).isGuess) << name;
  }
  for (const char* package : {"arm", ""}) {
    urdf::MeshSearch guided(robot, {{package, folder / "chosen"}});
    EXPECT_EQ(guided.find("package://arm/meshes/a b.stl").file, given);
  }
}

TEST_F(Urdf, AllJointsAreHeldOrDrivenAtOnceAndMimicsFollow) {
  const std::string up = R"(<axis xyz="0 0 1"/><limit lower="-9" upper="9" effort="50"/>)";
  read(wheel("follower", up + R"(<mimic joint="lift" multiplier="0.5"/>)", "prismatic") +
       wheel("lift", up, "prismatic"));
  Simulation falling = start();
  advanceTo(falling, 0.5);
  const double height = -1.5 * g / 1.25 * 0.25 / 2;
  for (const Holding holding : {Holding::Rigidly, Holding::ByMotors}) {
    ModelEdit edit(model);
    EXPECT_EQ(holdAllJoints(edit, falling.system(), falling.state(), holding), 1);
    Simulation held(compile(edit.result()));
    advanceTo(held, 0.5);
    EXPECT_EQ(linesOf(held.takeMessages()), "");
    EXPECT_NEAR(valueOf(held, "follower", "JointPosition"), height / 2, 1e-6);
    EXPECT_NEAR(valueOf(held, "lift", "JointEffort"), 1.5 * g, 1e-8);

    EXPECT_EQ(freeAllJoints(edit, held.system()), 2);
    Simulation freed(compile(edit.result()));
    EXPECT_NEAR(valueOf(freed, "lift", "JointAcceleration"), -1.5 * g / 1.25, 1e-8);
  }
}

TEST(AllJoints, OneJointHoldsAFourBar) {
  JointBench bench;
  bench.fourBar({0, 1, 0}, {3, 2, 0}, {4, 0, 0}, {0, -g, 0});
  const SystemPointer system = bench.compiled();
  EXPECT_EQ(holdAllJoints(bench, *system, system->start, Holding::Rigidly), 1);
  Simulation held(bench.compiled());
  advanceTo(held, 0.1);
  EXPECT_EQ(held.diagnosis()->mobility.degreesOfFreedom, 0);
  EXPECT_NEAR(valueOf(held, "D", "JointPosition"), 0, 1e-9);
}

/// Public robots, with values that Pinocchio computed. They are not part of the project.
class PublicRobot : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    const fs::path folder = sourcePath("../shared/files/urdf");
    if (!fs::is_directory(folder)) {
      GTEST_SKIP() << "The public robots are not in " << folder;
    }
    expected = nlohmann::json::parse(textOf(folder / fmt::format("{}.json", GetParam())));
    path = folder / expected["file"].get<std::string>();
  }

  nlohmann::json expected;
  fs::path path;
};

TEST_P(PublicRobot, MatchesItsCheckValues) {
  const Model model = openModel(path, {.keepsMimics = false}).model;
  double mass = 0;
  for (const Item* body : model.items(Category::Body)) {
    mass += body->type->has(Feature::Mass) ? ResolvedItem(*body, {}).number("mass") : 0;
  }
  EXPECT_NEAR(mass, expected["total_mass"].get<double>(), 1e-10 * mass);

  std::map<std::string, Assignments> pose;
  for (const auto& [name, coordinate] : expected["q"].get<std::map<std::string, double>>()) {
    pose[name] = {{"mode", "passive"}, {"coordinate", coordinate}};
  }
  const Model posed = with(model, pose);
  Simulation held(compile(posed));
  const std::string leaf = expected["leaf_link"].get<std::string>() + " frame";
  const Vec3 p_WL = vectorOf(held, leaf, "Position");
  const Mat3 R_WL = rotationFromAngles(vectorOf(held, leaf, "Rotation"));
  for (int row = 0; row < 3; ++row) {
    EXPECT_NEAR(p_WL[row], expected["leaf_world_position"][row].get<double>(), 1e-10);
    const auto entries = expected["leaf_world_rotation"][row].get<std::vector<double>>();
    EXPECT_TRUE(isNear(R_WL.row(row), Vec3(entries.data()), 1e-10));
  }
  for (const auto& [name, values] : pose) {
    const auto torque = expected["gravity_torque"][name].get<double>();
    EXPECT_NEAR(valueOf(held, name, "JointEffort"), torque, 1e-9 * (mass + std::abs(torque)))
        << name;

    // With the others held, a unit acceleration takes the diagonal entry more than the pose does.
    const Scalar motion = fmt::format("{} + t^2/2", expected["q"][name].get<double>());
    Simulation driven(compile(
        with(posed, {{name, {{"mode", "dynamic"}, {"control", "motion"}, {"target", {motion}}}}})));
    const auto inertia = expected["mass_matrix_diagonal"][name].get<double>();
    EXPECT_NEAR(valueOf(driven, name, "JointEffort") - valueOf(held, name, "JointEffort"), inertia,
                1e-8 * inertia)
        << name;
  }
}

TEST_P(PublicRobot, FallsForASecondAndKeepsItsEnergyBalance) {
  for (const bool isFloating : {false, true}) {
    Simulation simulation(compile(openModel(path, {.isFloating = isFloating}).model));
    advanceTo(simulation, 1);
    const double scale = expected["total_mass"].get<double>() * g * simulation.system().length;
    EXPECT_LT(std::abs(simulation.readout().totals.energyError), 1e-3 * scale);
  }
}

INSTANTIATE_TEST_SUITE_P(Urdf, PublicRobot,
                         testing::Values("cartpole", "double_pendulum_continuous", "finger_edu",
                                         "panda", "robotiq_2f85", "solo12", "ur5"),
                         [](const auto& info) { return std::string(info.param); });

}  // namespace
}  // namespace pivotry::test
