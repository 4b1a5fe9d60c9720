#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/columns.h"

namespace pivotry {

/// Rows of output with the same columns.
struct RecordedRows {
  std::shared_ptr<const std::vector<std::string>> headings;
  std::vector<double> values;  ///< One row after the other.
};

/// The samples of a run, in order. An edit may change the columns between two parts. The parts are
/// immutable, so any thread may read them.
using Recording = std::vector<std::shared_ptr<const RecordedRows>>;

/// Keeps every sample of a run, until its memory is spent. It belongs to the solver's thread.
class Recorder {
 public:
  static constexpr std::size_t defaultBytes = std::size_t{512} << 20U;

  explicit Recorder(std::size_t mostBytes = defaultBytes) : mostBytes_(mostBytes) {}

  /// Returns what the user should know of it, if anything.
  std::optional<Diagnostic> add(const System& system, const Readout& readout, bool isStatic);

  const Recording& recording();

 private:
  void closePart();

  std::size_t mostBytes_;
  std::size_t bytes_ = 0;
  std::uint64_t revision_ = 0;
  std::optional<Columns> columns_;
  RecordedRows open_;
  Recording closed_;
};

}  // namespace pivotry
