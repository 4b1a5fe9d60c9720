#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/run/snapshot.h"

namespace pivotry {

struct RunStatistics {
  std::int64_t steps = 0;
  std::int64_t iterations = 0;
  std::int64_t splitSteps = 0;  ///< Steps that converged only in shorter parts.
};

/// A system and its state, moving forward in time. One thread at a time may use it.
/// It never throws for a fault of the model: it stops at the last good state, and has a failure().
class Simulation {
 public:
  /// Assembles the start.
  explicit Simulation(SystemPointer system);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  void reset();

  /// Goes on from the present instant with an edited model, and clears any failure.
  void applyEdit(SystemPointer edited);

  /// One step, also past the end time. Returns false if it has failed, now or before.
  bool step();

  bool hasReachedEnd() const;
  const std::optional<Diagnostic>& failure() const { return failure_; }

  const System& system() const { return *system_; }
  const State& state() const { return state_; }
  double time() const { return state_.time; }

  const RunStatistics& statistics() const { return statistics_; }

  /// Reactions, loads and sensors at the present instant. Asking does not disturb the run.
  const Readout& readout();
  Snapshot snapshot();

  /// At the last assembly or readout.
  const Mobility& mobility() const { return mobility_; }

  /// The notes, warnings and errors since the last call.
  std::vector<Diagnostic> takeMessages();

 private:
  struct Workspace;

  void guarded(const std::function<void()>& work);
  void assemble();
  void planSteps();
  void advance();
  void advanceInParts(double h, double time, int suspect);

  SystemPointer system_;
  std::unique_ptr<Workspace> workspace_;
  State state_;
  Mobility mobility_;
  RunStatistics statistics_;
  std::optional<Diagnostic> failure_;
  std::vector<Diagnostic> messages_;
};

/// Runs to the end time. `onSample` is called at the start, once in each sensorsWritePeriod, and at
/// the end. `goOn` is asked after each step. Either may be empty. Returns whether it got there.
bool runToEnd(Simulation& simulation,
              const std::function<void(double time, const Readout&)>& onSample = {},
              const std::function<bool()>& goOn = {});

}  // namespace pivotry
