#include "python/boundary/instant.h"

#include <algorithm>

#include "engine/core/scoped_value.h"
#include "engine/system/strand.h"

namespace pivotry::python {
namespace {

// A coupled joint's outputs include what its couplers apply to it.
std::vector<const Batch*> batchesFor(const System& system, ItemId item) {
  std::vector<const Batch*> batches = system.sites[item.index].batches;
  if (const Strand* strand = system.strandOf(item)) {  // Its sections carry its weight too.
    for (const int load : strand->distributedLoads) {
      const Site& site = system.sites[system.appearance.loads[load].item.index];
      batches.insert(batches.end(), site.batches.begin(), site.batches.end());
    }
  }
  const auto isOnItem = [item](const CoupledFreedom& each) { return each.joint.item == item; };
  for (const Coupler& coupler : system.couplers) {
    if (std::ranges::any_of(coupler.freedoms, isOnItem)) {
      const std::vector<const Batch*>& shared = system.sites[coupler.item.index].batches;
      batches.insert(batches.end(), shared.begin(), shared.end());
      break;
    }
  }
  return batches;
}

}  // namespace

Instant& Instant::of(Simulation& simulation) {
  if (runNumber_ != simulation.runNumber() || changeCount_ != simulation.changeCount()) {
    hasKinematics_ = hasSolved_ = false;
  }
  if (runNumber_ != 0 && runNumber_ != simulation.runNumber()) {
    layout_.rewind();
  }
  simulation_ = &simulation;
  runNumber_ = simulation.runNumber();
  changeCount_ = simulation.changeCount();
  return *this;
}

const State& Instant::state() const {
  const ConstrainedSolver* solver = trialSolver();
  const State* trial = solver != nullptr ? solver->stateInEvaluation() : nullptr;
  return trial != nullptr ? *trial : simulation_->state();
}

const Kinematics& Instant::kinematics() {
  const ConstrainedSolver* solver = trialSolver();
  return solver != nullptr ? solver->kinematics() : motion().kinematics;
}

Vec6 Instant::accelerationOf(int node) {
  return usesState() ? toWorldAxes(kinematics().nodes[node], state().nodes[node].acceleration)
                     : solvedReadout().accelerations_W[node];
}

const Readout& Instant::motion() {
  if (const ConstrainedSolver* solver = trialSolver()) {
    light_.kinematics = solver->kinematics();
    hasKinematics_ = false;
  } else if (!std::exchange(hasKinematics_, true)) {
    light_.kinematics.nodes.resize(state().nodes.size());
    light_.kinematics.angles.resize(state().angles.size());
    computeKinematics(system(), state(), light_.kinematics);
  }
  return light_;
}

const Readout& Instant::readoutFor(ItemId item) {
  const Item* described = system().model.find(item);
  const bool needsReactions = described == nullptr ||
                              described->type->category == Category::Joint ||
                              described->type->category == Category::Coupler;
  if ((needsReactions || system().strandOf(item) != nullptr) && !usesState()) {
    return solvedReadout();
  }
  if (isReporting_) {
    return light_;  // A spring's function asks about a spring.
  }
  const ScopedValue reporting(isReporting_, true);
  if (std::exchange(sizedRevision_, system().model.revision()) != system().model.revision()) {
    equations_ = ConstrainedSolver(system()).equations();
  }
  motion();
  light_.accelerations_W.resize(state().nodes.size());
  for (std::size_t node = 0; node < state().nodes.size(); ++node) {
    light_.accelerations_W[node] =
        toWorldAxes(light_.kinematics.nodes[node], state().nodes[node].acceleration);
  }
  light_.multipliers = state().multipliers;
  light_.efforts.assign(system().effortOwners.size(), {});
  light_.loads.resize(system().loadValues.size());
  const Kinematics now = light_.kinematics;  // A function that is called here may read again.
  for (const Batch* batch : batchesFor(system(), item)) {
    if (needsReactions) {
      batch->evaluate(now, equations_);
    }
    batch->report(now, equations_, light_);
  }
  return light_;
}

const Readout& Instant::wholeReadout() {
  if (simulation_->busySolver() != nullptr) {
    throw InputError(
        "One of the engine's own sensors cannot be read within a step. Read its item's output, or "
        "read it in a step function.");
  }
  return solvedReadout();
}

const Readout& Instant::solvedReadout() {
  if (!hasSolved_) {
    solved_ = simulation_->readout();
    hasSolved_ = true;
  }
  return solved_;
}

}  // namespace pivotry::python
