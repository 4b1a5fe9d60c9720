#include <cmath>

#include "deck_bench.h"
#include "engine/subroutines/loader.h"

namespace pivotry::test {
namespace {

const std::string millimetreUnits =
    R"(<Param_Unit force_unit="NEWTON" mass_unit="Kilogram" length_unit="MILLIMETER" time_unit="second"/>)";

// A ground, and a body of 2 kg and 0.5 kg m², with their markers 1 and 2 at the origin.
const std::string bodies = R"(
<Body_Rigid id="1" isground="TRUE"/><Reference_Marker id="1" body_id="1" body_type="RigidBody"/>
<Body_Rigid id="2" cg_id="2" mass="2" inertia_xx="5e5" inertia_yy="5e5" inertia_zz="5e5"/>
<Reference_Marker id="2" body_id="2"/>
)";

std::string joint(const std::string& type) {
  return fmt::format(R"(<Constraint_Joint id="1" type="{}" i_marker_id="2" j_marker_id="1"/>)",
                     type);
}

class MotionSolve : public DeckBench {
 protected:
  // The elements begin on line 5.
  void open(const std::string& elements, const std::string& commands = {},
            const std::string& units = millimetreUnits) {
    openXml("<MultiBodySystem><Model>" + units + bodies + elements + "</Model>\n<Command>" +
            commands + "</Command></MultiBodySystem>");
  }
};

TEST_F(MotionSolve, NamesAreInAnyCaseAndLabelsAreMadeUnique) {
  open(R"xml(<REFERENCE_MARKER ID="30" Label="arm" BODY_ID="3" POS_X=" 100. "/>
<reference_marker id="31" label="arm" body_id="3" pos_x="100"/>
<body_rigid id="03" label="arm" cg_id="30" mass="1" IsGround="false" colour="red"/>
<Constraint_Joint id="7" type="fixed" i_marker_id="31" j_marker_id="0"/>)xml");
  EXPECT_EQ(typeOf("arm"), "RigidBody");
  EXPECT_EQ(typeOf("JOINT/7"), "JointFixed");
  EXPECT_EQ(typeOf("arm (MARKER/31)"), "MarkerBodyRigid");
  EXPECT_EQ(typeOf("PART/1"), "Ground");
  EXPECT_TRUE(mentions(report, {"line 7", "colour of Body_Rigid is ignored"}));
}

TEST_F(MotionSolve, MarkersAreGlobalAndTheirAxesAreColumns) {
  open(R"xml(<Body_Rigid id="3" cg_id="30" lprf_id="31" mass="1" inertia_xx="2e6" inertia_yy="3e6"
  inertia_zz="4e6" inertia_xy="1e5"/>
<Reference_Marker id="30" body_id="3" pos_x="1000" pos_y="2000" pos_z="3000" a10="1" a02="1"/>
<Reference_Marker id="31" body_id="3" pos_x="1000" a00="0.0001" a10="0.9999" a20="0"
  a01="0" a11="0" a21="1" a02="1" a12="0" a22="0"/>
<Post_Request id="1" type="MARKER_DISPLACEMENT" i_marker_id="30" ref_marker_id="31"/>)xml");
  EXPECT_TRUE(isNear(positionAt(0, "MARKER/30"), {1, 2, 3}, 1e-12));
  EXPECT_TRUE(isNear(sensorAt(0, "REQUEST/1"), {2, 3, 1}, 1e-12));
  EXPECT_EQ(model.at("PART/3").values.at("centerOfMass"), Value({2, 3, 0}));
  EXPECT_EQ(model.at("PART/3").values.at("inertiaProducts"), Value({-0.1, 0, 0}));
  EXPECT_TRUE(mentions(report, {"LPRF", "products of inertia"}));
}

TEST_F(MotionSolve, AFactorOnMassesStandsForUnits) {
  const std::string push =
      R"xml(<Force_Vector_OneBody id="1" marker_id="2" type="ForceOnly" fx_expression="4"/>
<Post_Request id="1" type="EXPRESSION" expr1="NULL" expr2="DX(2)"/>)xml";
  for (const double k : {1.0, 1e-3, 0.25, 0.00259}) {
    open(push, "", fmt::format(R"(<Param_Unit mass_mult_factor="{}"/>)", k));
    EXPECT_NEAR(sensorAt(1, "REQUEST/1").x() * k, 1, 1e-9) << k;
    EXPECT_TRUE(mentions(report, {"names no units"}));
  }
}

