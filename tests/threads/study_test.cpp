#include <fstream>
#include <numbers>

#include "engine/io/files.h"
#include "engine/study/case_file.h"
#include "engine/study/job.h"
#include "engine/study/study_curves.h"
#include "engine/study/study_run.h"
#include "support/checks.h"
#include "support/oscillator.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

Model withAssignment(const Model& model, const std::string& assignment) {
  ModelEdit edit(model);
  edit.assign(assignment);
  return edit.result();
}

StudyPointer studyOf(const std::string& variation, const Procedure& procedure = {},
                     const Model& model = oscillator()) {
  return std::make_shared<Study>(model, vary(model, variation), procedure);
}

StudyTable finish(const std::shared_ptr<Ledger>& ledger, const RunLimits& limits = {}) {
  StudyRun run(ledger, limits);
  EXPECT_TRUE(run.waitForEnd(std::chrono::seconds(200)));
  return StudyTable(*ledger);
}

StudyTable solve(const StudyPointer& study) {
  return finish(std::make_shared<Ledger>(study));
}

double measured(const StudyTable& table, std::size_t index, const std::string& kind) {
  return table.value(index, table.findMeasure("Position.x " + kind));
}

// With ω = 2π and 4π, the second has whole periods of a (1 - cos ωt).
TEST(Study, MeasuresAreThoseOfTheClosedForm) {
  const StudyTable table = solve(studyOf("k=(2*pi)^2, (4*pi)^2"));
  for (const std::size_t index : {0, 1}) {
    const double a = 2 / std::pow(2 * pi * static_cast<double>(index + 1), 2);
    EXPECT_NEAR(measured(table, index, "final"), 0, 1e-9);
    EXPECT_NEAR(measured(table, index, "min"), 0, 1e-9);
    EXPECT_NEAR(measured(table, index, "max"), 2 * a, 1e-9);
    EXPECT_NEAR(measured(table, index, "mean"), a, 1e-9);
    EXPECT_NEAR(measured(table, index, "rms"), a * std::sqrt(1.5), 1e-9);
  }
  EXPECT_EQ(table.measures()[firstTellingMeasure(table)].heading(), "Position.x max [m]");
}

TEST(Study, MeasuringMayBeginBetweenOutputTimes) {
  const double from = 0.5005;
  const StudyTable table = solve(studyOf("k=1", {.measureFrom = from}));
  EXPECT_NEAR(measured(table, 0, "min"), travelOfOscillator(1, 1, from), 1e-6);
  EXPECT_NEAR(measured(table, 0, "mean"), 2 - 2 * (std::sin(1) - std::sin(from)) / (1 - from),
              1e-6);
  EXPECT_TRUE(refuses([] { studyOf("k=1", {.measureFrom = 2}); }, {"after the end at 1 s"}));
}

TEST(Study, StaticsGiveTheEquilibriumAndRunsMayStartThere) {
  const StudyTable statics = solve(studyOf("k=10,40", {CaseAnalysis::Statics}));
  EXPECT_EQ(statics.measures().size(), 3);
  EXPECT_NEAR(measured(statics, 1, "final"), 2.0 / 40, 1e-9);
  const StudyTable resting = solve(studyOf("k=10,40", {CaseAnalysis::DynamicsFromEquilibrium}));
  EXPECT_NEAR(measured(resting, 0, "min"), 2.0 / 10, 1e-8);
  EXPECT_NEAR(measured(resting, 0, "max"), 2.0 / 10, 1e-8);
}

TEST(Study, AFailedCaseHasItsReasonAndTheOthersGoOn) {
  const Model model = oscillator();
  const Cases cases = readCases(model, "case,m,until\n=SUM(A1),-1,9\nb,1,0.25\nc,4,9\n");
  const StudyTable table = solve(std::make_shared<Study>(model, cases));
  EXPECT_TRUE(mentions(table.resultOf(0)->reason, {"'mass'", "-1"}));
  EXPECT_TRUE(mentions(table.resultOf(1)->reason, {"'force'", "0.25"}));
  EXPECT_TRUE(std::isnan(measured(table, 1, "max")));
  EXPECT_NEAR(measured(table, 2, "final"), travelOfOscillator(4, 100), 1e-9);

  const ScratchFolder folder;
  table.saveCsv(folder / "out.csv");
  EXPECT_TRUE(mentions(textOf(folder / "out.csv"),
                       {"case,m,until,status,reason,Position.x final [m],", ",warnings\n",
                        "\n'=SUM(A1),-1,9,failed,", "\nb,1,0.25,failed,", "\nc,4,9,ok,,"}));
}

TEST(Study, AnEndlessCaseRunsOutOfTimeAndIsTriedAgain) {
  const auto ledger = std::make_shared<Ledger>(studyOf("timeIntegration.endTime=1e6"));
  const StudyTable table = finish(ledger, {.timeLimit = 0.02});
  EXPECT_TRUE(mentions(table.resultOf(0)->reason, {"time limit of 0.02 s"}));
  EXPECT_EQ(ledger->reopenCases().size(), 1);
  EXPECT_EQ(ledger->tally().finished(), 0);
}

