#include "ui/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include "engine/core/text.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/panels/analysis_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/joints_panel.h"
#include "ui/panels/messages_panel.h"
#include "ui/panels/model_tree.h"
#include "ui/panels/parameters_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/scripting/console_panel.h"
#include "ui/scripting/script_banner.h"
#include "ui/subroutine_watch.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"

namespace pivotry {

MainWindow::MainWindow(Document& document, Interpreter& interpreter)
    : document_(document),
      viewport_(new Viewport(document)),
      scripts_(document, interpreter),
      files_(*this, document, *viewport_, scripts_) {
  setCentralWidget(viewport_);
  resize(QSize(1440, 900).boundedTo(0.94 * screen()->availableSize()));
  addDocks();
  addCommands();
  addStatusBar();
  connectScripts();
  watchSubroutines(document);
  connect(&document, &Document::modelChanged, this, [this] { showTitle(); });
  connect(&document, &Document::saved, this, [this] { showTitle(); });
  viewport_->setFocus();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  viewport_->setFocus();  // Enters what is being typed.
  event->setAccepted(files_.mayLeaveModel());
  if (event->isAccepted()) {
    scripts_.request(ScriptRequest::Close);
  }
}

QDockWidget* MainWindow::addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(title);
  dock->setWidget(panel);
  addDockWidget(area, dock);
  docks_.push_back(dock);
  // Where a tab names the panel, a title bar would only repeat it.
  auto* noTitleBar = new QWidget(dock);
  const auto chooseTitleBar = [this, dock, noTitleBar] {
    const QList<QDockWidget*> others = tabifiedDockWidgets(dock);
    const bool hasTab = std::any_of(others.begin(), others.end(),
                                    [](QDockWidget* other) { return !other->isHidden(); });
    QWidget* titleBar = hasTab ? noTitleBar : nullptr;
    // Setting one shows a floating dock anew, which would call this again without end.
    if (dock->titleBarWidget() != titleBar) {
      dock->setTitleBarWidget(titleBar);
    }
  };
  connect(this, &MainWindow::docksChanged, dock, chooseTitleBar, Qt::QueuedConnection);
  connect(dock, &QDockWidget::visibilityChanged, this, &MainWindow::docksChanged);
  connect(dock, &QDockWidget::dockLocationChanged, this, &MainWindow::docksChanged);
  return dock;
}

void MainWindow::addDocks() {
  setDockOptions(AllowTabbedDocks | GroupedDragging);  // So that a tab can be dragged out.
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  QDockWidget* tree = addDock(tr("Model"), new ModelTree(document_), Qt::LeftDockWidgetArea);
  QDockWidget* joints = addDock(tr("Joints"), new JointsPanel(document_), Qt::LeftDockWidgetArea);
  QDockWidget* parameters =
      addDock(tr("Parameters"), new ParametersPanel(document_), Qt::LeftDockWidgetArea);
  QDockWidget* messages =
      addDock(tr("Messages"), new MessagesPanel(document_), Qt::BottomDockWidgetArea);
  QDockWidget* inspector =
      addDock(tr("Inspector"), new Inspector(document_), Qt::RightDockWidgetArea);
  QDockWidget* solver = addDock(tr("Solver"), new SettingsPanel(document_, SettingsGroup::Solver),
                                Qt::RightDockWidgetArea);
  QDockWidget* view =
      addDock(tr("Visualization"), new SettingsPanel(document_, SettingsGroup::View),
              Qt::RightDockWidgetArea);
  analysis_ =
      addDock(tr("Analysis"), new AnalysisPanel(document_, *viewport_), Qt::RightDockWidgetArea);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  tabifyDockWidget(inspector, solver);
  tabifyDockWidget(solver, analysis_);
  tabifyDockWidget(analysis_, view);
  inspector->raise();
  tabifyDockWidget(joints, parameters);
  joints->raise();
  resizeDocks({tree, inspector}, {270, 360}, Qt::Horizontal);
  resizeDocks({tree, joints}, {460, 340}, Qt::Vertical);
  resizeDocks({messages}, {100}, Qt::Vertical);
  if (scripts_.takesJobs()) {
    addConsole(*messages);
  }

  connect(&document_, &Document::selectionChanged, inspector, [this, inspector] {
    if (document_.selection()) {
      inspector->raise();
    }
  });
  connect(&document_, &Document::reported, messages, [this, messages](const Diagnostic& message) {
    if (message.severity == Severity::Note) {
      return;
    }
    // Somebody who is typing in the console is not taken away from it for a warning.
    if (message.severity == Severity::Error || console_ == nullptr ||
        !console_->widget()->hasFocus()) {
      messages->show();
      messages->raise();
    }
    if (message.message.find('\n') != std::string::npos) {
      makeRoomFor(*messages);
    }
  });
}