TEST_F(MotionSolve, OnlyFlaggedVelocitiesAreExact) {
  const std::string arm = R"xml(<Reference_Marker id="30" body_id="3" pos_x="1000"/>
<Reference_Marker id="31" body_id="3"/>
<Constraint_Joint id="1" type="REVOLUTE" i_marker_id="31" j_marker_id="1"/>
<Body_Rigid id="3" cg_id="30" mass="1" inertia_xx="1e6" inertia_yy="1e6" inertia_zz="1e6" )xml";
  const auto speed = [&](const std::string& rest) {
    open(arm + rest);
    return outputAt(0, "JOINT/1", "JointVelocity").x();
  };
  EXPECT_NEAR(speed(R"(w_ic_z="4" w_ic_z_flag="FALSE"/>)"), 2, 1e-9);
  EXPECT_NEAR(speed(R"(w_ic_z="4" w_ic_flag="TRUE"/>)"), 4, 1e-9);
  EXPECT_NEAR(speed(R"(v_ic_x="3000" v_ic_x_flag="TRUE" vm_id="4"/>
<Reference_Marker id="4" body_id="1" a10="1" a22="1"/>)"),
              3, 1e-9);
  EXPECT_NEAR(speed(R"(/><JointInitialVel_Rev joint_id="1" iv="5"/>)"), 5, 1e-9);
}

TEST_F(MotionSolve, MotionsAndGravityFollowTheirExpressions) {
  open(joint("REVOLUTE") + R"xml(<Motion_Joint id="1" joint_id="1" joint_type="R" val_type="A"
  ic_disp="72D" ic_vel="1" type="EXPRESSION" expr="6*TIME" usrsub_dll_name="NULL"/>)xml");
  EXPECT_NEAR(coordinateAt(2, "JOINT/1"), 0.4 * pi + 2 + 8, 1e-7);
  open(joint("FREE") + R"xml(<Force_Gravity igrav="2000" grav_z="-6000*TIME"/>)xml");
  EXPECT_TRUE(isNear(positionAt(1, "MARKER/2"), {1, 0, -1}, 1e-8));
  open(R"xml(<Motion_Marker id="1" i_marker_id="2" j_marker_id="1" direction="Y" type="SPLINE"
  spline_id="4"/><Reference_Spline id="4" num_xy_pair="4" linear_extrap="TRUE">
  0 0  1 100
  2 400  3 900</Reference_Spline>
<Constraint_General id="1" expr="DX(2) - VARVAL(5)"/>
<Reference_Variable id="5" type="EXPRESSION" expr="2*DY(2,1)"/>)xml");
  EXPECT_TRUE(isNear(positionAt(1.5, "MARKER/2"), {0.45, 0.225, 0}, 1e-8));
}

TEST_F(MotionSolve, ForcesAndTheirRequests) {
  // Each gives x = 0.25 (1 - cos 2t).
  const std::vector<std::pair<std::string, std::string>> forces = {
      {"SPRINGDAMPER", R"xml(<Force_SpringDamper id="1" i_marker_id="2" j_marker_id="3"
  type="TRANSLATIONAL" stiffness="0.008" length="1000" preload="2"/>)xml"},
      {"SFORCE", R"xml(<Force_Scalar_TwoBody id="1" i_marker_id="2" j_marker_id="3" type="Force"
  val="0" val_expression="2*COS(2*TIME)"/>)xml"},
      {"GFORCE", R"xml(<Force_Vector_TwoBody id="1" i_marker_id="2" j_floating_marker_id="3"
  ref_marker_id="0" type="ForceAndTorque" fx_expression="2 - 0.008*DX(2)" tz_expression="0"/>)xml"},
      {"BUSHING", R"xml(<Force_Bushing id="1" i_marker_id="2" j_marker_id="3" kx="0.008"
  preload_x="10"/>)xml"}};
  for (const auto& [kind, force] : forces) {
    open(force + fmt::format(R"xml(<Reference_Marker id="3" body_id="1" pos_x="-1000"/>
<Post_Request id="1" type="MARKER_FORCE" i_marker_id="2" j_marker_id="3"/>
<Post_Request id="2" label="on J" type="ELEMENTAL_FORCE" elem_type="{}" elem_id="1" jflag="1"/>)xml",
                             kind));
    EXPECT_NEAR(positionAt(1, "MARKER/2").x(), 0.25 * (1 - std::cos(2)), 1e-7) << kind;
    EXPECT_TRUE(isNear(sensorAt(1, "REQUEST/1"), {2 * std::cos(2), 0, 0}, 1e-6)) << kind;
    EXPECT_TRUE(isNear(sensorAt(1, "on J"), {-2 * std::cos(2), 0, 0}, 1e-6)) << kind;
  }
  open(joint("REVOLUTE") + R"xml(<Force_SpringDamper id="1" i_marker_id="2" j_marker_id="1"
  type="ROTATIONAL" stiffness="2000" length="90D"/>
<Force_Scalar_TwoBody id="1" i_marker_id="2" j_marker_id="1" type="Torque" val="2000"/>)xml");
  EXPECT_NEAR(coordinateAt(1, "JOINT/1"), (pi / 2 + 1) * (1 - std::cos(2)), 1e-6);
}

