#include <QMenu>
#include <QToolBar>

#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/theme.h"

namespace pivotry {

void addEditCommands(QMenu& menu, QToolBar& toolBar, Document& document) {
  QAction* undo = addCommand(menu, "undo", QObject::tr("Undo"), {QObject::tr("Ctrl+Z")},
                             [&] { document.undo(); });
  QAction* redo =
      addCommand(menu, "redo", QObject::tr("Redo"),
                 {QObject::tr("Ctrl+Shift+Z"), QObject::tr("Ctrl+Y")}, [&] { document.redo(); });
  toolBar.addActions({undo, redo});
  QObject::connect(&document, &Document::modelChanged, &menu, [undo, redo, &document] {
    const History& history = document.history();
    undo->setEnabled(history.canUndo());
    undo->setText(QObject::tr("Undo %1").arg(toQt(history.undoLabel())).trimmed());
    redo->setEnabled(history.canRedo());
    redo->setText(QObject::tr("Redo %1").arg(toQt(history.redoLabel())).trimmed());
  });

  menu.addSeparator();
  QAction* remove =
      addCommand(menu, "delete", QObject::tr("Delete"), {QKeySequence::Delete}, [&document] {
        document.edit(QObject::tr("delete"),
                      [&](ModelEdit& edit) { edit.remove(document.selection()); });
      });
  remove->setEnabled(false);
  QObject::connect(&document, &Document::selectionChanged, remove, [remove, &document] {
    remove->setEnabled(static_cast<bool>(document.selection()));
  });
}

}  // namespace pivotry
