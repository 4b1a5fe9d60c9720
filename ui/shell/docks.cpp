#include "ui/shell/docks.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QStatusBar>
#include <algorithm>

#include "ui/commands/commands.h"
#include "ui/commands/file_commands.h"
#include "ui/document.h"
#include "ui/panels/analysis_panel.h"
#include "ui/panels/import_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/joints_panel.h"
#include "ui/panels/messages_panel.h"
#include "ui/panels/mobility_section.h"
#include "ui/panels/model_tree.h"
#include "ui/panels/parameters_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/plain_text.h"
#include "ui/plots/plots.h"
#include "ui/plots/plots_panel.h"
#include "ui/results/accuracy_panel.h"
#include "ui/results/free_body_panel.h"
#include "ui/results/peaks_panel.h"
#include "ui/scripting/console_panel.h"
#include "ui/scripting/script_session.h"
#include "ui/shell/dock_dragging.h"

namespace pivotry {
namespace {

constexpr int millisecondsOfANote = 6000;
constexpr int narrowestList = 180;

void bringForward(QDockWidget& dock) {
  dock.show();
  dock.raise();
}

// Qt counts a dock among the tabs that it has floated away from.
bool isShownAsTab(const QDockWidget* dock) {
  return !dock->isHidden() && !dock->isFloating();
}

}  // namespace

Docks::Docks(QMainWindow& window, Document& document, Viewport& viewport, ScriptSession& scripts,
             FileCommands& files, QWidget* startPage)
    : window_(window) {
  window.setDockOptions(QMainWindow::AllowTabbedDocks);
  new DockDragging(window);
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

  constexpr Qt::DockWidgetArea left = Qt::LeftDockWidgetArea;
  constexpr Qt::DockWidgetArea right = Qt::RightDockWidgetArea;
  tree_ = add(tr("Model"), new ModelTree(document), left);
  joints_ = add(tr("Joints"), new JointsPanel(document), left);
  // A small window would squeeze the names out of them, and they would not grow again with it.
  tree_->widget()->setMinimumWidth(narrowestList);
  joints_->widget()->setMinimumWidth(narrowestList);
  QDockWidget* parameters = add(tr("Parameters"), new ParametersPanel(document), left);
  messages_ = add(tr("Messages"), new MessagesPanel(document), Qt::BottomDockWidgetArea);
  inspector_ = add(tr("Inspector"), new Inspector(document), right);
  QDockWidget* solver =
      add(tr("Solver"), new SettingsPanel(document, SettingsGroup::Solver), right);
  auto* analysis = new AnalysisPanel(document, viewport);
  analysis_ = add(tr("Analysis"), analysis, right);
  mobility_ = &analysis->mobility();
  connect(analysis_, &QDockWidget::visibilityChanged, mobility_, &MobilitySection::setInSight);
  QDockWidget* view =
      add(tr("Visualization"), new SettingsPanel(document, SettingsGroup::View), right);
  if (startPage != nullptr) {
    // As one more tab it takes no room from the view, and gives way to the inspector by itself.
    start_ = add(tr("Start"), startPage, right);
    window.tabifyDockWidget(start_, inspector_);
    start_->hide();
  }
  for (QDockWidget* dock : {solver, analysis_, view}) {
    window.tabifyDockWidget(inspector_, dock);
  }
  window.tabifyDockWidget(joints_, parameters);
  inspector_->raise();
  joints_->raise();
  if (scripts.takesJobs()) {
    addConsole(scripts);
  }

  addResults(document);
  addImportReport(document, files);

  giveUsualSizes();
  followDocument(document);
}

void Docks::takeLayoutAsUsual() {
  usualLayout_ = window_.saveState();
}

void Docks::addTo(QMenu& menu) {
  for (const QDockWidget* dock : docks_) {
    if (dock != start_) {
      menu.addAction(dock->toggleViewAction());
    }
  }
  addCommand(menu, "resetLayout", tr("Reset Layout"), {}, [this] { reset(); });
  if (console_ != nullptr) {
    menu.addSeparator();
    addCommand(menu, "console", tr("Type Python"), {tr("F12")}, [this] {
      bringForward(*console_);
      console_->widget()->setFocus();
    });
  }
}

void Docks::reset() {
  dropDraggedDock(window_);
  // A stored layout may have a floating group of tabs, which would stay behind as an empty window.
  for (QDockWidget* dock : docks_) {
    if (dock->parentWidget() != &window_) {
      window_.addDockWidget(Qt::RightDockWidgetArea, dock);
    }
  }
  window_.restoreState(usualLayout_);
  giveUsualSizes();
}

void Docks::giveUsualSizes() {
  const int width = window_.width();
  window_.resizeDocks({tree_, inspector_}, {std::min(260, width / 4), std::min(360, 2 * width / 5)},
                      Qt::Horizontal);
  window_.resizeDocks({tree_, joints_}, {460, 340}, Qt::Vertical);
  window_.resizeDocks({messages_}, {std::min(100, window_.height() / 8)}, Qt::Vertical);
}

void Docks::showFreeMotions() {
  showAnalysis();
  mobility_->showFreeMotions();
}

void Docks::show(Result result) {
  QDockWidget& dock = *results_.at(static_cast<std::size_t>(result));
  bringForward(dock);
  makeRoomFor(dock, result == Result::Plots ? 320 : 230);
}

void Docks::showAnalysis() {
  bringForward(*analysis_);
}

void Docks::showImportReport() {
  bringForward(*import_);
  makeRoomFor(*import_);
}

void Docks::showStartPage() {
  bringForward(*start_);
  start_->widget()->setFocus();
}

void Docks::hideStartPage() {
  if (start_->isHidden()) {
    return;
  }
  window_.centralWidget()->setFocus();  // Or a field would get it, and swallow the shortcuts.
  start_->hide();
  inspector_->raise();
}

QDockWidget* Docks::add(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(title, &window_);
  dock->setObjectName(title);
  dock->setWidget(panel);
  window_.addDockWidget(area, dock);
  docks_.push_back(dock);
  // Where a tab names the panel, a title bar would only repeat it.
  auto* noTitleBar = new QWidget(dock);
  const auto chooseTitleBar = [this, dock, noTitleBar] {
    const QList<QDockWidget*> others = window_.tabifiedDockWidgets(dock);
    const bool hasTab =
        !dock->isFloating() && std::any_of(others.begin(), others.end(), isShownAsTab);
    QWidget* titleBar = hasTab ? noTitleBar : nullptr;
    // Setting one shows a floating dock anew, which would call this again without end.
    if (dock->titleBarWidget() != titleBar) {
      dock->setTitleBarWidget(titleBar);
    }
  };
  connect(this, &Docks::changed, dock, chooseTitleBar, Qt::QueuedConnection);
  connect(dock, &QDockWidget::visibilityChanged, this, &Docks::changed);
  connect(dock, &QDockWidget::topLevelChanged, this, &Docks::changed);
  connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::changed);
  return dock;
}

