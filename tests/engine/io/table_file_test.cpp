// CSV as people save it.

#include "engine/io/tables/table_file.h"

#include <numbers>

#include <fmt/core.h>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using namespace std::string_literals;
using Cells = std::vector<double>;

using std::numbers::pi;
const TableShape push = {{"time", "s"}, {"load", "N"}};
const TableShape wind = {{"time", "s"}, {"x", "N"}, {"y", "N"}, {"z", "N"}};

Cells cellsOf(std::string_view text, const TableShape& shape = push,
              const TableChoice& choice = {}) {
  return TableFile(text).read(shape, choice).cells;
}

testing::AssertionResult refusesText(std::string_view text, const std::vector<std::string>& parts,
                                     const TableShape& shape = push,
                                     const TableChoice& choice = {}) {
  return refuses([&] { cellsOf(text, shape, choice); }, parts);
}

TEST(TableFile, EveryWayToSaveOneTableGivesItsRows) {
  for (const char* text : {
           "0,0\n0.5,-1250.5\n2,30",
           "t,F\r\n0,0\r\n0.5,-1250.5\r\n2,30\r\n",
           "t,F\r0,0\r0.5,-1250.5\r2,30\r",
           "\uFEFF0;0\n0,5;-1250,5\n2;30\n",
           "Run 3, left side; cold\n\nZeit;Kraft\n\n0;0\n;\n0,5;-1.250,5\n  \n2;30\n;\n;\n",
           "sep=;\nt;F\n0;0\n0,5;-1\u00A0250,5\n2;30\n",
           "Rate,1000\nRange,0,100\nDate,2024-03-01\nt,F\n0,0\n.5,\"-1,250.5\"\n2.,+30\n",
           "\"t\",\"F\"\n\"0\",\"0\"\n\"0,5\",\"-1250,5\"\n\"2\",\"30\"\n",
           "t\tF\n0\t0\n0,5\t\u22121250,5\n2\t30\n",
           "Test 3 of 5\n  0   0\n  5E-1 \t -1.2505D+03 \n  2   30\n",
           "Operator;Ann\nphi;s\n0;0\n5.000E-01;-1.2505E+03\n2;30\n",
           "t F [kN]\n0 0\n0.5 -1.2505\n2 0.03\n",
           "0 0\n0,5 -1250,5\n2 30\n",
           "t, F\n0, 0\n0.5, -1250.5\n2, 30\n",
           ",,\n,t,F,\n,0,0,\n,0.5,-1250.5,\n,2,30,\n",
           "# \"a note\n% another\nt|F\n# sound\n0|0\n#0.1|7\n0.5|-1'250.5\n2|30\n",
           "step;t;remark;F\na;0;at rest;0\nb;0,5;\"one; two\nthree\";-1250,5\nc;2;;30\n",
           "F,time\n0,0\n-1250.5,0.5\n30,2\n",
           "t [ms],F (kN)\n0,0\n500,-1.2505\n2000,0.03\n",
           "FORCE [KN],WHEN [MS]\n0,0\n-1.2505,500\n0.03,2000\n",
           "time_ms,Force/kN\n0,0\n500,-1.2505\n2000,0.03\n",
           "Time in msec;Force in kN\n0;0\n500;-1,2505\n2000;0,03\n",
           "Rig,\nt,F(t)\n[ms],kN\n0,0\n500,-1.2505\n2000,0.03\n",
           "ms,kN\n0,0\n500,-1.2505\n2000,0.03\n",
           "time [ms] force [kN]\n------------\n0 0\n500 -1.2505\n2000 0.03\n",
           "# t [ms], F [kN]\n0 0\n500 -1.2505\n2000 0.03\n",
           "t [s],x [m],F [N]\n0,7,0\n0.5,7,-1250.5\n2,7,30\n",
           "t,F_in\n0 s,0 N\n500 ms,-1250.5N\n2 s,30 N\n",
           "t [\xB5s];Zugsto\xDF\n0;0\n500000;-1250,5\n2000000;30\n",
       }) {
    Cells cells;
    EXPECT_NO_THROW(cells = cellsOf(text)) << text;
    EXPECT_EQ(cells, (Cells{0, 0, 0.5, -1250.5, 2, 30})) << text;
  }
  EXPECT_EQ(cellsOf("\xFF\xFE"
                    "0\0\t\0"
                    "1\0\r\0\n\0"
                    "2\0\t\0"
                    "3\0"s),
            (Cells{0, 1, 2, 3}));
}

