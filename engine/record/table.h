#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/columns.h"

namespace pivotry {

class SpillFile;

/// Rows of output with the same columns, in memory or on the disk. The first column is the time.
class TablePart {
 public:
  using Headings = std::shared_ptr<const std::vector<std::string>>;

  /// With a file, the values go there. Throws InputError if that cannot take them.
  TablePart(Headings headings, std::vector<double> values, std::shared_ptr<SpillFile> file = {});

  const Headings& headings() const { return headings_; }
  double lastTime() const { return lastTime_; }
  std::size_t bytesInMemory() const { return values_.size() * sizeof(double); }

  /// One row after the other. Throws InputError if the disk fails.
  std::vector<double> values() const;

 private:
  Headings headings_;
  double lastTime_;
  std::size_t count_;
  std::vector<double> values_;
  std::shared_ptr<SpillFile> file_;
  std::size_t offset_ = 0;
};

/// Every row of a run, in order. An edit may change the columns between two parts. The parts are
/// immutable, so any thread may read them.
using Table = std::vector<std::shared_ptr<const TablePart>>;

/// Keeps every row. What does not fit in memory goes to a temporary file. It belongs to the
/// solver's thread.
class TableRecorder {
 public:
  /// Returns what the user should know of it, if anything.
  std::optional<Diagnostic> add(const System& system, const Readout& readout, bool isStatic,
                                std::size_t mostBytesInMemory);

  /// Throws InputError if the disk fails.
  void dropRowsAfter(double time);

  Table table() const;

 private:
  std::optional<Diagnostic> closePart(std::size_t mostBytesInMemory);

  std::uint64_t revision_ = 0;
  std::optional<Columns> columns_;
  TablePart::Headings headings_;
  std::vector<double> open_;
  Table closed_;
  std::size_t bytesInMemory_ = 0;
  std::shared_ptr<SpillFile> file_;
  bool hasEnded_ = false;  // The disk has refused more.
};

}  // namespace pivotry
