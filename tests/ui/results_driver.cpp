#include "ui/results_driver.h"

#include <QApplication>
#include <QFileDialog>
#include <QListWidget>
#include <QMenuBar>
#include <QToolButton>
#include <QTreeWidget>

#include "engine/system/compile.h"
#include "ui/examples.h"
#include "ui/plain_text.h"

namespace pivotry::test {
namespace {

QAction& actionNamed(const QWidget& menu, const QString& text) {
  for (QAction* action : menu.actions()) {
    if (action->text().remove('&') == text) {
      return *action;
    }
  }
  throw std::runtime_error("the menu has no '" + text.toStdString() + "'");
}

}  // namespace

void Results::open(const Model& model) {
  document.replace(compile(model), "Slider crank", {});
  settle();
}

Model Results::sliderCrank(const std::vector<std::string>& assignments) {
  ModelEdit edit(loadExample("slider-crank"));
  edit.assign("timeIntegration.simulateInRealtime=false");
  for (const std::string& assignment : assignments) {
    edit.assign(assignment);
  }
  return edit.result();
}

void Results::runToEnd() {
  const SnapshotPointer before = document.timeline().live();
  real::click(real::centreOf(find<QToolButton>("runButton")));
  waitUntil([&] {
    return document.snapshot() != before && document.snapshot()->status == RunStatus::Finished;
  });
}

void Results::clickInTree(const QString& name, int button) {
  auto& tree = find<QTreeWidget>("tree");
  const QTreeWidgetItem* row = tree.findItems(name, Qt::MatchRecursive).at(0);
  tree.scrollToItem(row);
  real::click(tree.viewport()->mapToGlobal(tree.visualItemRect(row).center()), button);
}

void Results::rightClickInTree(const QString& name) {
  clickInTree(name, 3);
  waitUntil([] { return QApplication::activePopupWidget() != nullptr; });
}

void Results::choose(const QStringList& path) {
  auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
  for (const QString& text : path) {
    QMenuBar& bar = *window.menuBar();
    QAction& action = menu != nullptr ? actionNamed(*menu, text) : actionNamed(bar, text);
    const QPoint place = menu != nullptr ? menu->mapToGlobal(menu->actionGeometry(&action).center())
                                         : bar.mapToGlobal(bar.actionGeometry(&action).center());
    menu = action.menu();
    real::moveTo(place - QPoint(9, 0));  // A menu heeds no click until the mouse has moved on it.
    real::click(place);
    waitUntil([&] { return menu == nullptr || menu->isVisible(); });
  }
}

QModelIndex Results::findCell(ResultTable& table, const QString& row, const QString& column) {
  QModelIndex found;
  waitUntil([&] {
    const QAbstractItemModel& model = *table.model();
    const QModelIndexList rows = model.match(model.index(0, 0), Qt::DisplayRole, row);
    for (int index = 0; !rows.empty() && index < model.columnCount() && !found.isValid(); ++index) {
      if (model.headerData(index, Qt::Horizontal) == column) {
        found = rows.front().siblingAtColumn(index);
      }
    }
    return found.isValid() && !found.data().toString().isEmpty();
  });
  return found;
}

ResultCell Results::cellOf(const QString& table, const QString& row, const QString& column) {
  auto& found = dynamic_cast<ResultTable&>(*window.findChild<QTreeView*>(table));
  const QModelIndex cell = findCell(found, row, column);
  return found.rows().at(cell.row()).cells.at(cell.column() - 1);
}

void Results::clickCell(const QString& table, const QString& row, const QString& column,
                        int button) {
  auto& found = dynamic_cast<ResultTable&>(*window.findChild<QTreeView*>(table));
  waitUntil([&] { return found.isVisible(); });
  const QRect cell = found.visualRect(findCell(found, row, column));
  real::click(found.viewport()->mapToGlobal(cell.center()), button);
}

void Results::willSaveAs(const QString& name) {
  answerFileDialog(toQt(folder / name.toStdString()));
}

void Results::waitForMessage(const QString& text) {
  const auto& messages = *window.findChild<QListWidget*>("messages");
  waitUntil([&] { return !messages.findItems(text, Qt::MatchContains).empty(); });
  activate(window);
}

void Results::waitForFrameAt(double time) {
  waitUntil([&] {
    return std::abs(viewport.frame()->time - time) < 1e-12 &&
           viewport.frame()->quality == Quality::Best;
  });
}

}  // namespace pivotry::test