TEST(TableFile, UnitsAreConvertedAndMustBeOfTheRightKind) {
  const Cells cam = cellsOf("phi [°];M [N mm]\n90;500\n180;0", {{"q1", "rad"}, {"effort", "N*m"}});
  EXPECT_DOUBLE_EQ(cam[0], pi / 2);
  EXPECT_DOUBLE_EQ(cam[1], 0.5);
  const Cells any = cellsOf("n (U/min),a / (mm/s²),v_mm_s,k [N·m/deg],ratio [-]\n60,1,2,1,3", {});
  EXPECT_TRUE(isNear(Vec3(any.data()), {2 * pi, 1e-3, 2e-3}, 1e-15));
  EXPECT_DOUBLE_EQ(any[3], 180 / pi);
  EXPECT_EQ(any[4], 3);
  EXPECT_EQ(cellsOf("t [ms],F\n9,0\n10,0")[0], 0.009);

  EXPECT_TRUE(refusesText("Title\nt,F [mm]\n0,0\n1,1", {"line 2", "'F [mm]'", "a length", "in N"}));
  EXPECT_TRUE(refusesText("t,F\ns,kp\n0,0\n1,1", {"line 2", "'kp'", "not a known unit"}));
  EXPECT_TRUE(refusesText("t,F\n0,0\n1,1 mm", {"line 3", "a length"}));
  EXPECT_TRUE(refusesText("t,x_in\n0,0\n1,1", {"'in' may be a unit"}, {{"time", "s"}, {"x", "m"}}));
  EXPECT_TRUE(refusesText("t,n [Hz]\n0,0\n1,1", {"rev/s"}, {{"time", "s"}, {"target", "rad/s"}}));
  EXPECT_TRUE(refusesText("t [ms] F\n0 0 0\n1 1 1", {"line 1", "3 columns"}, {}));
  EXPECT_EQ(cellsOf("t [ms],F [kp]\n0,0\n1,1", push, {.units = {"", "kN"}}),
            (Cells{0, 0, 0.001, 1000}));
}

TEST(TableFile, ASignThatMayMarkThousandsIsNeverGuessed) {
  EXPECT_TRUE(refusesText("t;F\n0;0\n1;1,234", {"line 3", "'1,234'", "1.234 or 1234", "comma"}));
  EXPECT_TRUE(refusesText("t;F\n0;0\n1;1.234", {"line 3", "1.234 or 1234", "point"}));
  EXPECT_TRUE(refusesText("0\t0\n0,5\t1.234", {"line 2", "1.234 or 1234"}));
  EXPECT_TRUE(refusesText("0,0\n0.5,\"1,234\"", {"line 2", "1.234 or 1234"}));
  EXPECT_TRUE(refusesText("t,F\n0,0\n0,5,1,5", {"line 3", "only 2", "semicolons"}));
  EXPECT_TRUE(refusesText("0,0\n1,1,234.5", {"line 2", "'234.5'", "thousands"}));

  EXPECT_EQ(cellsOf("0;0\n1;1,234", push, {.decimal = ","})[3], 1.234);
  EXPECT_EQ(cellsOf("0;0\n1;1,234", push, {.decimal = "."})[3], 1234);
  EXPECT_EQ(cellsOf("0;0,000\n1;1,234")[3], 1.234);
  EXPECT_EQ(cellsOf("0;2.000,5\n1;1.234")[3], 1234);
  EXPECT_EQ(cellsOf("0,0\n1,1.234")[3], 1.234);
  EXPECT_TRUE(refusesText("0;0\n1;1,5", {"line 2", "'1,5'"}, push, {.decimal = "."}));
}

