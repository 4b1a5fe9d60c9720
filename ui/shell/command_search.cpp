#include "ui/shell/command_search.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QTreeWidget>
#include <QVBoxLayout>

#include "ui/forms/parameter_form.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr QSize searchSize(600, 400);
constexpr int distanceFromTop = 72;

enum Column { TextColumn, MenusColumn, ShortcutColumn, ColumnCount };

QIcon blankIcon() {
  QPixmap blank(16, 16);
  blank.fill(Qt::transparent);
  return blank;
}

QTreeWidget* makeList() {
  auto* list = new QTreeWidget;
  list->setColumnCount(ColumnCount);
  list->setHeaderHidden(true);
  list->setRootIsDecorated(false);
  list->setUniformRowHeights(true);
  list->setFocusPolicy(Qt::NoFocus);
  list->header()->setStretchLastSection(false);
  list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  list->header()->setSectionResizeMode(TextColumn, QHeaderView::Stretch);
  list->header()->setSectionResizeMode(MenusColumn, QHeaderView::Stretch);
  return list;
}

QTreeWidgetItem* makeRow(const MenuEntry& entry) {
  const QAction& action = *entry.action;
  auto* row = new QTreeWidgetItem(
      {entry.text, entry.menus.join(" › "), action.shortcut().toString(QKeySequence::NativeText)});
  const bool hasIcon = action.isIconVisibleInMenu() && !action.icon().isNull();
  row->setIcon(TextColumn, hasIcon ? action.icon() : blankIcon());
  row->setForeground(MenusColumn, themeColor(Ink::Faint));
  row->setTextAlignment(ShortcutColumn, Qt::AlignRight | Qt::AlignVCenter);
  row->setDisabled(!entry.isEnabled);
  return row;
}

}  // namespace

CommandSearch::CommandSearch(QMainWindow& window)
    : QFrame(&window, Qt::Popup),
      entries_(menuEntries(*window.menuBar())),
      query_(new QLineEdit),
      list_(makeList()),
      hint_(plainLabel({}, "faint")) {
  setObjectName("commandSearch");
  setAttribute(Qt::WA_DeleteOnClose);
  query_->setPlaceholderText(tr("Type a command"));
  query_->addAction(icon("search"), QLineEdit::LeadingPosition);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(8, 8, 8, 8);
  column->addWidget(query_);
  column->addWidget(list_);
  column->addWidget(hint_);

  connect(query_, &QLineEdit::textChanged, this, [this] { showMatches(); });
  connect(list_, &QTreeWidget::clicked, this, [this](const QModelIndex& row) { run(row.row()); });
  showMatches();
  resize(searchSize.boundedTo(window.size() - QSize(0, distanceFromTop)));
  move(window.mapToGlobal(QPoint((window.width() - width()) / 2, distanceFromTop)));
  query_->setFocus();
}

// These are the keys that the field has no use for.
void CommandSearch::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: run(list_->currentIndex().row()); break;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
      static_cast<QObject*>(list_)->event(event);  // If it were sent, it could come back here.
      event->accept();
      break;
    default: QFrame::keyPressEvent(event);
  }
}

void CommandSearch::showMatches() {
  std::erase_if(entries_, [](const MenuEntry& entry) { return entry.action == nullptr; });
  matches_ = bestMatches(entries_, query_->text());
  list_->clear();
  for (const MenuEntry& entry : matches_) {
    list_->addTopLevelItem(makeRow(entry));
  }
  if (matches_.empty()) {
    hint_->setText(tr("No command has these words."));
  } else if (!matches_.front().isEnabled) {
    hint_->setText(tr("This cannot be done now. It may need something to be selected."));
  } else {
    hint_->setText(tr("Up and Down choose, Enter runs, Esc closes."));
    list_->setCurrentItem(list_->topLevelItem(0));
  }
}

void CommandSearch::run(int row) {
  if (row < 0 || !matches_[row].isEnabled || matches_[row].action == nullptr) {
    return;
  }
  QAction* action = matches_[row].action;
  close();  // First, so that the command finds the focus where the user left it.
  action->trigger();
}

}  // namespace pivotry
