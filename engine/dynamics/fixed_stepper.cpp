#include <fmt/core.h>

#include "engine/dynamics/stepper.h"
#include "engine/solve/consistency.h"

namespace pivotry {
namespace {

constexpr int mostParts = 256;

// The error is estimated in one step of so many, and reported beyond this share of a step's travel.
constexpr int stepsBetweenEstimates = 16;
constexpr double largestTrustedError = 0.02;

// A step that does not converge is taken in equal parts, so that the grid of times is kept.
class FixedStepper final : public Stepper {
 public:
  explicit FixedStepper(ConstrainedSolver& constrainedSolver) : Stepper(constrainedSolver) {}

  double plannedEnd(const State& state) const override {
    const StepControl& control = state.control;
    return control.origin + static_cast<double>(control.stepsTaken + 1) * settings.stepSize;
  }

 private:
  void takeStep(State& state, RunLog& log) override {
    const double h = settings.stepSize;
    const double time = plannedEnd(state);
    const StepOutcome outcome = tryStep(state, h, time);
    log.statistics.iterations += outcome.iterations;
    if (outcome.hasConverged) {
      if (!isExplicit(state)) {
        watch.inspectTurns(outcome, log.messages);
      }
      inspectError(state, h, log);
      settle(h);
      watch.inspectGaps(log.messages);
      watch.inspectBends(state.control.stepsTaken, log.messages);
      accept(state, h);
    } else {
      advanceInParts(state, time, outcome.leastSettledNode, log);
    }
    ++state.control.stepsTaken;
    ++log.statistics.steps;
    log.statistics.explicitSteps += isExplicit(state) ? 1 : 0;
  }

  void stepTowards(State& state, double time) override {
    const double h = time - state.time;
    settleRatesAfterStep(solver, state, settings.stepSize);
    const StepOutcome outcome = h < shortestImplicitShare * settings.stepSize
                                    ? explicitMethod.step(state, h, time, trial)
                                    : tryStep(state, h, time);
    if (outcome.hasConverged) {
      settleTrial(h);
      accept(state, h);
    } else {
      RunLog unheard;
      advanceInParts(state, time, outcome.leastSettledNode, unheard);
    }
  }

  bool isExplicit(const State& /*state*/) const override { return settings.isAlwaysExplicit(); }

  StepOutcome tryStep(const State& from, double h, double time) {
    return isExplicit(from) ? explicitMethod.step(from, h, time, trial)
                            : implicitMethod.step(from, h, time, trial);
  }

  // The trapezoidal rule damps nothing, so velocities across the joints would ring and grow.
  void settle(double h) {
    const bool isNeeded =
        settings.method == Method::Trapezoidal || (hasEvents && !isExplicit(trial));
    if (isNeeded && !solver.system().groups.empty()) {
      settleTrial(h);
    }
  }

  void inspectError(const State& from, double h, RunLog& log) {
    if (hasWarnedOfStepSize || (from.control.stepsTaken + 1) % stepsBetweenEstimates != 0) {
      return;
    }
    const LocalError error =
        isExplicit(from) ? explicitMethod.error() : implicitMethod.estimateError(from, h, trial);
    peakInspectedSpeed = std::max({peakInspectedSpeed, topSpeedIn(from), topSpeedIn(trial)});
    const double roundOff = 1e-9 * solver.system().length;
    if (error.position > roundOff + largestTrustedError * h * peakInspectedSpeed) {
      hasWarnedOfStepSize = true;
      log.messages.push_back(
          {Severity::Warning, solver.system().nameOfNode(error.node),
           fmt::format("at t = {:g} s its motion changes too fast for the step, so the result is "
                       "not accurate. Lower timeIntegration.stepSize, or set it to auto.",
                       trial.time)});
    }
  }

  // The history belongs to one step size, so each change of size restarts it.
  void restart(State& state) {
    projectVelocities(solver, state);
    solveAccelerations(solver, state);
  }

  void advanceInParts(State& state, double time, int suspect, RunLog& log) {
    for (int parts = 4; parts <= mostParts; parts *= 4) {
      const double h = (time - state.time) / parts;
      State partial = state;
      restart(partial);
      StepOutcome outcome{.hasConverged = true};
      for (int left = parts - 1; left >= 0 && outcome.hasConverged; --left) {
        outcome = tryStep(partial, h, time - left * h);
        log.statistics.iterations += outcome.iterations;
        if (outcome.hasConverged) {
          settle(h);
          accept(partial, h);
        }
      }
      if (outcome.hasConverged) {
        restart(partial);
        state = std::move(partial);
        if (log.statistics.repeatedSteps++ == 0) {
          log.messages.push_back(
              {Severity::Warning, "",
               fmt::format("The step to t = {:g} s converged only in {} parts, so it is too long "
                           "there. Lower timeIntegration.stepSize, or set it to auto.",
                           time, parts)});
        }
        return;
      }
      suspect = outcome.leastSettledNode != groundNode ? outcome.leastSettledNode : suspect;
    }
    fail(state, suspect, fmt::format("the step does not converge, even in {} parts", mostParts),
         "Look for links that are locked or pulled straight, or for an extreme load, or set "
         "timeIntegration.stepSize to auto.");
  }
};

}  // namespace

std::unique_ptr<Stepper> createFixedStepper(ConstrainedSolver& solver) {
  return std::make_unique<FixedStepper>(solver);
}

}  // namespace pivotry