TEST(TableFile, ColumnsAreFoundByNameOrChosen) {
  EXPECT_EQ(cellsOf("t,Fz\n0,1\n1,2", wind), (Cells{0, 0, 0, 1, 1, 0, 0, 2}));
  EXPECT_EQ(cellsOf("forceZ,F.y,t,Fx\n3,2,0,1\n6,5,1,4", wind), (Cells{0, 1, 2, 3, 1, 4, 5, 6}));
  EXPECT_TRUE(refusesText("t,F\n0,1\n1,2", {"line 1", "2 columns", "takes 4", "zero"}, wind));

  const char* text = "t [s],left [N],right [N],left [N]\n0,1,2,3\n1,4,5,6\n,,,9";
  EXPECT_TRUE(refusesText(text, {"line 1", "4 columns", "'right [N]'", "Choose the columns"}));
  EXPECT_EQ(cellsOf(text, push, {.columns = {"t", "Right"}}), (Cells{0, 2, 1, 5}));
  EXPECT_EQ(cellsOf(text, wind, {.columns = {1, {}, 2, {}}}), (Cells{0, 0, 1, 0, 1, 0, 4, 0}));
  EXPECT_TRUE(refusesText(text, {"Did you mean 'right'"}, push, {.columns = {"t", "rihgt"}}));
  EXPECT_TRUE(refusesText(text, {"columns 2 and 4"}, push, {.columns = {"t", "left"}}));
  EXPECT_TRUE(refusesText(text, {"count from 1 to 4"}, push, {.columns = {0, 1}}));
  EXPECT_TRUE(refusesText(text, {"1 column is chosen", "takes 2"}, push, {.columns = {1}}));
}

TEST(TableFile, AxesAreFoundWhereverTheirLettersStand) {
  for (const std::string header :
       {"Z force [N],X force [N],Y force [N]", "z_force,x_force,y_force", "Fz1,Fx1,Fy1",
        "ZLoad,XLoad,YLoad", "loadz,loadx,loady", "Pz,Px,Py", "Fz max,Fx max,Fy max", "z,x,y"}) {
    EXPECT_EQ(cellsOf("t," + header + "\n0,3,1,2\n1,6,4,5", wind), (Cells{0, 1, 2, 3, 1, 4, 5, 6}))
        << header;
  }
  const char* wrench = "t,Mx,My,Mz,Fx,Fy,Fz\n0,4,5,6,1,2,3\n1,4,5,6,1,2,3";
  const TableShape twist = {{"time", "s"}, {"x", "N*m"}, {"y", "N*m"}, {"z", "N*m"}};
  EXPECT_EQ(cellsOf(wrench, wind), (Cells{0, 1, 2, 3, 1, 1, 2, 3}));
  EXPECT_EQ(cellsOf(wrench, twist), (Cells{0, 4, 5, 6, 1, 4, 5, 6}));
}

TEST(TableFile, AStrayColumnIsNeverTakenForAnAxis) {
  for (const std::string header : {"t,Fx,Fz,heat", ",t,Fx,Fy", "sample,time,Fx,Fz", "t,Fx,Fy,Mz",
                                   "t,Fx,Fy,vz", "t,Mx,My,Mz", "t,Fx1,Fy1,Fz2", "t,Fx,Fx,Fy"}) {
    EXPECT_THROW(cellsOf(header + "\n0,1,2,3\n1,2,3,4", wind), UnclearTable) << header;
  }
  EXPECT_TRUE(refusesText("t,Fx,Fz,heat\n0,1,2,3\n1,2,3,4", {"line 1", "'y'", "'heat'"}, wind));
  EXPECT_THROW(cellsOf("t,Fx,Fy\n12:00,1,2\n12:01,2,3", wind), UnclearTable);
  EXPECT_THROW(cellsOf("t,F,heat\n0,NaN,2\n1,NaN,3"), UnclearTable);
  EXPECT_EQ(cellsOf("t,Fx,Fy,Mz [Nm]\n0,1,2,3\n1,4,5,6", wind), (Cells{0, 1, 2, 0, 1, 4, 5, 0}));
}

