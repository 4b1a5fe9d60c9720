#include "ui/commands/commands.h"

#include <QApplication>
#include <QFile>
#include <QMenu>

#include "ui/theme.h"

namespace pivotry {

void enterWhatIsTyped() {
  QWidget* field = QApplication::focusWidget();
  if (field != nullptr && !field->inherits("pivotry::ConsoleInput") &&
      (field->inherits("QLineEdit") || field->inherits("QPlainTextEdit"))) {
    field->clearFocus();
  }
}

QAction* addCommand(QMenu& menu, const QString& name, const QString& text,
                    const QList<QKeySequence>& shortcuts, const std::function<void()>& run) {
  QAction* action = menu.addAction(text, &menu, [run] {
    enterWhatIsTyped();
    run();
  });
  action->setObjectName(name);
  action->setShortcuts(shortcuts);
  if (QFile::exists(":/icons/" + name + ".svg")) {
    action->setIcon(icon(name));
  }
  if (!shortcuts.isEmpty()) {
    action->setToolTip(QString("%1 (%2)").arg(
        action->iconText(), shortcuts.front().toString(QKeySequence::NativeText)));
  }
  return action;
}

}  // namespace pivotry
