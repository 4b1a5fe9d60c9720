#pragma once

// What the source files of Simulation share.

#include "engine/core/scoped_value.h"
#include "engine/dynamics/stepper.h"
#include "engine/expr/user_function.h"
#include "engine/run/simulation.h"

namespace pivotry {

inline bool mayStepExplicitly(const System& system, Analysis analysis) {
  const SolverSettings& settings = system.settings.solver;
  const bool isImplicit = settings.method == Method::GeneralizedAlpha ||
                          settings.method == Method::Trapezoidal ||
                          (settings.method == Method::Automatic && !settings.controlsError());
  return analysis == Analysis::Dynamics && !isImplicit;
}

/// Such code may change, unseen, what the model's other functions give.
inline bool hasStepCode(const System& system) {
  const SolverSettings& settings = system.settings.solver;
  return (settings.preStep && !settings.preStep->isSymbolic()) ||
         (settings.postStep && !settings.postStep->isSymbolic());
}

struct Simulation::Workspace {
  explicit Workspace(const System& system) : solver(system) {}

  ConstrainedSolver solver;
  std::unique_ptr<Stepper> stepper = Stepper::create(solver);
  EnergyWatch energyWatch;
  State scratch;
  Readout readout;
};

/// While it lives, the solver is at work and may call user functions.
class Simulation::Activity {
 public:
  explicit Activity(Simulation& simulation);

 private:
  ScopedValue<Simulation*> caller_;
  ScopedValue<bool> isBusy_;
};

}  // namespace pivotry