TEST(TableFile, ANamedAxisWithoutNumbersIsNotZero) {
  for (const std::string cell : {"NaN", "#DIV/0!", "2 lbs", "n/a", ""}) {
    EXPECT_TRUE(refusesText(fmt::format("t,Fx,Fy,Fz\n0,1,{0},3\n1,1,{0},3", cell),
                            {"line 2", "'Fy'", cell}, wind));
  }
  EXPECT_TRUE(refusesText("t,Fx,Fy [mm],Fz,n\n0,1,2,3,4\n1,1,2,3,4", {"a length"}, wind));
}

TEST(TableFile, NoUnitInAHeaderIsLost) {
  for (const std::string header :
       {"t,F\nms,kN\nCH1,CH2", "Logger,rig\nt,F\n[ms],[kN]\nraw,Min\na,b", "ms,kN\nt,F",
        "t [ms],F [kN]\nraw,filtered\na,b", "TimeMs,ForceKN", "t {ms},F <kN>"}) {
    EXPECT_EQ(cellsOf(header + "\n0,1\n500,2"), (Cells{0, 1000, 0.5, 2000})) << header;
  }
  const TableShape turn = {{"time", "s"}, {"target", "rad"}};
  for (const std::string header : {"t,angle°", "t,angleDeg", "t,a [deg]\nraw,filtered"}) {
    EXPECT_DOUBLE_EQ(cellsOf(header + "\n0,0\n1,90", turn)[3], pi / 2) << header;
  }
  EXPECT_TRUE(refusesText("t,peakN\n0,0\n1,1", {"'kN' may be a unit"}));

  const char* motor = "n [1/min];M [Nm]\n0;10\n60;5";
  EXPECT_DOUBLE_EQ(cellsOf(motor, {{"speed", "rad/s"}, {"effort", "N*m"}})[2], 2 * pi);
  EXPECT_TRUE(refusesText(motor, {"'1/min'", "rpm or Hz"}, {}));
}

TEST(TableFile, NoFaultyRowIsPassedOver) {
  for (const std::string cell :
       {"NaN", "inf", "n/a", "#DIV/0!", "ca. 1", "1.2.3", "(1)", "1e999"}) {
    EXPECT_TRUE(refusesText("t,F\n" + cell + ",0\n1,1\n2,2", {"line 2", cell, "not a number"}));
    EXPECT_TRUE(refusesText("0,0\n\n1," + cell + "\n2,2", {"line 3", "column 2", cell}));
  }
  EXPECT_TRUE(refusesText("t,F\nNaN,NaN\n1,1\n2,2", {"line 2", "'NaN'"}));
  EXPECT_TRUE(refusesText("t,F\n0,\n1,1\n2,2", {"line 2", "'F'", "empty cell"}));
  EXPECT_TRUE(refusesText("0,0\n1,1\nsecond part\n2,2\n3,3\n4,4", {"line 3", "with #"}));
  EXPECT_TRUE(refusesText("t;F\n0;0\n1,5;1\n\n1,5;2", {"line 5", "'1,5' in line 3", "jump"}));
  EXPECT_TRUE(refusesText("2,0\n1,1", {"line 2", "Sort"}));
  EXPECT_TRUE(refusesText("t,F\n0,0", {"only one row"}));
  EXPECT_TRUE(refusesText("t,F\n", {"no line has two numbers"}));
  EXPECT_TRUE(refusesText("\r\n", {"empty"}));
  EXPECT_TRUE(refusesText("0,0\n1,\"1\n2,2", {"line 2", "quote"}));
  EXPECT_TRUE(refusesText("PK\3\4\24\0\6\0a"s, {"workbook", "CSV"}));
}

TEST(TableFile, LimitsAreStatedAndReadingCanBeCancelled) {
  std::string rows;
  for (std::size_t row = 0; row <= mostTableRows; ++row) {
    rows += "0,0\n";
  }
  EXPECT_TRUE(refusesText(rows, {"line 1000001", "limit of 1000000 rows"}));
  EXPECT_TRUE(refusesText("0,0\n1" + std::string(10000, ','), {"line 2", "10000 columns"}));
  EXPECT_THROW(TableFile("0,0\n1,1", [] { throw Interrupted(); }), Interrupted);
}

