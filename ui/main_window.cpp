#include "ui/main_window.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include "ui/commands/commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/help_commands.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/results/accuracy_panel.h"
#include "ui/scripting/script_banner.h"
#include "ui/shell/autosave.h"
#include "ui/shell/docks.h"
#include "ui/shell/file_drop.h"
#include "ui/shell/preferences.h"
#include "ui/shell/recent_files.h"
#include "ui/shell/recovery.h"
#include "ui/shell/start_page.h"
#include "ui/shell/window_layout.h"
#include "ui/studies/case_replay.h"
#include "ui/studies/study_dialog.h"
#include "ui/subroutine_watch.h"
#include "ui/theme.h"
#include "ui/timeline/timeline_bar.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

void addThemeCommands(QMenu& menu) {
  QMenu* themes = menu.addMenu(QObject::tr("Theme"));
  auto* group = new QActionGroup(themes);
  const auto add = [&](const QString& name, const QString& text, Theme theme) {
    QAction* action = addCommand(*themes, name, text, {}, [theme] { chooseTheme(theme); });
    action->setCheckable(true);
    action->setChecked(theme == currentTheme());
    group->addAction(action);
  };
  add("lightTheme", QObject::tr("Light"), Theme::Light);
  add("darkTheme", QObject::tr("Dark"), Theme::Dark);
}

// Not at once, since the first model clears the messages.
void warnIfPreferencesAreNotKept(Document& document) {
  const Diagnostic warning{Severity::Warning, "", whyPreferencesAreNotKept().toStdString()};
  if (!warning.message.empty()) {
    QMetaObject::invokeMethod(
        &document, [&document, warning] { document.report(warning); }, Qt::QueuedConnection);
  }
}

}  // namespace

/// What carries the user's work from one run of the program to the next.
struct MainWindow::Memory {
  explicit Memory(MainWindow& window)
      : recent(window, window.document_, window.files_),
        autosave(window.document_, *window.viewport_),
        recovery(window, window.document_, window.files_, autosave) {}

  RecentFiles recent;
  Autosave autosave;
  Recovery recovery;
};

MainWindow::MainWindow(Document& document, Interpreter& interpreter)
    : document_(document),
      viewport_(new Viewport(document)),
      timelineBar_(new TimelineBar(document)),
      scripts_(document, interpreter),
      files_(*this, document, *viewport_, scripts_),
      memory_(scripts_.takesJobs() ? std::make_unique<Memory>(*this) : nullptr) {
  addCentre();
  fitToScreen(*this);
  addDocks();
  addCommands();
  addStatusBar();
  connectScripts();
  watchSubroutines(document);
  connect(&document, &Document::aboutToBeReplaced, this, enterWhatIsTyped);
  connect(&document, &Document::modelChanged, this, [this] { showTitle(); });
  connect(&document, &Document::saved, this, [this] { showTitle(); });
  docks_->takeLayoutAsUsual();
  if (memory_) {
    new FileDrop(*this, document, files_);
    // A command can load a library, or crash Python, before the document hears of it.
    connect(&scripts_, &ScriptSession::commandStarted, &memory_->autosave, &Autosave::writeAndWait);
    restoreLayout(*this);
    warnIfPreferencesAreNotKept(document);
  }
  viewport_->setFocus();
}

MainWindow::~MainWindow() = default;

void MainWindow::showStartPage() {
  docks_->showStartPage();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(files_.mayLeaveModel());
  if (!event->isAccepted()) {
    return;
  }
  if (memory_) {
    memory_->autosave.discard();
    docks_->hideStartPage();
    storeLayout(*this);
  }
  scripts_.request(ScriptRequest::Close);
}

void MainWindow::addCentre() {
  auto* centre = new QWidget;
  auto* column = new QVBoxLayout(centre);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(viewport_, 1);
  column->addWidget(timelineBar_);
  centre->setFocusProxy(viewport_);
  setCentralWidget(centre);
}

