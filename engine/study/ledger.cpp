#include "engine/study/ledger.h"

#include <utility>

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry {

std::string describe(const Tally& tally) {
  const std::string all = countOf(static_cast<long long>(tally.cases), "case");
  const std::string done =
      tally.isComplete() ? all : fmt::format("{} of {}", tally.finished(), all);
  return tally.failed == 0 ? done : fmt::format("{}, {} failed", done, tally.failed);
}

Ledger::Ledger(StudyPointer study)
    : study_(std::move(study)), results_(study_->cases().size()), tally_{results_.size()} {}

void Ledger::openJournal(const std::filesystem::path& path, bool restarts) {
  const std::lock_guard writing(journalMutex_);
  Journal::Contents found;
  journal_.reset();
  journal_.emplace(path, *study_, restarts, found);
  const std::lock_guard lock(mutex_);
  for (auto& [index, result] : found.results) {
    keep(index, std::move(result));
  }
  messages_.insert(messages_.end(), found.notes.begin(), found.notes.end());
}

void Ledger::closeJournal() {
  const std::lock_guard writing(journalMutex_);
  journal_.reset();
}

std::vector<std::size_t> Ledger::reopenCases() {
  const std::lock_guard lock(mutex_);
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < results_.size(); ++index) {
    if (!results_[index] || results_[index]->status == CaseStatus::Lost) {
      results_[index] = nullptr;
      open.push_back(index);
    }
  }
  tally_.failed -= std::exchange(tally_.lost, 0);
  return open;
}

void Ledger::record(std::size_t index, CaseResult result) {
  if (result.status != CaseStatus::Lost) {
    writeDown(index, result);
  }
  const std::lock_guard lock(mutex_);
  keep(index, std::move(result));
  finished_.push_back(index);
}

void Ledger::writeDown(std::size_t index, const CaseResult& result) {
  const std::lock_guard writing(journalMutex_);
  try {
    if (journal_) {
      journal_->add(index, result);
    }
  } catch (const InputError& error) {
    journal_.reset();
    const std::lock_guard lock(mutex_);
    messages_.push_back(
        {Severity::Warning, "",
         fmt::format("{} The study goes on, but could resume only from here.", error.what())});
  }
}

void Ledger::keep(std::size_t index, CaseResult result) {
  if (results_.at(index)) {
    return;
  }
  if (result.outputs) {
    if (!lastOutputs_ || *lastOutputs_ != *result.outputs) {
      lastOutputs_ = result.outputs;
    }
    result.outputs = lastOutputs_;
  }
  ++(result.status == CaseStatus::Solved ? tally_.solved : tally_.failed);
  tally_.lost += result.status == CaseStatus::Lost ? 1 : 0;
  results_[index] = std::make_shared<CaseResult>(std::move(result));
}

ResultPointer Ledger::resultOf(std::size_t index) const {
  const std::lock_guard lock(mutex_);
  return results_.at(index);
}

std::vector<ResultPointer> Ledger::results() const {
  const std::lock_guard lock(mutex_);
  return results_;
}

Tally Ledger::tally() const {
  const std::lock_guard lock(mutex_);
  return tally_;
}

std::vector<std::size_t> Ledger::takeFinished() {
  const std::lock_guard lock(mutex_);
  return std::exchange(finished_, {});
}

std::vector<Diagnostic> Ledger::takeMessages() {
  const std::lock_guard lock(mutex_);
  return std::exchange(messages_, {});
}

}  // namespace pivotry