TEST_F(MotionSolve, CommandsContinueEachOther) {
  open(R"xml(<Force_Vector_OneBody id="1" marker_id="2" type="ForceOnly" fx_expression="99"/>)xml",
       R"xml(<Force_Vector_OneBody id="1" fx_expression="12*(TIME - 10)"/>
<Simulate analysis_type="Assembly"/>
<Simulate analysis_type="Transient" start_time="10" end_time="11" num_steps="20"/>
<Force_Gravity grav_z="-2000"/><Deactivate element_type="VFORCE" element_id="1"/>
<Simulate analysis_type="Transient" duration="1" print_interval="0.1"/>
<Simulate analysis_type="Linear"/><Stop/><Simulate end_time="50"/>)xml");
  EXPECT_EQ(setting("timeIntegration.endTime"), 2);
  EXPECT_EQ(setting("solutionSettings.sensorsWritePeriod"), 0.05);
  EXPECT_TRUE(isNear(positionAt(2, "MARKER/2"), {4, 0, -1}, 1e-9));
  EXPECT_TRUE(mentions(report, {"starts at the time 10", "linear analysis", "follows Stop"}));
}

TEST_F(MotionSolve, AHeaderAboutTheModelIsSkipped) {
  openXml("<MultiBodySystem><ModelInfo date='today'/><Model>" + bodies +
          "</Model></MultiBodySystem>");
  EXPECT_TRUE(mentions(report, {"ModelInfo is not read"}));
}

TEST_F(MotionSolve, AMistypedAttributeIsAnError) {
  EXPECT_TRUE(refuses([&] { open(R"(<Force_Gravity id="1" gravz="-9810"/>)"); },
                      {"line 5", "gravz", "grav_z"}));
  EXPECT_TRUE(refuses(
      [&] { open(R"(<Force_SpringDamper id="1" i_marker_id="2" j_marker_id="1" stifness="2"/>)"); },
      {"stifness", "stiffness"}));
}

TEST_F(MotionSolve, GraphicsBecomeShapes) {
  open(R"xml(<Post_Graphic id="1" type="BoxDefinedFromCenter" center_marker_id="2" length_x="100"
  length_y="200" length_z="300" color="255:0:51"/>
<Post_Graphic id="2" type="Sphere" center_marker_id="1" radius="50"/>
<Post_Graphic id="3" type="Parasolid" file_name="a.x_t"/><ResOutput angle_type="YPR"/>)xml");
  EXPECT_EQ(model.at("GRAPHICS/1").values.at("size"), Value({0.1, 0.2, 0.3}));
  EXPECT_EQ(model.at("GRAPHICS/1").values.at("color"), Value({1, 0, 0.2, 1}));
  EXPECT_EQ(textOf("GRAPHICS/2", "radius"), "0.05");
  EXPECT_TRUE(mentions(report, {"GRAPHICS/3': line 8", "'Parasolid'", "ResOutput is not read"}));
}

