#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/system/system.h"

namespace pivotry {

/// It ends the heading of a column that redundant constraints leave open.
constexpr std::string_view indeterminateMark = " (indeterminate)";

/// What a run writes in each row: the time, the sensors, and the other outputs if the settings ask
/// for them. A model without sensors gets the outputs of the whole model.
class Columns {
 public:
  /// The heading of a column that is indeterminate in `first` says so.
  Columns(const System& system, const Readout& first, bool isStatic);

  /// Such as "tip.x [m]".
  const std::vector<std::string>& headings() const { return headings_; }

  /// Appends one row to `values`. The first time that a column without the mark is indeterminate,
  /// it returns a warning.
  std::optional<Diagnostic> read(const Readout& readout, std::vector<double>& values);

 private:
  void add(const std::string& name, const Output& output, const Readout& first);

  std::vector<Output> outputs_;
  std::vector<std::string> headings_;
  std::vector<bool> isMarked_;
  bool hasWarned_ = false;
};

}  // namespace pivotry
