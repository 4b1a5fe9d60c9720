#include "engine/statics/load_steps.h"

#include <utility>

#include <fmt/core.h>

#include "engine/solve/consistency.h"
#include "engine/solve/kinks.h"
#include "engine/statics/equilibrium.h"

namespace pivotry {
namespace {

constexpr double shortestStride = 1e-4;

// The search leaves redundant rows out, so they may have come open under a driven constraint.
void refuseOpenJoints(const ConstrainedSolver& solver) {
  const System& system = solver.system();
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    if (!isClosed(solver, group)) {
      throw SolverError(
          system.nameOf(system.groups[group].item),
          fmt::format("it cannot be closed at the quasi-time {:g} s. Check that the lengths, the "
                      "axes and the other constraints allow this pose.",
                      solver.kinematics().time));
    }
  }
}

[[noreturn]] void giveUp(ConstrainedSolver& solver, State& attempt, const SearchOutcome& outcome) {
  if (outcome.refusal) {
    throw SolverError(outcome.refusal->item,
                      "no equilibrium was found, because " + outcome.refusal->message);
  }
  const int suspect = outcome.suspect;
  const System& system = solver.system();
  if (suspect == groundNode) {
    solver.evaluate(attempt);
    solver.factorOrThrow(attempt, staticMetric);
    refuseOpenJoints(solver);
  }
  throw SolverError(
      suspect == groundNode ? "" : system.nameOfNode(suspect),
      fmt::format("no {}equilibrium was found at the load factor {:g}{}. Look for links that are "
                  "locked or pulled straight, or for a law that jumps, or raise "
                  "staticSolver.numberOfLoadSteps.",
                  system.settings.solver.statics.findStable ? "stable " : "", attempt.loadFactor,
                  suspect == groundNode ? "" : ", and this body settles least"));
}

// Under follower loads there may be no pose to settle in, and yet the equilibrium is wanted.
SearchOutcome search(ConstrainedSolver& solver, State& attempt, LoadProgress& progress, RunLog& log,
                     const Checkpoint& checkpoint) {
  const System& system = solver.system();
  const bool seeksStable = system.settings.solver.statics.findStable;
  const State start = attempt;
  SearchOutcome outcome = findEquilibrium(solver, attempt, seeksStable, checkpoint);
  log.statistics.iterations += std::ssize(outcome.corrections);
  if (outcome.hasConverged && outcome.nudgedNode != groundNode &&
      !std::exchange(progress.hasNotedNudge, true)) {
    log.messages.push_back(
        {Severity::Note, system.nameOfNode(outcome.nudgedNode),
         fmt::format("its equilibrium at the load factor {:g} was unstable, so it was nudged off. "
                     "To keep such a one, switch staticSolver.findStable off.",
                     attempt.loadFactor)});
  }
  if (outcome.hasConverged || !seeksStable || !outcome.hasFollowers) {
    return outcome;
  }
  attempt = start;
  outcome = findEquilibrium(solver, attempt, false, checkpoint);
  log.statistics.iterations += std::ssize(outcome.corrections);
  if (outcome.hasConverged && !std::exchange(progress.hasWarnedOfStability, true)) {
    log.messages.push_back(
        {Severity::Warning, "",
         fmt::format("At the load factor {:g} no stable equilibrium was found, so this one may be "
                     "unstable. Its modes will tell.",
                     attempt.loadFactor)});
  }
  return outcome;
}

}  // namespace

void setLoadLevel(const StaticSettings& settings, double step, State& state) {
  const double count = settings.numberOfLoadSteps;
  state.time = settings.loadStepStart + step * settings.loadStepDuration / count;
  if (!settings.useLoadFactor) {
    state.loadFactor = 1;
  } else if (settings.loadStepGeometric && count > 1) {
    // Within the first step it grows evenly from zero.
    const double exponent = (std::max(step, 1.0) - count) / (count - 1);
    state.loadFactor = std::min(step, 1.0) * std::pow(settings.loadStepGeometricRange, exponent);
  } else {
    state.loadFactor = step / count;
  }
}

void takeLoadStep(ConstrainedSolver& solver, State& state, LoadProgress& progress, RunLog& log,
                  const Checkpoint& checkpoint) {
  const StaticSettings& settings = solver.system().settings.solver.statics;
  const double done = progress.share * settings.numberOfLoadSteps;
  const double wholeStep = std::floor(done + shortestStride / 2) + 1;
  for (double stride = progress.stride;; stride /= 4) {
    const double step = done + stride < wholeStep - shortestStride ? done + stride : wholeStep;
    State attempt = state;
    setLoadLevel(settings, step, attempt);
    const SearchOutcome outcome = search(solver, attempt, progress, log, checkpoint);
    if (outcome.hasConverged) {
      solveStaticReactions(solver, attempt);
      refuseOpenJoints(solver);
      state = std::move(attempt);
      progress.share = step / settings.numberOfLoadSteps;
      progress.stride = std::min(2 * stride, 1.0);
      progress.isAtWholeStep = step == wholeStep;
      ++log.statistics.steps;
      const std::optional<Diagnostic> kink = findKink(solver.system(), solver.kinematics());
      if (kink && step == settings.numberOfLoadSteps) {
        log.messages.push_back(*kink);
      }
      return;
    }
    if (!settings.adaptiveStep || stride / 4 < shortestStride) {
      giveUp(solver, attempt, outcome);
    }
    ++log.statistics.repeatedSteps;
  }
}

}  // namespace pivotry
