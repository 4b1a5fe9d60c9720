#pragma once

#include <functional>

#include "engine/core/diagnostic.h"
#include "engine/model/model.h"
#include "engine/study/case_result.h"

namespace pivotry {

enum class CaseAnalysis { Dynamics, Statics, DynamicsFromEquilibrium };

/// What is done with each case.
struct Procedure {
  CaseAnalysis analysis = CaseAnalysis::Dynamics;
  double measureFrom = 0;  ///< The motion before this time does not count.

  std::size_t measureCount() const {
    return analysis == CaseAnalysis::Statics ? 1 : measureNames.size();
  }
};

/// It hears often of the share of a case that is done. To end the case it throws Interrupted, at
/// that call and at every later one.
using CaseWatch = std::function<void(double share)>;

/// Compiles, solves and measures a model on this thread. Whatever is wrong with the model is in the
/// result. Throws Interrupted if `watch` does.
CaseResult solveCase(const Model& model, const Procedure& procedure, const CaseWatch& watch);

}  // namespace pivotry
