#include "ui/studies/study_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QStyle>
#include <QTabWidget>

#include "engine/core/text.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/results/paced_refresher.h"
#include "ui/studies/case_replay.h"
#include "ui/studies/study_form.h"
#include "ui/studies/study_results.h"
#include "ui/studies/study_session.h"

namespace pivotry {
namespace {

constexpr QSize usualSize(544, 610);
constexpr int millisecondsBeforePlanning = 120;
constexpr int millisecondsBetweenTables = 200;
constexpr int stepsOfProgress = 1000;
constexpr qsizetype longestRemark = 320;

// An empty text hides it.
void say(QLabel& label, const char* role, const QString& text) {
  if (label.property("role") != role) {
    label.setProperty("role", role);
    label.style()->polish(&label);
  }
  const bool isLong = text.size() > longestRemark;
  label.setText(isLong ? text.left(longestRemark) + "…" : text);
  label.setToolTip(isLong ? asToolTip(text) : QString());
  label.setVisible(!text.isEmpty());
}

class StudyDialog : public QDialog {
 public:
  StudyDialog(QWidget& window, Document& document, CaseReplay& replay)
      : QDialog(&window), document_(document), replay_(replay) {
    setObjectName("studyDialog");
    setWindowTitle(tr("Parameter Study"));
    addPages();
    addFooter();
    connectParts();
    placeBeside(window);
    takeOtherModel();
  }

 protected:
  // The table of cases may have been edited meanwhile.
  void changeEvent(QEvent* event) override {
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
      planning_.start();
    }
    QDialog::changeEvent(event);
  }

  // A study goes on while the dialog is closed.
  void done(int result) override {
    replay_.end();
    QDialog::done(result);
  }

 private:
  void addPages() {
    auto* scroller = new QScrollArea;
    scroller->setWidget(form_);
    scroller->setWidgetResizable(true);
    auto* cases = new QWidget;
    auto* casesColumn = new QVBoxLayout(cases);
    casesColumn->setContentsMargins(0, 0, 0, 0);
    casesColumn->addWidget(scroller, 1);
    casesColumn->addWidget(planRemark_);
    planRemark_->setObjectName("planRemark");

    auto* replayRow = new QHBoxLayout;
    replayRow->addWidget(replayRemark_, 1);
    replayRow->addWidget(adopt_);
    replayRow->addWidget(back_);
    results_->layout()->addWidget(caseRemark_);
    static_cast<QVBoxLayout*>(results_->layout())->addLayout(replayRow);
    caseRemark_->setObjectName("caseRemark");
    replayRemark_->setObjectName("replayRemark");
    adopt_->setToolTip(tr("Give your model the values of this case"));
    back_->setToolTip(tr("Show your own model again"));

    pages_->setDocumentMode(true);
    pages_->addTab(cases, tr("Cases"));
    pages_->addTab(results_, tr("Results"));
  }

