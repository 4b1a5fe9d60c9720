#include "engine/run/simulation.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include <fmt/core.h>

#include "engine/model/code.h"
#include "engine/run/simulation_parts.h"
#include "engine/solve/consistency.h"
#include "engine/solve/diagnosis.h"
#include "engine/statics/eigenmodes.h"
#include "engine/system/coupler_law.h"

namespace pivotry {
namespace {

thread_local Simulation* callerOnThisThread = nullptr;

}  // namespace

Simulation::Activity::Activity(Simulation& simulation)
    : caller_(callerOnThisThread, &simulation), isBusy_(simulation.isBusy_, true) {}

Simulation::Simulation(SystemPointer system, State state, Analysis analysis)
    : system_(std::move(system)) {
  begin(std::move(state), analysis);
}

Simulation::Simulation(SystemPointer system, Analysis analysis) : system_(std::move(system)) {
  reset(analysis);
}

Simulation::~Simulation() = default;

Simulation* Simulation::caller() {
  return callerOnThisThread;
}

const ConstrainedSolver* Simulation::busySolver() const {
  return isBusy_ ? &workspace_->solver : nullptr;
}

std::shared_ptr<const Modes> Simulation::findModes() {
  assert(analysis_ == Analysis::Statics && hasReachedEnd());
  guarded([this] {
    modes_ = std::make_shared<Modes>(pivotry::findModes(workspace_->solver, state_, checkpoint_));
    if (modes_->truncatedTo > 0) {
      log_.messages.push_back(
          {Severity::Note, "",
           fmt::format(
               "In a flexible or large model, damping and follower loads couple only the lowest {} "
               "undamped modes. Raise eigenSolver.numberOfModes to include more.",
               modes_->truncatedTo)});
    }
  });
  return modes_;
}

const Readout& Simulation::readout() {
  const Activity activity(*this);
  try {
    workspace_->scratch = state();
    readOut(workspace_->solver, workspace_->scratch, analysis_, workspace_->readout);
    mobility_ = countMobility(workspace_->solver);
    // What motors, limits and friction hold comes and goes, and is not counted.
    if (std::ranges::any_of(system_->drives, &Drive::hasSwitches)) {
      const std::shared_ptr<const Diagnosis> found = diagnosis();
      mobility_ = found ? found->mobility : mobility_;
    }
  } catch (const SolverError& error) {
    guarded([&] { throw error; });
    workspace_->readout = emptyReadout(*system_, state());
  } catch (const CodeError& error) {
    guarded([&] { throw error; });
    workspace_->readout = emptyReadout(*system_, state());
  }
  return workspace_->readout;
}

Snapshot Simulation::snapshot() {
  return snapshotOf(readout());
}

Snapshot Simulation::snapshotOf(const Readout& now) {
  Snapshot snapshot{.time = time(),
                    .system = system_,
                    .untuned = untuned_,
                    .X_WN = posesIn(state()),
                    .readout = now,
                    .mobility = mobility_,
                    .diagnosis = diagnosis(),
                    .cautions = cautions_,
                    .isStatic = analysis_ == Analysis::Statics,
                    .modes = modes_,
                    .runNumber = runNumber_};
  snapshot.status = failure_ ? RunStatus::Failed : RunStatus::Paused;
  return snapshot;
}

Snapshot Simulation::snapshotInMode(int mode, double phase) {
  Snapshot displaced = snapshot();
  guarded([&] {
    displaced.X_WN = posesIn(poseInMode(workspace_->solver, state_, modes_->list.at(mode), phase));
  });
  displaced.shownMode = mode;
  return displaced;
}

std::shared_ptr<const Diagnosis> Simulation::diagnosis() {
  if (!diagnosis_ && assembled_) {
    guarded([this] {
      diagnosis_ = std::make_shared<Diagnosis>(diagnose(workspace_->solver, *assembled_));
    });
  }
  return diagnosis_;
}

std::vector<Diagnostic> Simulation::takeMessages() {
  for (const Coupler& coupler : system_->couplers) {
    if (coupler.law) {
      const std::vector<Diagnostic> said = coupler.law->takeMessages();
      log_.messages.insert(log_.messages.begin(), said.begin(), said.end());
    }
  }
  return std::exchange(log_.messages, {});
}

void Simulation::guarded(const std::function<void()>& work) {
  if (failure_) {
    return;
  }
  const Activity activity(*this);
  try {
    work();
  } catch (const SolverError& error) {
    failure_ = error.diagnostic();
    log_.messages.push_back(error.diagnostic());
  } catch (const CodeError& error) {
    failure_ = error.diagnostic();
    log_.messages.push_back(error.diagnostic());
  } catch (const Interrupted&) {
    return;  // Whoever interrupted knows.
  }
}

std::vector<Pose> Simulation::posesIn(const State& state) const {
  std::vector<Pose> X_WN;
  X_WN.reserve(state.nodes.size());
  for (int node = 0; node < std::ssize(state.nodes); ++node) {
    X_WN.push_back(system_->poseOf(node, state));
  }
  return X_WN;
}

}  // namespace pivotry
