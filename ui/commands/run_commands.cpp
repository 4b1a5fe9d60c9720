#include <QComboBox>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include "engine/model/code.h"
#include "ui/commands/commands.h"
#include "ui/commands/file_commands.h"
#include "ui/document.h"
#include "ui/scripting/script_session.h"
#include "ui/theme.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

// Speed 0 stands for flat out.
QComboBox* makeSpeedList(Document& document) {
  auto* list = new QComboBox;
  list->setObjectName("speed");
  list->setToolTip(tr("How fast simulated time passes"));
  list->setFocusPolicy(Qt::NoFocus);
  list->setMinimumWidth(104);
  for (const double speed : {0.02, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0}) {
    list->addItem(speed == 1 ? tr("Real time") : QString("%1×").arg(speed), speed);
  }
  list->addItem(tr("Flat out"), 0.0);

  QObject::connect(list, &QComboBox::activated, list, [list, &document] {
    const double speed = list->currentData().toDouble();
    document.edit(tr("change the speed"), [=](ModelEdit& edit) {
      edit.setSetting("timeIntegration.simulateInRealtime", speed > 0);
      if (speed > 0) {
        edit.setSetting("timeIntegration.realtimeFactor", speed);
      }
    });
  });
  QObject::connect(&document, &Document::modelChanged, list, [list, &document] {
    const SolverSettings& settings = document.system().settings.solver;
    const double speed = settings.simulateInRealtime ? settings.realtimeFactor : 0;
    list->setPlaceholderText(QString("%1×").arg(speed));
    list->setCurrentIndex(list->findData(speed));
  });
  return list;
}

}  // namespace

void addRunCommands(QMenu& menu, QToolBar& toolBar, Document& document, ScriptSession& scripts,
                    FileCommands& files) {
  SolverThread& solver = document.solver();
  QAction* run = addCommand(menu, "run", tr("Run"), {tr("Space"), tr("F5")}, [&] {
    Timeline& timeline = document.timeline();
    if (scripts.activity() == Activity::Replaying) {
      timeline.setPlaying(!timeline.isPlaying());
    } else if (scripts.drivesView()) {
      scripts.request(ScriptRequest::Toggle);
    } else if (hasUnloadedCode(document.model())) {
      files.offerToRunCode();
    } else {
      if (!document.isRunning()) {
        timeline.goLive();
      }
      solver.toggle();
    }
  });
  run->setToolTip(tr("Run or pause (Space)"));
  QAction* step = addCommand(menu, "step", tr("Step"), {tr("F10"), tr(".")}, [&] {
    document.timeline().goLive();
    solver.step();
  });
  QAction* reset = addCommand(menu, "reset", tr("Reset"), {tr("Ctrl+R"), tr("Shift+F5")},
                              [&] { solver.reset(); });
  toolBar.addActions({run, step, reset});
  QAction* speed = toolBar.addWidget(makeSpeedList(document));
  menu.addSeparator();
  toolBar.addSeparator();
  QAction* statics =
      addCommand(menu, "statics", tr("Solve Statics"), {tr("F6")}, [&] { solver.solveStatics(); });
  QAction* modes =
      addCommand(menu, "modes", tr("Find Modes"), {tr("F7")}, [&] { solver.findModes(); });
  toolBar.addActions({statics, modes});
  menu.addSeparator();
  addCommand(menu, "interruptPython", tr("Interrupt Python"), {tr("Ctrl+.")},
             [&] { scripts.interrupt(); });
  QObject::connect(&document, &Document::lendingChanged, run, [=, &document] {
    for (QAction* action : {step, reset, speed, statics, modes}) {
      action->setEnabled(!document.isLent());
    }
  });

  auto* button = static_cast<QToolButton*>(toolBar.widgetForAction(run));
  button->setObjectName("runButton");
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  run->setIconVisibleInMenu(false);
  QObject::connect(&document, &Document::snapshotChanged, run, [run, &document, &scripts] {
    const bool isMoving = scripts.activity() == Activity::Replaying
                              ? document.timeline().isPlaying()
                              : document.isRunning();
    const QString text = isMoving ? tr("Pause") : tr("Run");
    if (text != run->text()) {
      run->setText(text);
      run->setIcon(icon(isMoving ? "pause" : "run"));
    }
  });
}

}  // namespace pivotry
