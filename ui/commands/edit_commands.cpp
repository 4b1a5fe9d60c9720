#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QToolBar>

#include "engine/editing/relations.h"
#include "engine/editing/visibility.h"
#include "ui/commands/commands.h"
#include "ui/commands/selection_commands.h"
#include "ui/commands/unit_commands.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

// Qt leaves these keys to text that can be edited, but not to text that is only read, as the
// console's output is.
class TextKeyGuard : public QObject {
 public:
  explicit TextKeyGuard(QObject* parent) : QObject(parent) {
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* focus) {
      if (focus != nullptr && (focus->inherits("QPlainTextEdit") || focus->inherits("QTextEdit") ||
                               focus->inherits("QLineEdit"))) {
        focus->installEventFilter(this);
      }
    });
  }

 protected:
  bool eventFilter(QObject* /*field*/, QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride) {
      return false;
    }
    for (const auto key : {QKeySequence::Copy, QKeySequence::Cut, QKeySequence::Paste,
                           QKeySequence::SelectAll, QKeySequence::Delete}) {
      if (static_cast<QKeyEvent*>(event)->matches(key)) {
        event->accept();
        return true;
      }
    }
    return false;
  }
};

void addHistoryCommands(QMenu& menu, QToolBar& toolBar, Document& document) {
  QAction* undo = addCommand(menu, "undo", tr("Undo"), {tr("Ctrl+Z")}, [&] { document.undo(); });
  QAction* redo = addCommand(menu, "redo", tr("Redo"), {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")},
                             [&] { document.redo(); });
  toolBar.addActions({undo, redo});
  QObject::connect(&document, &Document::modelChanged, &menu, [undo, redo, &document] {
    const History& history = document.history();
    undo->setEnabled(history.canUndo());
    undo->setText(tr("Undo %1").arg(asCaption(toQt(history.undoLabel()))).trimmed());
    redo->setEnabled(history.canRedo());
    redo->setText(tr("Redo %1").arg(asCaption(toQt(history.redoLabel()))).trimmed());
  });
}

}  // namespace

void addEditCommands(QMenu& menu, QToolBar& toolBar, Document& document) {
  addHistoryCommands(menu, toolBar, document);
  new TextKeyGuard(&menu);
  auto* commands = new SelectionCommands(*toolBar.window(), document);
  const auto add = [&](const char* name, const QString& text, const QKeySequence& key,
                       void (SelectionCommands::*run)()) {
    return addCommand(menu, name, text, {key}, [commands, run] { (commands->*run)(); });
  };
  menu.addSeparator();
  QAction* cut = add("cut", tr("Cut"), tr("Ctrl+X"), &SelectionCommands::cut);
  QAction* copy = add("copy", tr("Copy"), tr("Ctrl+C"), &SelectionCommands::copy);
  add("paste", tr("Paste"), tr("Ctrl+V"), &SelectionCommands::paste);
  QAction* duplicate =
      add("duplicate", tr("Duplicate"), tr("Ctrl+D"), &SelectionCommands::duplicate);
  QAction* remove = add("delete", tr("Delete"), QKeySequence::Delete, &SelectionCommands::remove);
  QAction* rename = add("rename", tr("Rename"), tr("F2"), &SelectionCommands::rename);
  menu.addSeparator();
  addCommand(menu, "selectAll", tr("Select All"), {tr("Ctrl+A")},
             [&document] { document.selectAll(mechanismOf(document.model())); });
  QAction* hide = add("hide", tr("Hide"), tr("H"), &SelectionCommands::hideOrShow);
  add("showAll", tr("Show All"), tr("Alt+H"), &SelectionCommands::showAll);
  menu.addSeparator();
  addUnitCommands(menu);

  const auto enable = [=, &document] {
    for (QAction* action : {cut, copy, duplicate, remove, rename}) {
      action->setEnabled(!document.selected().empty());
    }
    hide->setEnabled(std::ranges::any_of(
        document.selected(), [&](ItemId id) { return canBeHidden(document.model().at(id)); }));
    hide->setText(hide->isEnabled() && !commands->isAnyInSight() ? tr("Show") : tr("Hide"));
  };
  QObject::connect(&document, &Document::selectionChanged, &menu, enable);
  QObject::connect(&document, &Document::modelChanged, &menu, enable);
  enable();
}

}  // namespace pivotry
