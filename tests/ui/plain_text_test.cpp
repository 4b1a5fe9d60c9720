// Whatever the window shows of a name, a unit or a path, it shows letter for letter.

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QProgressDialog>
#include <QTabBar>
#include <QTest>
#include <QTextDocumentFragment>
#include <QWindow>
#include <set>

#include "engine/io/model_file.h"
#include "engine/system/compile.h"
#include "support/checks.h"
#include "support/joints.h"
#include "ui/plots/plots.h"
#include "ui/results/result_table.h"
#include "ui/shell/dialogs.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

// Each odd text begins with this, which no markup can hide.
const QString oddStart = "Zq";

// Gathers what a user would read, by Qt's rules for each kind of text.
class Onlooker {
 public:
  explicit Onlooker(QString odd) : odd_(std::move(odd)) {}

  void lookEverywhere() {
    for (QWidget* widget : QApplication::allWidgets()) {
      if (auto* menu = qobject_cast<QMenu*>(widget)) {
        menus_.append(menu);
      }
    }
    for (const QPointer<QMenu>& menu : std::exchange(menus_, {})) {
      if (menu != nullptr) {
        Q_EMIT menu->aboutToShow();  // Some are filled only then, and delete their submenus.
      }
    }
    for (QWidget* widget : QApplication::allWidgets()) {
      lookAt(*widget);
    }
  }

  std::set<std::string> faults;
  std::set<std::string> placesSeen;

 private:
  static QString asRendered(const QString& text, Qt::TextFormat format = Qt::AutoText) {
    const bool isRich =
        format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text));
    return isRich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text;
  }

  static QString withoutMnemonics(QString text) {
    return text.replace(QRegularExpression("&(.)"), "\\1");
  }

  void read(const std::string& place, const QString& shown) {
    for (qsizetype at = shown.indexOf(oddStart); at >= 0; at = shown.indexOf(oddStart, at + 1)) {
      placesSeen.insert(place);
      const QString part = shown.mid(at, odd_.size());
      const bool isCutShort = part.contains("…") && odd_.startsWith(part.section("…", 0, 0));
      if (part != odd_ && !isCutShort) {
        faults.insert(place + ": " + shown.mid(at, 60).toStdString());
      }
    }
  }

  void lookAt(QWidget& widget) {
    read("tool tip", asRendered(widget.toolTip()));
    if (widget.isWindow() && widget.windowHandle() != nullptr) {
      read("title", widget.windowHandle()->title());
    }
    for (const QAction* action : widget.actions()) {
      read("action", withoutMnemonics(action->text()));
    }
    if (auto* label = qobject_cast<QLabel*>(&widget)) {
      label->ensurePolished();
      read(label->textFormat() == Qt::RichText ? "report" : "label",
           asRendered(label->text(), label->textFormat()));
    } else if (const auto* button = qobject_cast<QAbstractButton*>(&widget)) {
      read("button", withoutMnemonics(button->text()));
    } else if (const auto* tabs = qobject_cast<QTabBar*>(&widget)) {
      for (int tab = 0; tab < tabs->count(); ++tab) {
        read("tab", withoutMnemonics(tabs->tabText(tab)));
      }
    } else if (const auto* view = qobject_cast<QAbstractItemView*>(&widget)) {
      lookAtRows(view->model(), {});
    }
  }

  void lookAtRows(const QAbstractItemModel* model, const QModelIndex& parent) {
    for (int row = 0; model != nullptr && row < model->rowCount(parent); ++row) {
      for (int column = 0; column < model->columnCount(parent); ++column) {
        const QModelIndex cell = model->index(row, column, parent);
        read("cell", cell.data().toString());
        read("cell's tool tip", asRendered(cell.data(Qt::ToolTipRole).toString()));
      }
      if (model->hasChildren(model->index(row, 0, parent))) {
        lookAtRows(model, model->index(row, 0, parent));
      }
    }
  }

  QString odd_;
  QList<QPointer<QMenu>> menus_;
};

