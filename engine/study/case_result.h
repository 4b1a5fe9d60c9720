#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace pivotry {

/// What a study takes from each output of a dynamic run. Statics have only the first.
inline constexpr std::array<std::string_view, 5> measureNames = {"final", "min", "max", "mean",
                                                                 "rms"};

enum class CaseStatus {
  Solved,
  Failed,  ///< The case is invalid, or its solver or code has failed. It would do so again.
  Lost,    ///< It ran out of time, or its process died. It is tried again when the study resumes.
};

using Headings = std::shared_ptr<const std::vector<std::string>>;

struct CaseResult {
  CaseStatus status = CaseStatus::Solved;
  std::string reason;    ///< Why it is not solved.
  std::string warnings;  ///< These two have one line for each message.

  /// Of the outputs, as Columns gives them. Null unless it is solved.
  Headings outputs;

  /// The measures, output by output. One that has no value is not a number.
  std::vector<double> values;
};

}  // namespace pivotry