void Docks::addConsole(ScriptSession& scripts) {
  console_ = add(tr("Python"), new ConsolePanel(scripts), Qt::BottomDockWidgetArea);
  window_.tabifyDockWidget(messages_, console_);
  messages_->raise();
  connect(
      console_, &QDockWidget::visibilityChanged, this,
      [this](bool isVisible) {
        if (isVisible && console_->isVisible() && !console_->visibleRegion().isEmpty()) {
          makeRoomFor(*console_);
        }
      },
      Qt::QueuedConnection);
  connect(&scripts, &ScriptSession::scriptStarted, this, [this] { bringForward(*console_); });
}

void Docks::addResults(Document& document) {
  constexpr Qt::DockWidgetArea bottom = Qt::BottomDockWidgetArea;
  plots_ = new Plots(document, &window_);
  results_ = {add(tr("Plots"), new PlotsPanel(document, *plots_), bottom),
              add(tr("Peak Loads"), new PeaksPanel(document), bottom),
              add(tr("Free Body"), new FreeBodyPanel(document), bottom),
              add(tr("Accuracy"), new AccuracyPanel(document, *plots_), bottom)};
  for (std::size_t index = 0; index < results_.size(); ++index) {
    QDockWidget* dock = results_.at(index);
    dock->widget()->setMinimumSize(1, 1);  // Or the largest would set the size of all beside it.
    window_.tabifyDockWidget(messages_, dock);
    const auto makeRoom = [this, dock, index] {
      if (isInSight(*dock->widget())) {
        show(static_cast<Result>(index));
      }
    };
    connect(dock, &QDockWidget::visibilityChanged, this, makeRoom, Qt::QueuedConnection);
  }
  messages_->raise();
  connect(plots_, &Plots::curveAdded, this, [this] { show(Result::Plots); });
}

// It has a tab only while the open model has a report.
void Docks::addImportReport(Document& document, FileCommands& files) {
  auto* panel = new ImportPanel(document, files);
  import_ = add(tr("Import Report"), panel, Qt::BottomDockWidgetArea);
  window_.tabifyDockWidget(messages_, import_);
  import_->hide();
  messages_->raise();
  connect(&files, &FileCommands::imported, this, &Docks::showImportReport);
  const auto hideIfEmpty = [this, panel] {
    if (!panel->hasReport() && !import_->isHidden()) {
      import_->hide();
    }
  };
  connect(&document, &Document::replaced, this, hideIfEmpty, Qt::QueuedConnection);
}

void Docks::followDocument(Document& document) {
  connect(&document, &Document::selectionChanged, this, [this, &document] {
    if (document.selection()) {
      inspector_->raise();
    }
  });
  connect(&document, &Document::reported, this, [this](const Diagnostic& message) {
    if (message.severity == Severity::Note) {
      if (!isInSight(*messages_->widget())) {
        window_.statusBar()->showMessage(asSentence(describe(message)), millisecondsOfANote);
      }
      return;
    }
    // Somebody who is typing in the console is not taken away from it for a warning.
    if (message.severity == Severity::Error || console_ == nullptr ||
        !console_->widget()->hasFocus()) {
      bringForward(*messages_);
    }
    if (message.message.find('\n') != std::string::npos) {
      makeRoomFor(*messages_);
    }
  });
}

// The bottom panels start low, to leave the room to the view.
void Docks::makeRoomFor(QDockWidget& dock, int height) {
  const int wanted = std::min(height, window_.height() * 9 / 25);
  if (!dock.isFloating() && dock.height() < wanted) {
    window_.resizeDocks({&dock}, {wanted}, Qt::Vertical);
  }
}

}  // namespace pivotry