// It has a redundant loop, a coupler, a body that is loose, a warning, and a unit of its own.
Model modelNamed(const std::string& odd) {
  JointBench bench;
  bench.setSetting("timeIntegration.endTime", 0.05);
  bench.setDescription(odd);
  bench.fourBar({0, 1, 0}, {2, 1.5, 0}, {2, 0, 0}, {0, -g, 0});
  const ItemId wheel = bench.wheel("wheel", {{"limits", {1, 20}}});
  bench.add("Coupler", "gears",
            {{"joint1", "A"}, {"joint2", wheel}, {"scales", {1, 2}}, {"zeroAtStart", true}});
  bench.point("loose", 1, {3, 0, 0});
  bench.add(
      "SensorExpression", "gauge",
      {{"expressions", "dx(1), 0, t"}, {"unit", odd}, {"uses", ItemIds{bench.idOf("B on crank")}}});
  for (const Model plain = bench.result(); const Item* item : plain.items()) {
    bench.rename(item->id, odd + item->name);
  }
  return bench.result();
}

class OddNames : public Window {
 protected:
  void runToTheEnd() {
    document.solver().run();
    waitUntil([this] {
      const Snapshot& now = *document.snapshot();
      return document.isCurrent(now) && now.status == RunStatus::Finished;
    });
  }

  // Panels are filled only while they are in sight, and some after a pause.
  void showEachPanel(Onlooker& onlooker) {
    for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
      dock->show();
      dock->raise();
      QTest::qWait(60);
      onlooker.lookEverywhere();
    }
    window.findChild<QDockWidget*>("Inspector")->raise();
  }

  void expectShownAsItIs(const QString& odd) {
    const std::string name = odd.toStdString();
    Onlooker onlooker(odd);
    document.replace(compile(modelNamed(name)), odd, {});
    const ItemId gauge = document.model().at(name + "gauge").id;
    window.findChild<Plots*>()->add({gauge, outputsOf(document.system(), gauge).at(0).name}, 0);
    runToTheEnd();
    document.select(document.model().at(name + "crank").id);
    showEachPanel(onlooker);
    document.select({});
    for (const char* item : {"crank", "A", "B on crank", "gears", "gauge"}) {
      QTest::qWait(60);
      onlooker.lookEverywhere();
      document.select(document.model().at(name + item).id);
    }
    document.edit(odd, [](ModelEdit& edit) { edit.setDescription(""); });
    QTest::qWait(60);
    const std::unique_ptr<QObject> progress(showProgress(window, odd));
    onNextDialog([&](QWidget& box) {
      onlooker.lookEverywhere();
      box.close();
    });
    showError(window, odd, odd);
    EXPECT_EQ(onlooker.faults, std::set<std::string>());
    EXPECT_EQ(onlooker.placesSeen,
              (std::set<std::string>{"action", "button", "cell", "cell's tool tip", "label",
                                     "report", "title", "tool tip"}));
  }
};

TEST_F(OddNames, MarkupIsShownAndNotObeyed) {
  expectShownAsItIs(oddStart + "<b>&a&lt;%1%2<!--");
}

// Qt takes these for plain text, so escaping them would show.
TEST_F(OddNames, SignsAreNotEscapedTwice) {
  expectShownAsItIs(oddStart + "&a\"b'>");
}

TEST_F(OddNames, ATitleKeepsWhatLooksLikeTheMarkOfChanges) {
  document.replace(compile(document.model()), "a[*]b", {});
  EXPECT_EQ(window.windowHandle()->title(), "a[*]b - Pivotry");
}

TEST_F(OddNames, ACopiedTableHoldsNoFormula) {
  ResultTable table(document, "table");
  table.setContents({"Name", "Force"}, {{.name = "=1+1", .cells = {{"-2"}}}});
  QTest::keySequence(&table, QKeySequence::Copy);
  EXPECT_EQ(QApplication::clipboard()->text(), "Name\tForce\n'=1+1\t-2\n");
}

}  // namespace
}  // namespace pivotry::test