TEST_F(MotionSolve, RefusesWhatWouldChangeTheMotionAllAtOnce) {
  const std::string faults = R"xml(<Force_Contact id="1"/>
<Body_Flexible id="3" label="blade"/><Reference_Marker id="30" body_id="3"/>
<Motion_Joint id="1" joint_id="1" type="USERSUB" usrsub_param_string="USER(1)"/>
<Force_Vector_OneBody id="2" marker_id="2" type="TorqueOnly" usrsub_param_string="USER()"/>
<Constraint_UserConstr id="4" usrsub_param_string="USER(1)"/>
<Constraint_Joint id="5" type="HINGE" i_marker_id="2" j_marker_id="1"/>
<Force_SpringDamper id="6" i_marker_id="2" j_marker_id="1" stiffness="1,5"/>
<Force_SpringDamper id="7" i_marker_id="2" j_marker_id="1" stiffness_spline_id="3"/>
<Force_Bushing id="8" i_marker_id="2" j_marker_id="1"/>)xml";
  const std::string commands = R"(<Simulate end_time="1"/><Force_Bushing id="8" kx="5"/>
<Simulate end_time="2"/>)";
  EXPECT_TRUE(refuses([&] { open(faults, commands); },
                      {"Force_Contact/1': line 5", "blade (PART/3)': line 6", "MOTION/1': line 7",
                       "MOTSUB", "VTORQUE/2': line 8", "VTOSUB", "line 9", "names no joints",
                       "JOINT/5': line 10", "'HINGE'", "line 11", "point for decimals", "line 12",
                       "stiffness_spline_id", "BUSHING/8': line 14", "changes kx"}));
  try {
    open(faults);
  } catch (const InputError& error) {
    EXPECT_EQ(error.diagnostics().size(), 8U) << error.what();  // The blade's marker has none.
  }
}

// A wheel of 0.5 kg m² is turned by 2 N m, and moves a slide of 3 kg on a cylindrical joint.
class DeckCouplers : public DeckBench {
 protected:
  // `metre` and `second` are those in the deck's units.
  void openInAdams(double metre, const std::string& coupler, double second = 1) {
    openAdams(fmt::format(R"(wheel and slide
UNITS/FORCE=NEWTON, MASS=KILOGRAM, LENGTH={0}, TIME={1}
PART/1, GROUND
MARKER/1
PART/2, MASS=2, CM=2, IP={2},{2},{2}
MARKER/2
PART/3, MASS=3, CM=3, IP={2},{2},{2}
MARKER/3
JOINT/12, CYLINDRICAL, I=3, J=1
JOINT/11, REVOLUTE, I=2, J=1
VTORQUE/1, I=2, TZ={3}
COUPLER/7, JOINTS=11,12, TYPE=R:T, {4}
)",
                          metre == 1 ? "METER" : "MILLIMETER",
                          second == 1 ? "SECOND" : "MILLISECOND", 0.5 * metre * metre, 2 * metre,
                          coupler));
  }

  void openInXml(double metre, const std::string& attributes, const std::string& commands = {},
                 const std::string& tag = "Constraint_Coupler") {
    openXml(fmt::format(R"(<MultiBodySystem><Model>
<Param_Unit force_unit="Newton" mass_unit="Kilogram" length_unit="{0}" time_unit="Second"/>
<Body_Rigid id="1" isground="TRUE"/><Reference_Marker id="1" body_id="1"/>
<Body_Rigid id="2" cg_id="2" mass="2" inertia_xx="{1}" inertia_yy="{1}" inertia_zz="{1}"/>
<Body_Rigid id="3" cg_id="3" mass="3" inertia_xx="{1}" inertia_yy="{1}" inertia_zz="{1}"/>
<Reference_Marker id="2" body_id="2"/><Reference_Marker id="3" body_id="3"/>
<Constraint_Joint id="11" type="REVOLUTE" i_marker_id="2" j_marker_id="1"/>
<Constraint_Joint id="12" type="CYLINDRICAL" i_marker_id="3" j_marker_id="1"/>
<Force_Vector_OneBody id="1" marker_id="2" type="TorqueOnly" tz_expression="{2}"/>
<{3} id="7" joint1_id="11" joint2_id="12" freedom_1="R" freedom_2="T" {4}/>
</Model><Command>{5}</Command></MultiBodySystem>)",
                        metre == 1 ? "Meter" : "Millimeter", 0.5 * metre * metre, 2 * metre, tag,
                        attributes, commands));
  }

  // With z = 0.5 θ + 0.2 sin θ, the work 2 θ is the kinetic energy. Gives θ.
  double expectCamMotion() const {
    const double angle = coordinateAt(1, "JOINT/11");
    const double slope = 0.5 + 0.2 * std::cos(angle);
    EXPECT_NEAR(positionAt(1, "MARKER/3").z(), 0.5 * angle + 0.2 * std::sin(angle), 1e-9);
    EXPECT_NEAR(outputAt(1, "JOINT/11", "JointVelocity").x(),
                std::sqrt(4 * angle / (0.5 + 3 * slope * slope)), 1e-6);
    EXPECT_GT(angle, 0.5);
    return angle;
  }
};