void MainWindow::addDocks() {
  StartPage* start = memory_ ? new StartPage(files_, memory_->recent, memory_->recovery) : nullptr;
  docks_ = std::make_unique<Docks>(*this, document_, *viewport_, scripts_, files_, start);
  connect(docks_.get(), &Docks::changed, this, &MainWindow::docksChanged);
  if (start != nullptr) {
    connect(start, &StartPage::finished, docks_.get(), &Docks::hideStartPage);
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
  QMenu* results = bar.addMenu(tr("&Results"));
  QMenu* view = bar.addMenu(tr("&View"));
  QMenu* examples = bar.addMenu(tr("E&xamples"));
  QMenu* help = bar.addMenu(tr("Hel&p"));

  addFileCommands(*file, *toolBar);
  toolBar->addSeparator();
  addEditCommands(*edit, *toolBar, document_);
  addToolCommands(*build, *this, document_, *viewport_);
  addModelCommands(*model, document_);
  toolBar->addSeparator();
  addRunCommands(*simulation, *toolBar, document_, scripts_, files_);
  connect(findChild<QAction*>("modes"), &QAction::triggered, docks_.get(), &Docks::showAnalysis);
  addStudies(*simulation);
  toolBar->addSeparator();
  addResultCommands(*results, *toolBar, document_, *docks_);
  results->addSeparator();
  timelineBar_->addCommandsTo(*results);
  toolBar->addSeparator();
  addViewCommands(*view, *toolBar, *viewport_);
  addStyleCommands(*view, document_);
  addThemeCommands(*view);
  view->addSeparator();
  docks_->addTo(*view);
  files_.addExamples(*examples);
  addHelpCommands(*help, *toolBar, *this);
}

void MainWindow::addFileCommands(QMenu& menu, QToolBar& toolBar) {
  files_.addOpenCommands(menu, toolBar);
  if (memory_) {
    memory_->recent.addTo(menu);
    memory_->recovery.addTo(menu);
    addCommand(menu, "showStartPage", tr("Start Page"), {}, [this] { showStartPage(); });
  }
  addCommand(menu, "showImportReport", tr("Import Report"), {},
             [this] { docks_->showImportReport(); });
  menu.addSeparator();
  files_.addSaveCommands(menu, toolBar);
  menu.addSeparator();
  addExportCommands(menu, toolBar, document_, *viewport_);
  menu.addSeparator();
  addCommand(menu, "quit", tr("Quit"), {tr("Ctrl+Q")}, [this] { close(); });
}

// A replayed case is never saved in place of the user's model.
void MainWindow::addStudies(QMenu& menu) {
  auto* replay = new CaseReplay(document_, this);
  connect(&files_, &FileCommands::aboutToKeepModel, replay, &CaseReplay::end);
  if (memory_) {
    memory_->autosave.takeModelFrom([replay] { return replay->usersModel(); });
  }
  addStudyCommand(menu, *this, document_, *replay);
}

void MainWindow::addStatusBar() {
  statusBar()->setSizeGripEnabled(false);
  auto* accuracy = new QToolButton;
  accuracy->setObjectName("accuracyInBrief");
  accuracy->setFocusPolicy(Qt::NoFocus);
  // Without text it would ask for a pixel more, and the view would jump at each run.
  accuracy->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
  accuracy->setToolTip(tr("Show how far this run can be trusted"));
  statusBar()->addPermanentWidget(accuracy);
  connect(accuracy, &QToolButton::clicked, this, [this] { docks_->show(Docks::Result::Accuracy); });
  connect(&document_, &Document::snapshotChanged, accuracy, [this, accuracy] {
    accuracy->setText(accuracyInBrief(*document_.timeline().recording()));
    accuracy->setEnabled(!accuracy->text().isEmpty());
  });

  auto* mobility = new QToolButton;
  mobility->setObjectName("mobility");
  mobility->setFocusPolicy(Qt::NoFocus);
  mobility->setToolTip(tr("Show the free motions and the redundant constraints"));
  statusBar()->addPermanentWidget(mobility);
  connect(mobility, &QToolButton::clicked, this, [this] { docks_->showFreeMotions(); });
  connect(&document_, &Document::snapshotChanged, mobility, [this, mobility] {
    const Snapshot& snapshot = *document_.snapshot();
    mobility->setText(snapshot.status == RunStatus::Failed ? tr("Stopped by an error")
                                                           : toQt(describe(snapshot.mobility)));
  });
}

void MainWindow::showTitle() {
  setWindowTitle(asWindowTitle(document_.title()) + "[*] - Pivotry");
  setWindowModified(document_.isModified());
}

}  // namespace pivotry
