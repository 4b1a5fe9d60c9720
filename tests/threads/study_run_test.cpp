#include "engine/study/study_run.h"

#include "engine/study/study_table.h"
#include "support/checks.h"
#include "support/oscillator.h"

namespace pivotry::test {
namespace {

constexpr std::chrono::milliseconds aMoment{1};

std::shared_ptr<Ledger> ledgerOf(const std::string& first, const std::string& second) {
  const Model model = oscillator();
  return std::make_shared<Ledger>(
      std::make_shared<Study>(model, combine({vary(model, first), vary(model, second)})));
}

TEST(StudyThreads, TheTableIsTheSameForAnyNumberOfThreadsAndMayBeReadMeanwhile) {
  const ScratchFolder folder;
  for (const int jobs : {1, 5}) {
    const auto ledger = ledgerOf("m=-1:6:8", "timeIntegration.endTime=0.02,0.1");
    ledger->openJournal(folder / "journal", true);
    StudyRun run(ledger, {jobs});
    std::size_t finished = 0;
    for (bool hasEnded = false; !hasEnded;) {
      hasEnded = run.waitForEnd(aMoment);
      finished += ledger->takeFinished().size();
      EXPECT_LE(run.shareDone(), 1);
      EXPECT_EQ(StudyTable(*ledger).size(), 16);
    }
    EXPECT_EQ(finished, 16);
    const StudyTable table(*ledger);
    EXPECT_NEAR(table.value(15, 0), travelOfOscillator(6, 100, 0.1), 1e-9);
    table.saveCsv(folder / std::to_string(jobs));
  }
  EXPECT_EQ(textOf(folder / "1"), textOf(folder / "5"));
}

TEST(StudyThreads, CancellingEndsEndlessCasesAndKeepsTheFinishedOnes) {
  const auto ledger = ledgerOf("timeIntegration.endTime=0.01,1e6", "m=1,2,3");
  StudyRun run(ledger, {2});
  while (ledger->tally().solved < 3) {
    ASSERT_FALSE(run.waitForEnd(aMoment));
  }
  EXPECT_TRUE(mentions(run.describeProgress(), {"3 of 6 cases"}));
  run.cancel();
  ASSERT_TRUE(run.waitForEnd(std::chrono::seconds(100)));
  EXPECT_EQ(ledger->reopenCases(), (std::vector<std::size_t>{3, 4, 5}));
}

}  // namespace
}  // namespace pivotry::test
