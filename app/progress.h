#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/options.h"
#include "engine/run/simulation.h"

// Long work on the command line: its progress on a terminal, and Ctrl-C.

namespace pivotry {

/// Times, in rising order, at which a dynamic run calls `arrive`.
struct Stops {
  std::vector<double> times;
  std::function<void()> arrive;
};

/// Runs to the end, printing messages and, on a terminal, progress. Ctrl-C stops it. A model that
/// cannot even start is bad input.
int simulate(const Options& options, Simulation& simulation,
             const std::function<void(double, const Readout&)>& onSample = {},
             const Stops& stops = {});

/// `work` reports the share that it has done. That is shown on a terminal, and after Ctrl-C it
/// throws Interrupted.
void showingProgress(const std::string& doing,
                     const std::function<void(const std::function<void(double)>&)>& work);

/// The same for work that reports in words, and may have messages to print.
using StatusReport = std::function<void(const std::string&, const std::vector<Diagnostic>&)>;
void showingStatus(const Options& options, const std::function<void(const StatusReport&)>& work);

}  // namespace pivotry
