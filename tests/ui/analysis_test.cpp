#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>
#include <QTreeWidget>

#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"
#include "ui/plain_text.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

TEST_F(Window, TheStatusBarLeadsToTheDiagnosisAndIndeterminateReactionsAreMarked) {
  document.replace(loadProblem("double-four-bar"), "Linkage", {});
  auto& mobility = find<QToolButton>("mobility");
  waitUntil([&] { return mobility.text() == "1 degree of freedom, 6 redundant constraints"; });
  click(mobility);
  EXPECT_TRUE(find<QLabel>("freeMotions").text().contains("turns about z"));
  EXPECT_TRUE(find<QLabel>("redundancies").text().contains("hinge B0"));
  selectInTree("hinge B0");
  waitUntil([&] { return find<QLabel>("liveValues").text().contains("Indeterminate"); });
}

TEST_F(Window, StaticsAndModesRunFromTheKeyboard) {
  document.replace(loadProblem("simple-pendulum"), "Pendulum", {});
  press(Qt::Key_F6);
  waitUntil([&] { return document.snapshot()->status == RunStatus::Finished; });
  EXPECT_NEAR(document.snapshot()->X_WN[1].position.y(), -1, 1e-9);

  press(Qt::Key_F7);
  waitUntil([&] { return document.snapshot()->shownMode == 0; });
  auto& list = find<QTreeWidget>("modes");
  EXPECT_EQ(list.topLevelItem(1)->text(1), "0.49849");  // √g / 2π
  click(*list.viewport(), list.visualItemRect(list.topLevelItem(1)).center());
  waitUntil([&] { return document.snapshot()->shownMode == 1; });
  press(Qt::Key_Space);
  waitUntil([&] { return !document.isRunning(); });
}

TEST_F(Window, AMeshShowsHowManyRowsItHasUntilTheyAreUnfolded) {
  Workbench bench;
  bench.add("ShapeMesh", "wedge", {{"body", bench.ground}});
  document.replace(bench.compiled(), "Wedge", {});
  selectInTree("wedge");
  auto& triangles = find<QWidget>("triangles");
  EXPECT_EQ(find<QLabel>({}, &triangles).text(), "4 rows");
  EXPECT_THROW(find<QPlainTextEdit>({}, &triangles), std::runtime_error);

  click(find<QToolButton>({}, &triangles));
  auto& rows = find<QPlainTextEdit>({}, &triangles);
  click(*rows.viewport());
  rows.selectAll();
  rows.insertPlainText("0, 1, 2");
  press(Qt::Key_Return, Qt::ControlModifier);
  EXPECT_EQ(find<QLabel>({}, &triangles).text(), "1 row");
}

TEST_F(Window, ATableIsTypedAndAFailedRunKeepsItsResultsForExport) {
  selectInTree("wind");
  auto& table = find<QPlainTextEdit>({}, &find<QWidget>("loadVectorTable"));
  click(*table.viewport());
  table.insertPlainText("0\t0\t0\t0\n0.105\t0\t0\t0\n0.11\t1e300\t0\t0\n");
  press(Qt::Key_Return, Qt::ControlModifier);
  selectInTree("wheel");
  selectInTree("wind");
  EXPECT_EQ(find<QPlainTextEdit>({}, &find<QWidget>("loadVectorTable")).toPlainText(),
            "0, 0, 0, 0\n0.105, 0, 0, 0\n0.11, 1e+300, 0, 0");
  press(Qt::Key_Space);
  waitUntil([&] { return document.snapshot()->status == RunStatus::Failed; });

  const ScratchFolder folder;
  answerFileDialog(toQt(folder / "results"));
  press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
  waitUntil([&] { return std::filesystem::exists(folder / "results.csv"); });
  const auto rows = readCsv(folder / "results.csv");
  ASSERT_EQ(rows.size(), 11U);
  EXPECT_EQ(rows.back()[0], 0.1);
}

}  // namespace
}  // namespace pivotry::test
