// What a coupler reads, and what it refuses.

#include "coupler_bench.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/resolve.h"
#include "engine/model/subroutine.h"

namespace pivotry::test {
namespace {

void addJoints(CouplerBench& bench) {
  bench.wheels({1, 1});
  bench.slider("slider");
  bench.wheel("sleeve", {}, 1, "JointCylindrical");
  bench.wheel("ball", {}, 1, "JointSpherical");
  bench.wheel("idle", {{"active", false}});
}

std::vector<double> numbersIn(const char* text) {
  CouplerBench bench;
  addJoints(bench);
  bench.couple({{"par", text}});
  const Model model = readModel(writeModel(bench.result()));
  return ResolvedRecord(model.at("coupler").values, {{"gear", {7}}}).list("par");
}

TEST(CouplerInput, ParametersAreReadAsDecksWriteThem) {
  using Numbers = std::vector<double>;
  EXPECT_EQ(numbersIn(" user ( 1. ,.5,1E-002 , 1D-3, -2d2,+3, +1.D+1 ) "),
            (Numbers{1, 0.5, 0.01, 0.001, -200, 3, 10}));
  EXPECT_EQ(numbersIn("USER()"), Numbers());
  EXPECT_EQ(numbersIn("2*gear, max(1, 2)"), (Numbers{14, 2}));
  EXPECT_EQ(numbersIn("1\n2\n"), (Numbers{1, 2}));
  EXPECT_DOUBLE_EQ(numbersIn("USER(90D)").at(0), fullTurn / 4);
  EXPECT_DOUBLE_EQ(numbersIn("USER(-4.5E1d)").at(0), -fullTurn / 8);
  EXPECT_TRUE(refuses([] { numbersIn("USER(1, 2"); }, {"coupler", "par", "closing bracket"}));
  EXPECT_TRUE(refuses([] { numbersIn("USER(1,,2)"); }, {"coupler", "par", "one comma"}));
}

TEST(CouplerInput, EachMistakeNamesTheCouplerAndARemedy) {
  const std::vector<std::pair<Assignments, std::vector<std::string>>> mistakes = {
      {{{"scales", {1, 2, 3}}}, {"2 joints", "3 scales"}},
      {{{"scales", {0, 0}}}, {"all 0"}},
      {{{"joint2", "a"}}, {"'a' twice"}},
      {{{"joint2", "ball"}}, {"'ball'", "about or along its axis"}},
      {{{"joint2", "idle"}}, {"'idle' is not active"}},
      {{{"joint2", "sleeve"}}, {"'sleeve'", "freedom2", "R", "T"}},
      {{{"joint2", "slider"}, {"freedom2", "R"}}, {"'slider' does not turn"}},
      {{{"freedom1", "T"}}, {"'a' does not slide"}},
      {expression("q3 - q1"), {"q3", "two joints"}},
      {expression("sin(t)"), {"none of q1"}},
      {expression("q2 - v1"), {"phi", "v1"}},
      {{{"form", "table"}, {"table", "0, 0; 1, 1; 2, 0.5"}, {"periodic", true}},
       {"ends at 0.5", "advances"}},
      {{{"form", "table"}, {"table", "0, 0; 0, 1"}}, {"must rise"}},
      {{{"engageTime", 2}, {"releaseTime", 1}}, {"never hold"}},
      {{{"form", "subroutine"}, {"subroutine", "gear"}, {"par", Scalars(31, 1)}},
       {"31", "COUSUB", "at most 30"}}};
  for (auto [values, parts] : mistakes) {
    CouplerBench bench;
    addJoints(bench);
    bench.couple(values);
    parts.emplace_back("coupler");
    EXPECT_TRUE(refuses([&] { bench.compiled(); }, parts));
  }
}

TEST(CouplerInput, ATableInUnitsThatDoNotSuitItsJointsGetsAWarning) {
  const auto warningsFor = [](const char* follower, const char* table) {
    CouplerBench bench;
    addJoints(bench);
    bench.couple({{"form", "table"}, {"joint2", follower}, {"table", table}});
    return linesOf(bench.compiled()->warnings);
  };
  EXPECT_EQ(warningsFor("slider", "0, 0; 90 deg, 5 mm; pi, 2*0.004"), "");
  EXPECT_TRUE(mentions(warningsFor("b", "0, 0; 90 deg, 5 mm"),
                       {"'coupler'", "row 2", "'5 mm'", "q2 is in rad"}));
  EXPECT_TRUE(mentions(warningsFor("slider", "0 s, 0; 1 s, 5 mm"), {"row 1", "q1 is in rad"}));
}

TEST(CouplerInput, TroubleInARunNamesTheCoupler) {
  const std::vector<std::pair<Assignments, std::vector<std::string>>> troubles = {
      {{{"phi", "q1 - q2"}}, {"ties nothing", "set form to expression"}},
      {expression("(q1 - q2)^2"), {"gradient of phi vanishes"}},
      {expression("q2 - sqrt(q1 - 1)"), {"phi is NaN", "q = (0, 0)"}},
      {expression("q2 - q1 - if(t < 0.5, 0, sqrt(-t))"), {"phi is NaN", "t = 0.5"}},
      {expression("2 + sin(q1 + q2)"), {"cannot be assembled", "off by 2"}},
      {expression("q2 - q1 - if(t > 0.5, 1, 0)"), {"t = 0.5", "phi jumps by -1", "step()"}},
      {ratio("1/v1"), {"ratio is infinite"}},
      {{{"form", "table"}, {"table", "0, 0; 0.1, 0.1"}}, {"left its table", "0 to 0.1"}},
      {{{"form", "subroutine"}, {"subroutine", "gear"}}, {"'gear'", "not trusted", "--trust"}}};
  for (auto [values, parts] : troubles) {
    CouplerBench bench;
    bench.wheels({1, 1});
    bench.torque("a", 1);
    bench.couple(values);
    parts.emplace_back("'coupler':");
    EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 1), parts));
  }
}

TEST(CouplerInput, AFileNeverTrustsItsSubroutine) {
  CouplerBench bench;
  bench.wheels({1, 1});
  bench.couple({{"subroutine", trustedSubroutine("gear")}});
  bench.couple({{"subroutine", trustedSubroutine("NULL")}}, "open");
  EXPECT_FALSE(hasUnloadedCode(bench.result()));
  const Model read = readModel(writeModel(bench.result()));
  using Names = std::vector<std::string>;
  EXPECT_EQ(ownersOfUnloadedCode(read), (Names{"coupler", "open"}));
  EXPECT_EQ(ownersOfUnloadedCode(withSubroutinesTrusted(read, Trust::OnlyThoseLeftOpen)),
            Names{"coupler"});
  EXPECT_FALSE(hasUnloadedCode(withSubroutinesTrusted(read)));
}

TEST(CouplerInput, AModelThatIsSavedElsewhereStillNamesTheSameFile) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "other");
  writeFile(folder / "gear.so", "");
  CouplerBench bench;
  bench.wheels({1, 1});
  bench.couple({{"subroutine", "gear"}});
  saveModel(bench.result(), folder / "model");
  saveModel(loadModel(folder / "model"), folder / "other/model");
  EXPECT_TRUE(mentions(textOf(folder / "other/model"), {R"("subroutine": "../gear")"}));
  saveModel(loadModel(folder / "other/model"), folder / "again");
  EXPECT_EQ(textOf(folder / "again"), textOf(folder / "model"));
}

}  // namespace
}  // namespace pivotry::test
