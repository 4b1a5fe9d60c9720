#pragma once

#include <chrono>
#include <thread>

#include "engine/model/model_edit.h"
#include "engine/run/solver_thread.h"
#include "engine/system/compile.h"

// No test measures time: a wait only ends one that hangs.

namespace pivotry::test {

template <class Value, class Condition>
std::shared_ptr<const Value> waitFor(const Latest<Value>& channel, const Condition& isMet) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(100);
  while (std::chrono::steady_clock::now() < deadline) {
    if (auto value = channel.get(); value && isMet(*value)) {
      return value;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  throw std::runtime_error("the awaited value never came");
}

inline SnapshotPointer waitFor(const SolverThread& solver, RunStatus status, double time) {
  return waitFor(solver.snapshots(), [=](const Snapshot& snapshot) {
    return snapshot.status == status && std::abs(snapshot.time - time) < 1e-12;
  });
}

inline SystemPointer flatOut(const Model& model) {
  ModelEdit edit(model);
  edit.assign("timeIntegration.simulateInRealtime=false");
  return compile(edit.result());
}

}  // namespace pivotry::test
