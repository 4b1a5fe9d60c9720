#include <numbers>

#include "engine/study/case_file.h"
#include "engine/study/study.h"
#include "engine/study/study_curves.h"
#include "support/checks.h"
#include "support/oscillator.h"

namespace pivotry::test {
namespace {

using Numbers = std::vector<double>;

Numbers valuesOf(std::string_view variation) {
  return vary(oscillator(), variation).values;
}

testing::AssertionResult refusesVariation(const char* text, const std::vector<std::string>& parts) {
  return refuses([=] { valuesOf(text); }, parts);
}

testing::AssertionResult refusesTable(std::string_view text,
                                      const std::vector<std::string>& parts) {
  return refuses([=] { readCases(oscillator(), text); }, parts);
}

TEST(Cases, ARangeHasBothEndsAndNoRoundOff) {
  EXPECT_EQ(valuesOf("m=0.1:0.5:5"), (Numbers{0.1, 0.2, 0.3, 0.4, 0.5}));
  EXPECT_EQ(valuesOf("push=0.2:-0.1:4"), (Numbers{0.2, 0.1, 0, -0.1}));
  EXPECT_EQ(valuesOf("m=3:7:1"), Numbers{3});
  EXPECT_EQ(valuesOf("k=1:1e4:5:log"), (Numbers{1, 10, 100, 1000, 10000}));
  EXPECT_EQ(valuesOf("m=0:1:4"), (Numbers{0, 1.0 / 3, 2.0 / 3, 1}));
}

TEST(Cases, ValuesMayHaveUnitsAndUseTheModelsOwn) {
  EXPECT_EQ(valuesOf(" m = 350 g : 1kg : 3 "), (Numbers{0.35, 0.675, 1}));
  EXPECT_EQ(valuesOf("k=k/2, max(k, 1 kN/m), +3"), (Numbers{50, 1000, 3}));
  EXPECT_DOUBLE_EQ(valuesOf("push=-90 deg").at(0), -std::numbers::pi / 2);
  EXPECT_EQ(valuesOf("timeIntegration.stepSize=1 ms, 2 ms"), (Numbers{1e-3, 2e-3}));
}

TEST(Cases, AreDescribedInTheUnitThatWasWritten) {
  EXPECT_EQ(vary(oscillator(), "push=-1 kN, 500").describe(1), "case 2 (push = 0.5 kN)");
  EXPECT_EQ(vary(oscillator(), "m=1 g + 2 kg").describe(0), "case 1 (m = 2.001 kg)");
}

TEST(Cases, BadVariationsSayWhatIsWrong) {
  EXPECT_TRUE(refusesVariation("pusch=1:2:3", {"'pusch'", "Did you mean 'push'?"}));
  EXPECT_TRUE(refusesVariation("temperature=1", {"Choose 'm', 'k', 'push' or 'until'"}));
  EXPECT_TRUE(refusesVariation("m", {"NAME=FROM:TO:COUNT"}));
  EXPECT_TRUE(refusesVariation("m=1:2", {"FROM:TO:COUNT"}));
  EXPECT_TRUE(refusesVariation("m=1,,2", {"missing"}));
  EXPECT_TRUE(refusesVariation("m=1:inf:2", {"finite"}));
  EXPECT_TRUE(refusesVariation("m=1 m:2 m:2", {"a length", "a mass"}));
  EXPECT_TRUE(refusesVariation("push=1 N:2 kg:2", {"a mass"}));
  EXPECT_TRUE(refusesVariation("k=0:1:3:log", {"cannot reach or cross 0"}));
  for (const char* text : {"m=1:2:0", "m=1:2:-3", "m=1:2:0.5", "m=1:2:1e12", "m=1:2:nan"}) {
    EXPECT_TRUE(refusesVariation(text, {"whole number"})) << text;
  }
}

TEST(Cases, AGridChangesItsLastVariableFastest) {
  const Model model = oscillator();
  const Cases grid = combine({vary(model, "m=1,2"), vary(model, "k=30,10,20")});
  EXPECT_EQ(grid.values, (Numbers{1, 30, 1, 10, 1, 20, 2, 30, 2, 10, 2, 20}));
  EXPECT_EQ(richestVariable(grid), 1);
  EXPECT_EQ(curvesAlong(grid, 1), (std::vector<StudyCurve>{{1, 2, 0}, {4, 5, 3}}));
  EXPECT_TRUE(curvesAlong(readCases(model, "m,k\n1,2\n3,4"), 0).empty());
}

TEST(Cases, OnlyValuesThatCrowdOverDecadesNeedALogarithmicAxis) {
  EXPECT_TRUE(spansDecades(vary(oscillator(), "k=1:1000:7:log"), 0));
  EXPECT_FALSE(spansDecades(vary(oscillator(), "k=1:1000:7"), 0));
  EXPECT_FALSE(spansDecades(vary(oscillator(), "k=0,1,10,100,1000"), 0));
}

TEST(Cases, AGridRefusesDuplicatesAndTooManyCases) {
  const Model model = oscillator();
  EXPECT_TRUE(refuses([&] { combine({vary(model, "m=1"), vary(model, "m=2")}); }, {"twice"}));
  const auto huge = [&] { combine({vary(model, "m=1:2:5000"), vary(model, "k=1:2:5000")}); };
  EXPECT_TRUE(refuses(huge, {"5000 × 5000", "limit"}));
}

TEST(CaseFile, ReadsTablesAsPeopleSaveThem) {
  for (const char* text : {
           "m,k\n1.5,200\n2,300\n",
           "\xEF\xBB\xBFm,k\r\n1.5,200\r\n\r\n2,300",
           "m,k\r1.5,200\r2,300\r",
           "m;k\n1,5;200\n;\n2;300\n;\n",
           "sep=;\nm;k\n1.5;200\n2;300\n",
           "m\tk\n1,5\t200\n2\t300\n",
           "# Masses, and springs\n\n \"m\" , k ,\n\"1,5\", 2e2,\n2, +300,\n",
           ",m,k\n,1.5,200\n,2,300\n",
           "case,m,k,Remarks\n#1,1.5,200,as built\n#2,2,300,\n",
           "m [g],k (kN/m)\n1500,0.2\n2 kg,0.3\n",
       }) {
    EXPECT_EQ(readCases(oscillator(), text).values, (Numbers{1.5, 200, 2, 300})) << text;
  }
}

TEST(CaseFile, LabelsStayWithTheirCasesInAGrid) {
  const Model model = oscillator();
  const Cases table = readCases(model, "Case,m\n\"light, \"\"new\"\"\",1\n,2\n");
  const Cases grid = combine({table, vary(model, "k=1,2")});
  EXPECT_EQ(grid.nameOf(1), "light, \"new\"");
  EXPECT_EQ(grid.nameOf(2), "3");
}

TEST(CaseFile, ErrorsNameTheirLines) {
  EXPECT_TRUE(refusesTable("m,k\n", {"no case"}));
  EXPECT_TRUE(refusesTable("1,2\n3,4\n", {"line 1", "must name the parameters"}));
  EXPECT_TRUE(refusesTable("\nm,kk\n3,4\n", {"line 2", "'kk'"}));
  EXPECT_TRUE(refusesTable("My springs,\nm,k\n3,4\n", {"line 1", "If it is a title"}));
  EXPECT_TRUE(refusesTable("m,m\n3,4\n", {"two columns"}));
  EXPECT_TRUE(refusesTable("m,k\n1\n\n1,x\n", {"line 2: 'k'", "missing", "line 4: 'k'", "'x'"}));
  EXPECT_TRUE(refusesTable("m\n1,5\n", {"line 2", "no heading", "point"}));
  EXPECT_TRUE(refusesTable("m,k\n1,\"2\n", {"line 2", "quote"}));
  EXPECT_TRUE(refusesTable("m,k\n1,\"1,250\"\n", {"line 2", "thousands"}));
  EXPECT_TRUE(refusesTable("m;k\n1,5;1.250\n", {"line 2", "thousands"}));
  EXPECT_TRUE(refusesTable(std::string_view("mass\n\0\n1", 8), {"line 2", "binary"}));
}

}  // namespace
}  // namespace pivotry::test
