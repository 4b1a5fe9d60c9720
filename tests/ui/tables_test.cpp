// Tables from CSV, in the inspector.

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>
#include <QWindow>
#include <numbers>

#include "engine/io/files.h"
#include "support/checks.h"
#include "support/joints.h"
#include "ui/plain_text.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

class Tables : public Window {
 protected:
  Tables() {
    JointBench bench;
    bench.wheel("hinge", {{"control", "motion"}});
    document.replace(bench.compiled(), "Wheel", {});
    selectInTree("hinge");
  }

  QWidget& editor() { return find<QWidget>("targetTable"); }
  QPlainTextEdit& field() { return find<QPlainTextEdit>({}, &editor()); }
  const Scalars& cells() const {
    return document.model().at("hinge").values.at("targetTable").as<Scalars>();
  }

  QString save(const std::string& text) {
    writeFile(folder_ / "table.csv", text);
    return toQt(folder_ / "table.csv");
  }

  void import(const std::string& text) {
    answerFileDialog(save(text));
    click(find<QToolButton>("importTable", &editor()));
  }

  void paste(const QString& text) {
    QApplication::clipboard()->setText(text);
    field().paste();
  }

 private:
  ScratchFolder folder_;
};

TEST_F(Tables, AClearFileIsImportedInOneStepAndABadOneChangesNothing) {
  import("Swing\r\nt [ms];angle [°]\r\n0;0\r\n500;22,5\r\n");
  waitUntil([&] { return field().toPlainText() == "0, 0\n0.5, 22.5"; });
  EXPECT_DOUBLE_EQ(cells()[3].number(), pi / 8);
  EXPECT_NO_THROW(find<QWidget>("targetInterpolation"));

  // The box may open, and wait for its answer, before the click returns.
  QString message;
  QTimer watch;
  QObject::connect(&watch, &QTimer::timeout, [&] {
    if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
      message = box->text();
      box->close();
    }
  });
  watch.start(20);
  import("t [s];angle [°]\n0;0\n1;n/a\n");
  waitUntil([&] { return !message.isEmpty(); });
  EXPECT_TRUE(mentions(message.toStdString(), {"table.csv", "Line 3", "'n/a'"}));
  EXPECT_EQ(cells().size(), 4);
  document.undo();
  EXPECT_TRUE(cells().empty());
}

TEST_F(Tables, ADialogAsksWhatTheFileLeavesOpen) {
  import("t;left;right\n0;0;0\n1;7;1,500\n");
  waitUntil([&] { return window.findChild<QWidget*>("tableDialog") != nullptr; });
  EXPECT_FALSE(find<QPushButton>("importButton").isEnabled());
  find<QComboBox>("column target").setCurrentText("right");
  waitUntil(
      [&] { return window.findChild<QLabel*>("tableError")->text().contains("1.5 or 1500"); });
  find<QComboBox>("decimal").setCurrentText("comma, as in 1.234,5");
  find<QComboBox>("unit target").setCurrentText("rev");
  waitUntil([&] { return find<QPushButton>("importButton").isEnabled(); });
  EXPECT_EQ(find<QLabel>("remark").text().section('.', 0, 0),
            "2 rows, with time from 0 s to 1 s, target from 0° to 540°");
  click(find<QPushButton>("importButton"));
  ASSERT_EQ(cells().size(), 4);
  EXPECT_DOUBLE_EQ(cells()[3].number(), 3 * pi);
}

TEST_F(Tables, PastedCellsReplaceTheTableOrJoinIt) {
  paste("Zeit\tWinkel\n0\t0\n0,5\t90\n");
  waitUntil([&] { return field().toPlainText() == "0, 0\n0.5, 90"; });
  EXPECT_DOUBLE_EQ(cells()[3].number(), pi / 2);
  field().moveCursor(QTextCursor::End);
  paste("1\t22,5\n1,5\t0\n");
  waitUntil([&] { return field().toPlainText() == "0, 0\n0.5, 90\n1, 22.5\n1.5, 0"; });
  field().selectAll();
  paste("0, 0\n1, pi/2");
  EXPECT_EQ(field().toPlainText(), "0, 0\n1, pi/2");
}

TEST_F(Tables, ALongTableIsDroppedAndShownInPart) {
  std::string text = "t [ms],angle [deg]\n";
  for (int row = 0; row < 100000; ++row) {
    text += std::to_string(row) + ",5\n";
  }
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(save(text))});
  const QPoint place = field().mapTo(&window, field().rect().center());
  QDragEnterEvent entry(place, Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.windowHandle(), &entry);
  QApplication::sendEvent(window.windowHandle(), &release);
  waitUntil([&] { return field().toPlainText() == "0, 5\n0.001, 5\n0.002, 5\n…\n99.999, 5"; });
  EXPECT_EQ(cells().size(), 200000);
  EXPECT_TRUE(field().isReadOnly());
  click(find<QToolButton>("clearTable", &editor()));
  EXPECT_TRUE(cells().empty());
}

}  // namespace
}  // namespace pivotry::test