  void addFooter() {
    progress_->setObjectName("studyProgress");
    progress_->setRange(0, stepsOfProgress);
    status_->setObjectName("studyStatus");
    run_->setProperty("role", "primary");
    run_->setMinimumWidth(84);
    QPushButton* close = makePlainButton("closeStudy", tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    auto* footer = new QHBoxLayout;
    footer->addWidget(progress_, 1);
    footer->addWidget(status_, 1);
    footer->addWidget(close);
    footer->addWidget(cancel_);
    footer->addWidget(run_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 2, 12, 10);
    column->addWidget(pages_, 1);
    column->addLayout(footer);
  }

  void connectParts() {
    planning_.setSingleShot(true);
    planning_.setInterval(millisecondsBeforePlanning);
    planning_.callOnTimeout(this, [this] { plan(); });
    connect(form_, &StudyForm::changed, this, [this] { planning_.start(); });
    connect(&document_, &Document::modelChanged, this, [this] { modelRefresher_.request(); });
    connect(&document_, &Document::replaced, this, [this] { takeOtherModel(); });

    connect(run_, &QPushButton::clicked, this, [this] { start(); });
    connect(cancel_, &QPushButton::clicked, &session_, &StudySession::cancel);
    connect(&session_, &StudySession::changed, this, [this] { showStatus(); });
    connect(&session_, &StudySession::reported, &document_, &Document::report);
    connect(&session_, &StudySession::resultsChanged, this, [this] { tableRefresher_.request(); });
    connect(&session_, &StudySession::ended, this, [this](const Tally& tally) {
      if (!isVisible()) {
        document_.report(
            {Severity::Note, "", "The parameter study has ended after " + describe(tally) + "."});
      }
    });
    connect(&session_, &StudySession::started, this, [this] {
      replay_.end();
      choose(std::nullopt);
      showTable();
      pages_->setCurrentWidget(results_);
    });

    connect(results_, &StudyResults::caseChosen, this,
            [this](std::size_t index) { replay(index); });
    connect(&replay_, &CaseReplay::ended, this, [this] { choose(std::nullopt); });
    connect(back_, &QPushButton::clicked, &replay_, &CaseReplay::end);
    connect(adopt_, &QPushButton::clicked, this, [this] { adoptValues(); });
  }

  // Over the right-hand panels, so that the view stays in sight.
  void placeBeside(const QWidget& window) {
    const QRect room = window.geometry() & window.screen()->availableGeometry();
    resize(usualSize.boundedTo(room.size()));
    move(room.right() - width() - 4, std::max(room.top(), room.bottom() - height() - 56));
  }

  QString keyOfModel() const {
    return document_.path().isEmpty() ? document_.title() : document_.path();
  }

  void takeOtherModel() {
    session_.clear();
    choose(std::nullopt);
    showTable();
    form_->setModel(document_.model());
    form_->setSetup(storedSetup(keyOfModel()));
    pages_->setCurrentIndex(0);
    plan();
  }

  void plan() {
    planning_.stop();
    session_.replan([setup = form_->setup(), model = replay_.usersModel(),
                     path = document_.path()] { return planStudy(setup, model, path); });
  }

  void start() {
    storeSetup(keyOfModel(), form_->setup());
    plan();
    session_.start();
  }

  void showTable() {
    const Ledger* ledger = session_.ledger();
    results_->setTable(ledger != nullptr ? std::make_shared<StudyTable>(*ledger) : nullptr);
    showCase();
  }

  void showStatus() {
    const StudySession::Plan& plan = session_.plan();
    QStringList remarks;
    for (const Diagnostic& message : plan.messages) {
      remarks.append(asSentence(describe(message)));
    }
    const bool canVary = !document_.model().parameters().empty();  // The form says why not.
    say(*planRemark_, plan.study ? "caution" : "error", canVary ? remarks.join('\n') : QString());

    const bool isRunning = session_.isRunning();
    const StudyRun* run = session_.run();
    progress_->setVisible(isRunning);
    status_->setVisible(!isRunning);
    cancel_->setVisible(isRunning);
    run_->setVisible(!isRunning);
    run_->setEnabled(plan.study != nullptr);
    const QString runText = session_.isCurrent() ? tr("Run Again") : tr("Run");
    run_->setText(session_.canResume() ? tr("Resume") : runText);
    progress_->setValue(run != nullptr ? static_cast<int>(stepsOfProgress * run->shareDone()) : 0);
    progress_->setFormat(run != nullptr ? toQt(run->describeProgress()) : tr("Starting"));
    status_->setText(describeRest());
  }

  QString describeRest() const {
    const StudyPointer& study = session_.plan().study;
    if (session_.isCurrent()) {
      const Tally tally = session_.ledger()->tally();
      return (tally.isComplete() ? tr("Finished %1") : tr("Cancelled after %1"))
          .arg(toQt(describe(tally)));
    }
    if (!study) {
      return session_.ledger() != nullptr ? tr("The results are of an earlier study") : QString();
    }
    const QString count = toQt(countOf(static_cast<long long>(study->cases().size()), "case"));
    if (session_.canResume()) {
      return tr("%1, begun earlier").arg(count);
    }
    return session_.ledger() != nullptr ? tr("%1. The results are of an earlier study").arg(count)
                                        : count;
  }

  void replay(std::size_t index) {
    QString refusal;
    try {
      replay_.show(results_->table()->study(), index);
    } catch (const InputError& error) {
      replay_.end();
      refusal = asSentence(error.what());
    }
    choose(index, refusal);
  }

  void choose(std::optional<std::size_t> index, const QString& refusal = {}) {
    chosen_ = index;
    refusal_ = refusal;
    showCase();
    layout()->activate();  // The remarks take room from the table, whose row must stay in sight.
    results_->layout()->activate();
    results_->mark(index);
  }

  void showCase() {
    const std::shared_ptr<const StudyTable>& table = results_->table();
    const CaseResult* result = chosen_ && table ? table->resultOf(*chosen_) : nullptr;
    if (!refusal_.isEmpty()) {
      say(*caseRemark_, "error", refusal_);
    } else if (result != nullptr && result->status != CaseStatus::Solved) {
      say(*caseRemark_, "error", asSentence(result->reason));
    } else {
      say(*caseRemark_, "caution", result != nullptr ? asSentence(result->warnings) : QString());
    }
    const bool isReplaying = chosen_ && table && replay_.isActive();
    if (isReplaying) {
      say(*replayRemark_, "value",
          tr("The view shows %1.").arg(toQt(table->study().cases().describe(*chosen_))));
    } else {
      say(*replayRemark_, "faint", table ? tr("Click a row or a dot to replay it.") : QString());
    }
    adopt_->setVisible(isReplaying);
    back_->setVisible(isReplaying);
  }

  void adoptValues() {
    const std::shared_ptr<const StudyTable> table = results_->table();
    const Cases& cases = table->study().cases();
    const std::size_t index = *chosen_;
    replay_.end();
    document_.edit(tr("use the values of case %1").arg(toQt(cases.nameOf(index))),
                   [&](ModelEdit& edit) { cases.assign(edit, index); });
  }

  Document& document_;
  CaseReplay& replay_;
  StudySession session_;
  QTimer planning_;
  std::optional<std::size_t> chosen_;
  QString refusal_;  // Why that case cannot be replayed.

  QTabWidget* pages_ = new QTabWidget;
  StudyForm* form_ = new StudyForm;
  QLabel* planRemark_ = makeRemark("error");
  StudyResults* results_ = new StudyResults(document_);
  QLabel* caseRemark_ = makeRemark("error");
  QLabel* replayRemark_ = makeRemark("faint");
  QPushButton* adopt_ = makePlainButton("adoptCase", tr("Use Its Values"));
  QPushButton* back_ = makePlainButton("endReplay", tr("End Replay"));
  QProgressBar* progress_ = new QProgressBar;
  QLabel* status_ = makeRemark("faint");
  QPushButton* cancel_ = makePlainButton("cancelStudy", tr("Cancel"));
  QPushButton* run_ = makePlainButton("runStudy", tr("Run"));

  PacedRefresher modelRefresher_{*this, millisecondsBeforePlanning,
                                 [this] { form_->setModel(replay_.usersModel()); }};
  PacedRefresher tableRefresher_{*this, millisecondsBetweenTables, [this] { showTable(); }};
};

}  // namespace

void addStudyCommand(QMenu& menu, QWidget& window, Document& document, CaseReplay& replay) {
  menu.addSeparator();
  QAction* action = addCommand(menu, "parameterStudy", QObject::tr("Parameter Study (Sweep)…"),
                               {QObject::tr("F8")}, [&] {
                                 auto* dialog = window.findChild<QDialog*>("studyDialog");
                                 if (dialog == nullptr) {
                                   dialog = new StudyDialog(window, document, replay);
                                 }
                                 dialog->show();
                                 dialog->raise();
                                 dialog->activateWindow();
                               });
  action->setToolTip(QObject::tr("Sweep named parameters, and compare the cases (F8)"));
}

}  // namespace pivotry
