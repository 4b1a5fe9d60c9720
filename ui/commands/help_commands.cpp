#include "ui/commands/help_commands.h"

#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

#include "engine/core/version.h"
#include "ui/commands/commands.h"
#include "ui/shell/command_search.h"
#include "ui/shell/controls_sheet.h"
#include "ui/shell/manual.h"
#include "ui/theme.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

void addAtFarEnd(QToolBar& toolBar, QAction& action) {
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  toolBar.addWidget(gap);
  toolBar.addAction(&action);
  auto* button = static_cast<QToolButton*>(toolBar.widgetForAction(&action));
  button->setObjectName("searchButton");
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

}  // namespace

void addHelpCommands(QMenu& menu, QToolBar& toolBar, QMainWindow& window) {
  QAction* search =
      addCommand(menu, "searchCommands", tr("Search Commands…"), {tr("Ctrl+K"), tr("F3")},
                 [&] { (new CommandSearch(window))->show(); });
  search->setIcon(icon("search"));
  search->setIconText(tr("Search commands"));
  addAtFarEnd(toolBar, *search);
  addCommand(menu, "showManual", tr("Manual"), {tr("Shift+F1")}, [&] { showManual(window); });
  addCommand(menu, "controls", tr("Keyboard and Mouse"), {tr("F1")},
             [&] { showControlsSheet(window); });
  menu.addSeparator();
  addCommand(menu, "about", tr("About Pivotry"), {}, [&] {
    QMessageBox box(
        QMessageBox::NoIcon, tr("About Pivotry"),
        tr("<h3>Pivotry %1</h3><p>A studio for multibody dynamics, under the MIT licence.</p>")
            .arg(QString::fromStdString(version())),
        QMessageBox::Ok, &window);
    box.setTextFormat(Qt::RichText);
    box.setIconPixmap(window.windowIcon().pixmap(64));
    box.exec();
  });
}

}  // namespace pivotry
