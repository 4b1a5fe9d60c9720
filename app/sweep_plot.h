#pragma once

#include "app/commands.h"
#include "engine/study/study_table.h"

namespace pivotry {

/// The picture of `pivotry sweep --plot`, if one is asked for. Every member throws InputError.
class SweepPlot {
 public:
  /// Checks all that is known before a case is solved.
  SweepPlot(const SweepOptions& asked, const Study& study);

  /// The first solved case shows which results there are, so a wrong name need not wait for all.
  void checkResultOnceKnown(const Ledger& ledger);

  /// Some case must be solved. Returns whether a picture was asked for.
  bool write(const StudyTable& table) const;

 private:
  const SweepOptions& asked_;
  std::size_t variable_ = 0;
  bool isSvg_ = false;
  bool isResultChecked_ = false;
};

}  // namespace pivotry