TEST_F(DeckCouplers, ScalesAreInTheDecksUnits) {
  // z = 0.5 θ, so the inertia is 1.25.
  openInAdams(1000, "SCALES=-500, 1");
  EXPECT_NEAR(positionAt(1, "MARKER/3").z(), 0.4, 1e-8);
  openInAdams(1000, "SCALES=-0.002");
  EXPECT_NEAR(positionAt(1, "MARKER/3").z(), 0.4, 1e-8);
  openInXml(1000, R"(coefficients="500 -1" usrsub_dll_name="NULL")",
            R"(<Simulate end_time="1"/><Deactivate element_type="COUPLER" element_id="7"/>
<Simulate end_time="2"/>)");
  EXPECT_NEAR(coordinateAt(2, "JOINT/11"), 0.8 + 1.6 + 2, 1e-7);
}

TEST_F(DeckCouplers, SubroutineInMillimetresMovesAsItsTwinInSi) {
  folder.build(
      "cam.c",
      "#include <math.h>\n" +
          routineInC("COUSUB",
                     "*out = *id != 7 ? NAN : disp[1] - par[0]*disp[0] - par[1]*sin(disp[0]);") +
          routineInC("COUXX", "out[0] = -par[0] - par[1]*cos(disp[0]); out[1] = 1;"));
  openInXml(1, R"x(usrsub_param_string="USER(0.5, .2)" usrsub_dll_name="cam")x");
  EXPECT_EQ(untrustedSubroutines(model).size(), 1U);
  const double angle = expectCamMotion();

  openInXml(1000, R"x(usrsub_param_string="USER(500, 2E2)" usrsub_dll_name="C:\work\cam.dll")x");
  EXPECT_TRUE(mentions(report, {"'cam.dll' beside the deck"}));
  EXPECT_NEAR(expectCamMotion(), angle, 1e-9);
  for (const double metre : {1, 1000}) {
    openInAdams(metre, fmt::format("FUNCTION=USER({}\n, {})\\\n, ROUTINE=cam::COUSUB", 0.5 * metre,
                                   0.2 * metre));
    EXPECT_NEAR(expectCamMotion(), angle, 1e-9);
  }

  setDefaultSubroutine(folder / "cam.so");
  openInXml(1000, R"x(usrsub_param_string="USER(500,200)" usrsub_dll_name="NULL")x", "",
            "Constraint_UserConstr");
  EXPECT_NEAR(expectCamMotion(), angle, 1e-9);
  setDefaultSubroutine({});
}

TEST_F(DeckCouplers, RenamedRoutinesGetTheDecksIdsAndTime) {
  folder.build("feed.c",
               "#include <math.h>\n#include \"slv_c_utils.h\"\n" +
                   routineForAdams("Feed",
                                   "*out = coupler->JOINTS[0] == 11 && coupler->JOINTS[1] == 12 ? "
                                   "disp[1] - coupler->PAR[0]*time : NAN;") +
                   routineForAdams("Slopes", "out[1] = 1;") + routineForAdams("Curves", ""));
  openInAdams(1000, "FUNCTION=USER(0.3), ROUTINE=feed::Feed, feed::Slopes, feed::Curves", 1000);
  EXPECT_EQ(model.at("COUPLER/7").values.at("couxx2Name"), Value("Curves"));
  EXPECT_NEAR(positionAt(1, "MARKER/3").z(), 0.3, 1e-9);

  openInXml(1, R"(script_name="laws\feed" interpreter="Python" usrsub_fnc_name="FEED")");
  EXPECT_EQ(subroutineFileIn(model.at("COUPLER/7").values.at("subroutine"))->name(),
            "laws/feed.py");
  EXPECT_EQ(model.at("COUPLER/7").values.at("cousubName"), Value("FEED"));
}

}  // namespace
}  // namespace pivotry::test