class TablesInModels : public testing::Test {
 protected:
  // With `entry` in place of the table that was given `rows`.
  Model load(const std::string& entry, const std::string& csv) {
    std::string text = writeModel(bench.result());
    const std::string placeholder = "[[0, 0], [7, 7]]";
    text.replace(text.find(placeholder), placeholder.size(), entry);
    writeFile(folder / "model.pivotry", text);
    std::filesystem::create_directory(folder / "data");
    writeFile(folder / "data/table.csv", csv);
    return loadModel(folder / "model.pivotry");
  }

  void addCam() {
    const ItemId shaft = bench.wheel("shaft", {{"control", "motion"}, {"target", "t"}});
    const ItemId follower = bench.wheel("follower", {}, 1, "JointPrismatic");
    bench.add("Coupler", "cam",
              {{"form", "table"}, {"table", rows}, {"joint1", shaft}, {"joint2", follower}});
  }

  const char* rows = "0, 0; 7, 7";
  JointBench bench;
  ScratchFolder folder;
};

// A triangle of 2 kN over 0.1 s is an impulse of 100 N s.
TEST_F(TablesInModels, ALoadGivesItsImpulse) {
  const ItemId body = bench.point("ball", 4, Vec3::Zero());
  const ItemId node = bench.item(body).values.at("node").as<ItemId>();
  bench.add("LoadCoordinate", "blow", {{"marker", bench.coordinate(node)}, {"loadTable", rows}});
  const Model model = load(R"({"csv": "data/table.csv", "columns": [1, "second"]})",
                           "Blows\nt [ms];first;second [kN]\n100;0;0\n150;1,5;2\n200;0;0\n");
  Simulation simulation(compile(model));
  advanceTo(simulation, 0.3);
  EXPECT_NEAR(valueOf(simulation, "ball", "Velocity"), 25, 1e-6);
  EXPECT_TRUE(mentions(writeModel(model), {"[[0.1, 0], [0.15, 2000], [0.2, 0]]"}));
}

// The lift is 90 mm (q / 90°)², and the follower has 1 kg.
TEST_F(TablesInModels, ACamIsReadInTheUnitsOfItsJoints) {
  addCam();
  Simulation simulation(compile(
      load(R"({"csv": "data/table.csv"})", "Lift (mm);Angle (°)\n0;0\n10;30\n22,5;45\n90;90\n")));
  advanceTo(simulation, 1);
  const double bend = 0.09 / (pi * pi / 4);
  EXPECT_NEAR(valueOf(simulation, "follower", "JointPosition"), bend, 1e-9);
  EXPECT_NEAR(valueOf(simulation, "shaft", "JointEffort"), 4 * bend * bend, 1e-8);
}

TEST_F(TablesInModels, FaultsNameTheItemTheFileAndTheLine) {
  addCam();
  const auto refusesEntry = [&](const char* entry, const std::vector<std::string>& parts) {
    return refuses([&] { load(entry, "a [deg],b [deg]\n0,0\n1,1\n"); }, parts);
  };
  EXPECT_TRUE(refusesEntry(R"({"csv": "data/table.csv"})",
                           {"cam", "table.csv", "line 1", "'q2' must be in m", "\"units\""}));
  EXPECT_TRUE(refusesEntry(R"({"csv": "gone.csv"})", {"cam", "gone.csv", "cannot be read"}));
  EXPECT_TRUE(refusesEntry(R"({"csv": "data"})", {"not a file"}));
  EXPECT_TRUE(refusesEntry(R"({"csv": "a", "column": []})", {"'column' is not a known key"}));
  EXPECT_TRUE(refusesEntry(R"({"csv": "a", "columns": [1.5]})", {"1.5", "a number from 1"}));
  EXPECT_TRUE(refuses([&] { readModel(textOf(folder / "model.pivotry")); }, {"model's own file"}));
}

}  // namespace
}  // namespace pivotry::test