TEST(Study, WarnsOfAParameterThatNothingUses) {
  ModelEdit edit(oscillator());
  edit.setParameter("spare", 1);
  EXPECT_TRUE(mentions(linesOf(studyOf("spare=1,2", {}, edit.result())->warnings()), {"'spare'"}));
  EXPECT_TRUE(studyOf("m=1,2")->warnings().empty());
}

TEST(Study, AJobAndItsResultTravelWithEveryDigit) {
  const StudyPointer study = studyOf("m=1/3", {.measureFrom = 0.1});
  const Job job = readJob(writeJob(*study, 0));
  const CaseResult result =
      readResult(writeResult(solveCase(job.model, job.procedure, [](double) {})));
  EXPECT_EQ(result.values, solve(study).resultOf(0)->values);
}

TEST(Study, TheFingerprintFollowsAllThatTheResultsDependOn) {
  const Model model = oscillator();
  const std::string usual = studyOf("m=1,2")->fingerprint();
  EXPECT_EQ(studyOf("m=1:2:2", {}, withAssignment(model, "camera.azimuth=1"))->fingerprint(),
            usual);
  for (const StudyPointer& other :
       {studyOf("m=1,3"), studyOf("k=1,2"), studyOf("m=1,2", {CaseAnalysis::Statics}),
        studyOf("m=1,2", {.measureFrom = 0.5}), studyOf("m=1,2", {}, withAssignment(model, "k=3")),
        studyOf("m=1,2", {}, withAssignment(model, "timeIntegration.endTime=2"))}) {
    EXPECT_NE(other->fingerprint(), usual);
  }
}

class StudyJournal : public testing::Test {
 protected:
  StudyJournal() {
    const auto ledger = resumed(study);
    finish(ledger, {.jobs = 1}).saveCsv(folder / "whole.csv");
    text = textOf(path);
  }

  std::shared_ptr<Ledger> resumed(const StudyPointer& which, bool restarts = false) const {
    auto ledger = std::make_shared<Ledger>(which);
    ledger->openJournal(path, restarts);
    return ledger;
  }

  ScratchFolder folder;
  std::filesystem::path path = folder / "journal";
  StudyPointer study = studyOf("m=-1,1,2,3", {CaseAnalysis::Statics});
  std::string text;
};

TEST_F(StudyJournal, ResumesToTheSameTableWhereverItWasCut) {
  for (std::size_t length = 0; length <= text.size(); length += 7) {
    const std::string torn = text.substr(0, length);
    std::ofstream(path) << torn;
    const auto ledger = resumed(study);
    ASSERT_EQ(ledger->tally().finished(), std::max<long>(std::ranges::count(torn, '\n') - 1, 0));
    finish(ledger, {.jobs = 1}).saveCsv(folder / "resumed.csv");
    ASSERT_EQ(textOf(folder / "resumed.csv"), textOf(folder / "whole.csv"));
    ASSERT_EQ(textOf(path), text);
  }
}

TEST_F(StudyJournal, ADamagedLineIsReportedAndSolvedAgain) {
  writeFile(path, text.replace(text.find("\"case\":3"), 8, "\"case\":9"));
  const auto ledger = resumed(study);
  EXPECT_EQ(ledger->reopenCases(), std::vector<std::size_t>{2});
  EXPECT_TRUE(mentions(linesOf(ledger->takeMessages()), {"1 unreadable line"}));
}

TEST_F(StudyJournal, ThatOfAnotherStudyIsSetAside) {
  const auto ledger = resumed(studyOf("m=-1,1,2,3"));
  EXPECT_EQ(ledger->tally().finished(), 0);
  EXPECT_TRUE(mentions(linesOf(ledger->takeMessages()), {"has changed", "journal.old"}));
  EXPECT_EQ(textOf(folder / "journal.old"), text);
}

TEST_F(StudyJournal, ARestartTakesNothingFromIt) {
  EXPECT_EQ(resumed(study, true)->tally().finished(), 0);
}

TEST_F(StudyJournal, OtherFilesAreRefusedAndLeftAlone) {
  {
    const auto holder = resumed(study);
    EXPECT_TRUE(refuses([&] { resumed(study); }, {"another study is writing"}));
  }
  writeFile(path, "{\"pivotryJournal\":2}\n");
  EXPECT_TRUE(refuses([&] { resumed(study); }, {"newer Pivotry"}));
  writeFile(path, "My notes");
  EXPECT_TRUE(refuses([&] { resumed(study); }, {"not the journal"}));
  EXPECT_EQ(textOf(path), "My notes");
}

}  // namespace
}  // namespace pivotry::test
