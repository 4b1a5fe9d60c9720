#pragma once

#include <string>
#include <vector>

#include "engine/run/simulation.h"

// The benchmark problems that ship as examples, against their reference curves.

namespace pivotry::test {

/// The largest error of one quantity over the whole curve.
struct Deviation {
  std::string quantity;
  std::string unit;
  double tolerance = 0;
  double largest = 0;
};

struct ProblemResult {
  std::vector<Deviation> deviations;
  RunStatistics statistics;
  std::vector<Diagnostic> messages;
};

/// The names of their files in assets/examples.
const std::vector<std::string>& problemNames();

/// `assignments` are as for --set.
SystemPointer loadProblem(const std::string& name,
                          const std::vector<std::string>& assignments = {});

/// Throws if the solver fails.
ProblemResult solveProblem(const std::string& name,
                           const std::vector<std::string>& assignments = {});

/// How far from its reference the heavy top's centre is at t = 0.2 s, in so many equal steps.
double errorOfHeavyTop(const std::string& method, int stepCount);

}  // namespace pivotry::test
