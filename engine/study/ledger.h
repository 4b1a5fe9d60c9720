#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/study/journal.h"

namespace pivotry {

using ResultPointer = std::shared_ptr<const CaseResult>;

struct Tally {
  std::size_t cases = 0;
  std::size_t solved = 0;
  std::size_t failed = 0;  ///< The lost ones too.
  std::size_t lost = 0;

  std::size_t finished() const { return solved + failed; }
  bool isComplete() const { return finished() == cases; }
};

/// "12 of 40 cases, 1 failed".
std::string describe(const Tally& tally);

/// The results of a study so far. Any thread may call any member.
class Ledger {
 public:
  explicit Ledger(StudyPointer study);

  const StudyPointer& study() const { return study_; }

  /// Takes the results that the file has, and from now on adds each new one to it. Throws
  /// InputError.
  void openJournal(const std::filesystem::path& path, bool restarts = false);
  void closeJournal();

  /// Forgets the lost cases, and returns all that have no result.
  std::vector<std::size_t> reopenCases();

  void record(std::size_t index, CaseResult result);

  /// Null for a case that has none yet.
  ResultPointer resultOf(std::size_t index) const;
  std::vector<ResultPointer> results() const;
  Tally tally() const;

  /// Since the last call: the cases that were recorded, and what there is to say of the journal.
  std::vector<std::size_t> takeFinished();
  std::vector<Diagnostic> takeMessages();

 private:
  void keep(std::size_t index, CaseResult result);
  void writeDown(std::size_t index, const CaseResult& result);

  const StudyPointer study_;

  mutable std::mutex mutex_;
  std::vector<ResultPointer> results_;
  Headings lastOutputs_;  // Cases share them.
  Tally tally_;
  std::vector<std::size_t> finished_;
  std::vector<Diagnostic> messages_;

  std::mutex journalMutex_;  // Apart, so that no reader waits for the disk. It is locked first.
  std::optional<Journal> journal_;
};

}  // namespace pivotry
