#include "ui/studies/study_session.h"

#include <QPointer>
#include <filesystem>

#include "ui/shell/preferences.h"
#include "ui/workers.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

constexpr int millisecondsBetweenPolls = 100;

fs::path journalOf(const Study& study) {
  return fs::path(stateFolder().toStdString()) / "studies" / (study.fingerprint() + ".journal");
}

// `take` is called only if `owner` still lives.
template <class Work, class Take>
void inBackgroundFor(QObject& owner, Work work, Take take) {
  inBackground(work, [owner = QPointer(&owner), take](const auto& result) {
    if (owner != nullptr) {
      take(result);
    }
  });
}

StudySession::Plan planWith(const std::function<StudyPointer()>& makeStudy) {
  try {
    const StudyPointer study = makeStudy();
    std::error_code ignored;
    return {study, study->warnings(), fs::exists(journalOf(*study), ignored)};
  } catch (const InputError& error) {
    return {nullptr, error.diagnostics()};
  }
}

// Returns what went wrong, if anything.
std::string openJournal(Ledger& ledger) {
  const fs::path path = journalOf(*ledger.study());
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  try {
    ledger.openJournal(path);
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

StudySession::StudySession() {
  polling_.setInterval(millisecondsBetweenPolls);
  polling_.callOnTimeout(this, &StudySession::poll);
}

void StudySession::replan(std::function<StudyPointer()> makeStudy) {
  isPlanning_ = true;
  inBackgroundFor(
      *this, [makeStudy = std::move(makeStudy)] { return planWith(makeStudy); },
      [this, number = ++planNumber_](const Plan& plan) {
        if (number != planNumber_) {
          return;
        }
        plan_ = plan;
        isPlanning_ = false;
        if (std::exchange(startsWhenPlanned_, false)) {
          start();
        }
        Q_EMIT changed();
      });
}

void StudySession::start() {
  startsWhenPlanned_ = isPlanning_;
  if (!isPlanning_ && !isRunning() && plan_.study) {
    openLedger();
  }
}

void StudySession::openLedger() {
  isStarting_ = true;
  const auto ledger = isCurrent() && canResume() ? ledger_ : std::make_shared<Ledger>(plan_.study);
  inBackgroundFor(
      *this, [ledger] { return openJournal(*ledger); },
      [this, ledger, number = ++runNumber_](const std::string& trouble) {
        if (number != runNumber_) {
          ledger->closeJournal();
          return;
        }
        if (!trouble.empty()) {
          Q_EMIT reported(
              {Severity::Warning, "",
               "The study runs, but could not resume after the window is closed: " + trouble});
        }
        begin(ledger);
      });
  Q_EMIT changed();
}

void StudySession::begin(std::shared_ptr<Ledger> ledger) {
  isStarting_ = false;
  ledger_ = std::move(ledger);
  try {
    run_ = std::make_unique<StudyRun>(ledger_, RunLimits{.yieldsToWindow = true});
    polling_.start();
  } catch (const InputError& error) {
    ledger_->closeJournal();
    Q_EMIT reported(error.diagnostics().front());
  }
  Q_EMIT started();
  Q_EMIT resultsChanged();
  Q_EMIT changed();
}

void StudySession::cancel() {
  ++runNumber_;
  startsWhenPlanned_ = false;
  isStarting_ = false;
  if (run_) {
    run_->cancel();
  }
  Q_EMIT changed();
}

void StudySession::clear() {
  ledger_ = nullptr;
  cancel();
  Q_EMIT resultsChanged();
}

void StudySession::poll() {
  const bool hasEnded = run_->waitForEnd({});
  if (hasEnded) {
    polling_.stop();
    run_ = nullptr;
  }
  if (ledger_) {
    for (const Diagnostic& message : ledger_->takeMessages()) {
      Q_EMIT reported(message);
    }
    if (hasEnded) {
      closeJournal();
      Q_EMIT ended(ledger_->tally());
    }
    if (!ledger_->takeFinished().empty()) {
      Q_EMIT resultsChanged();
    }
  }
  Q_EMIT changed();
}

void StudySession::closeJournal() {
  if (const Tally tally = ledger_->tally(); tally.isComplete() && tally.lost == 0) {
    std::error_code ignored;
    fs::remove(journalOf(*ledger_->study()), ignored);
  }
  ledger_->closeJournal();
}

bool StudySession::isCurrent() const {
  return ledger_ && plan_.study && ledger_->study()->fingerprint() == plan_.study->fingerprint();
}

bool StudySession::canResume() const {
  if (!isCurrent()) {
    return plan_.hasJournal;
  }
  const Tally tally = ledger_->tally();
  return !tally.isComplete() || tally.lost > 0;
}

}  // namespace pivotry
