#include "ui/commands/commands.h"

#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include "engine/model/code.h"
#include "ui/commands/file_commands.h"
#include "ui/document.h"
#include "ui/scripting/script_session.h"
#include "ui/theme.h"
#include "ui/translation.h"
#include "ui/viewport/viewport.h"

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

QAction* addCommand(QMenu& menu, const QString& name, const QString& text,
                    const QList<QKeySequence>& shortcuts, const std::function<void()>& run) {
  QAction* action = menu.addAction(text, &menu, [run] {
    QWidget* field = QApplication::focusWidget();
    if (field != nullptr && !field->inherits("pivotry::ConsoleInput") &&
        (field->inherits("QLineEdit") || field->inherits("QPlainTextEdit"))) {
      field->clearFocus();
    }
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

void addViewCommands(QMenu& menu, QToolBar& toolBar, Viewport& viewport) {
  toolBar.addAction(addCommand(menu, "fit", tr("Fit"), {tr("F")}, [&] { viewport.fit(); }));

  const std::vector<std::tuple<const char*, const char*, StandardView>> views = {
      {"Front", "1", StandardView::Front},
      {"Back", "Ctrl+1", StandardView::Back},
      {"Right", "3", StandardView::Right},
      {"Left", "Ctrl+3", StandardView::Left},
      {"Top", "7", StandardView::Top},
      {"Bottom", "Ctrl+7", StandardView::Bottom},
      {"Isometric", "0", StandardView::Isometric}};
  QMenu* directions = menu.addMenu(icon("views"), tr("Look From"));
  for (const auto& [name, key, view] : views) {
    addCommand(*directions, name, tr(name), {tr(key)},
               [&viewport, view = view] { viewport.lookFrom(view); });
  }
  directions->menuAction()->setToolTip(tr("Look from a side (1, 3, 7, 0)"));
  toolBar.addAction(directions->menuAction());
  static_cast<QToolButton*>(toolBar.widgetForAction(directions->menuAction()))
      ->setPopupMode(QToolButton::InstantPopup);

  QAction* orthographic = addCommand(menu, "orthographic", tr("Orthographic"), {tr("5")}, [&] {
    viewport.setOrthographic(!viewport.camera().isOrthographic());
  });
  orthographic->setCheckable(true);
  orthographic->setIconVisibleInMenu(false);
  toolBar.addAction(orthographic);
  QObject::connect(&viewport, &Viewport::cameraChanged, orthographic, [orthographic, &viewport] {
    orthographic->setChecked(viewport.camera().isOrthographic());
  });
}

}  // namespace pivotry