void MainWindow::addConsole(QDockWidget& messages) {
  console_ = addDock(tr("Python"), new ConsolePanel(scripts_), Qt::BottomDockWidgetArea);
  tabifyDockWidget(&messages, console_);
  messages.raise();
  connect(
      console_, &QDockWidget::visibilityChanged, this,
      [this](bool isVisible) {
        if (isVisible && console_->isVisible() && !console_->visibleRegion().isEmpty()) {
          makeRoomFor(*console_);
        }
      },
      Qt::QueuedConnection);
  connect(&scripts_, &ScriptSession::scriptStarted, this, [this] { showConsole(); });
}

void MainWindow::showConsole() {
  console_->show();
  console_->raise();
}

// The bottom panels start low, to leave the room to the view.
void MainWindow::makeRoomFor(QDockWidget& dock) {
  const int wanted = std::min(210, height() / 3);
  if (!dock.isFloating() && dock.height() < wanted) {
    resizeDocks({&dock}, {wanted}, Qt::Vertical);
  }
}

void MainWindow::connectScripts() {
  new ScriptBanner(document_, scripts_, *viewport_);
  connect(&scripts_, &ScriptSession::windowRequested, this, &QWidget::setVisible);
  connect(&scripts_, &ScriptSession::lookRequested, this, [this](const LookRequest& request) {
    viewport_->lookAlong({request.toEye[0], request.toEye[1], request.toEye[2]});
  });
  connect(&scripts_, &ScriptSession::pictureRequested, this,
          [this](const SnapshotPointer& snapshot, const QString& path) {
            viewport_->exportPicture({snapshot, viewport_->capture().view, path.toStdString()});
          });
}

void MainWindow::addCommands() {
  QToolBar* toolBar = addToolBar(tr("Tool Bar"));
  toolBar->setObjectName("toolBar");
  toolBar->setMovable(false);
  toolBar->setIconSize({20, 20});
  QMenuBar& bar = *menuBar();
  QMenu* file = bar.addMenu(tr("&File"));
  QMenu* edit = bar.addMenu(tr("&Edit"));
  QMenu* build = bar.addMenu(tr("&Build"));
  QMenu* model = bar.addMenu(tr("&Model"));
  QMenu* simulation = bar.addMenu(tr("&Simulation"));
  QMenu* view = bar.addMenu(tr("&View"));
  QMenu* examples = bar.addMenu(tr("E&xamples"));
  QMenu* help = bar.addMenu(tr("&Help"));

  files_.fill(*file, *examples, *toolBar);
  toolBar->addSeparator();
  addEditCommands(*edit, *toolBar, document_);
  addToolCommands(*build, *this, document_, *viewport_);
  addModelCommands(*model, document_);
  toolBar->addSeparator();
  addRunCommands(*simulation, *toolBar, document_, scripts_, files_);
  connect(findChild<QAction*>("modes"), &QAction::triggered, this, [this] { showAnalysis(); });
  toolBar->addSeparator();
  addViewCommands(*view, *toolBar, *viewport_);
  view->addSeparator();
  for (const QDockWidget* dock : docks_) {
    view->addAction(dock->toggleViewAction());
  }
  if (console_ != nullptr) {
    view->addSeparator();
    addCommand(*view, "console", tr("Type Python"), {tr("F12")}, [this] {
      showConsole();
      console_->widget()->setFocus();
    });
  }
  addCommand(*help, "about", tr("About Pivotry"), {}, [this] {
    QMessageBox::about(
        this, tr("About Pivotry"),
        tr("<h3>Pivotry %1</h3><p>A studio for multibody dynamics, under the MIT licence.</p>")
            .arg(PIVOTRY_VERSION));
  });
}

void MainWindow::addStatusBar() {
  statusBar()->setSizeGripEnabled(false);
  auto* mobility = new QToolButton;
  mobility->setObjectName("mobility");
  mobility->setFocusPolicy(Qt::NoFocus);
  mobility->setToolTip(tr("Show the free motions and the redundant constraints"));
  statusBar()->addPermanentWidget(mobility);
  connect(mobility, &QToolButton::clicked, this, [this] { showAnalysis(); });
  connect(&document_, &Document::snapshotChanged, mobility, [this, mobility] {
    const Snapshot& snapshot = *document_.snapshot();
    mobility->setText(snapshot.status == RunStatus::Failed ? tr("Stopped by an error")
                                                           : toQt(describe(snapshot.mobility)));
  });
}

void MainWindow::showAnalysis() {
  analysis_->show();
  analysis_->raise();
}

void MainWindow::showTitle() {
  setWindowTitle(document_.title() + "[*] - Pivotry");
  setWindowModified(document_.isModified());
}

}  // namespace pivotry
