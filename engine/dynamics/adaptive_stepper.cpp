#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "engine/core/scoped_value.h"
#include "engine/drives/hold_pace.h"
#include "engine/dynamics/stepper.h"
#include "engine/solve/consistency.h"

namespace pivotry {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double errorRoundOffShare = 16 * std::numeric_limits<double>::epsilon();

constexpr double firstStepShare = 1e-3;      // Of the longest step.
constexpr double shortestStepShare = 1e-13;  // Of the time.
constexpr double largestPlannedTurn = 0.8;
constexpr double leastTellingShare = 1e-3;  // Of the planned step, for the rate of an effort.

// An explicit step beyond this stiffness is limited by something faster than the motion.
constexpr double stiffThreshold = 0.15;
constexpr std::int64_t firstPatience = 20;
constexpr std::int64_t implicitTrialSteps = 100;

// By the steps that would be left at the present pace, a run is slow, or as good as stuck.
constexpr std::int64_t stepsBetweenPaceChecks = 20000;
constexpr double slowStepCount = 3e7;
constexpr double stuckStepCount = 1e10;

constexpr std::int64_t mostPiecesInABranch = 100;

struct Attempt {
  StepOutcome outcome;
  double errorRatio = infinity;  // Of the error to the tolerance.
  int suspect = groundNode;
  std::optional<Diagnostic> refusal;  // From an item that could not be evaluated.
};

class AdaptiveStepper final : public Stepper {
 public:
  explicit AdaptiveStepper(ConstrainedSolver& constrainedSolver) : Stepper(constrainedSolver) {}

  double plannedEnd(const State& state) const override {
    const double end = state.time + plannedSize(state);
    const std::vector<double>& corners = solver.system().cornerTimes;
    const auto corner = std::upper_bound(corners.begin(), corners.end(), state.time);
    return corner != corners.end() ? std::min(*corner, end) : end;
  }

 private:
  void takeStep(State& state, RunLog& log) override {
    const bool wasExplicit = isExplicit(state);
    const std::int64_t repeatsBefore = log.statistics.repeatedSteps;
    const Attempt attempt = findStep(state, infinity, log.statistics);
    watch.inspectGaps(log.messages);
    watch.inspectBends(state.control.stepsTaken, log.messages);
    if (++trial.control.stepsTaken % stepsBetweenPaceChecks == 0) {
      const double since = std::max(trial.control.markedTime, trial.control.origin);
      inspectPace(state, since, attempt.suspect, log);
      trial.control.markedTime = trial.time;
    }
    accept(state, trial.time - state.time);
    if (settings.method == Method::Automatic) {
      chooseMethod(state, log.statistics.repeatedSteps > repeatsBefore);
    }
    ++log.statistics.steps;
    log.statistics.explicitSteps += wasExplicit ? 1 : 0;
  }

  void stepTowards(State& state, double time) override {
    RunLog unheard;
    const Attempt attempt = findStep(state, time, unheard.statistics);
    // A step that seemed short may take endless pieces, and nothing can interrupt those.
    if (trial.time >= time) {
      pieceCount_ = 0;
    } else if (isBranching && pieceCount_ >= mostPiecesInABranch) {
      pieceCount_ = 0;
      throw TooManyPieces();
    } else if (pieceCount_++ % stepsBetweenPaceChecks == 0) {
      const double since = std::exchange(timeOfMarkedPiece_, trial.time);
      if (pieceCount_ > 1) {
        const ScopedValue leavesWarningToTheRun(hasWarnedOfStepSize, true);
        inspectPace(state, since, attempt.suspect, unheard);
      }
    }
    accept(state, trial.time - state.time);
  }

  double plannedSize(const State& state) const {
    const double size = state.control.nextSize;
    return size > 0 ? size : firstStepShare * settings.maximumStepSize;
  }

  bool isExplicit(const State& state) const override {
    return settings.method == Method::DormandPrince ||
           (settings.method == Method::Automatic && !state.control.isStiff);
  }

  // Shortens the step until it meets the tolerance, and leaves its result in `trial`.
  Attempt findStep(State& state, double stopTime, RunStatistics& statistics) {
    const double exponent = isExplicit(state) ? -1.0 / 5 : -1.0 / 3;
    const double shortest = shortestStepShare * (state.time + settings.maximumStepSize);
    double mostGrowth = isExplicit(state) ? 5 : 2;
    while (true) {
      const double time = std::min(plannedEnd(state), stopTime);
      const double h = time - state.time;
      Attempt attempt = tryStep(state, h, time);
      statistics.iterations += attempt.outcome.iterations;
      const double ideal = h * std::min(0.85 * std::pow(attempt.errorRatio, exponent),
                                        largestPlannedTurn / attempt.outcome.largestTurn);
      if (attempt.errorRatio <= 1) {
        // The estimate of a step that was cut short is mostly round-off.
        const double planned = plannedSize(state);
        double size = h < planned / 2 ? planned : std::min(ideal, mostGrowth * planned);
        if (hasEvents && h > leastTellingShare * planned) {
          size = std::min(size, std::max(std::min(longestStepForHolds(solver, state, trial),
                                                  longestStepForGains(solver)),
                                         planned / 5));
        }
        trial.control.nextSize = std::min(std::max(size, shortest), settings.maximumStepSize);
        return attempt;
      }
      ++statistics.repeatedSteps;
      state.control.nextSize = std::max(ideal, h / 5);
      mostGrowth = 1;
      if (state.control.nextSize < shortest) {
        giveUp(state, attempt);
      }
    }
  }

  Attempt tryStep(const State& from, double h, double time) {
    Attempt attempt;
    try {
      const bool goesExplicitly = isExplicit(from) || h < shortestImplicitShare * plannedSize(from);
      attempt.outcome = goesExplicitly ? explicitMethod.step(from, h, time, trial)
                                       : implicitMethod.step(from, h, time, trial);
      attempt.suspect = attempt.outcome.leastSettledNode;
      if (!attempt.outcome.hasConverged) {
        return attempt;
      }
      const LocalError error =
          goesExplicitly ? explicitMethod.error() : settleImplicitStep(from, h);
      attempt.suspect = error.node;
      attempt.errorRatio = weigh(error, h);
    } catch (const SolverError& error) {
      attempt.refusal = error.diagnostic();
    }
    return attempt;
  }

  LocalError settleImplicitStep(const State& from, double h) {
    LocalError error = implicitMethod.estimateError(from, h, trial);
    if (!solver.system().groups.empty()) {
      settleTrial(h);  // Or each change of size would make the joints ring.
    }
    implicitMethod.includeSettledError(from, h, trial, error);
    return error;
  }

  // Positions are measured by how far the model has moved, up to its size, and velocities by its
  // greatest speed so far.
  double weigh(const LocalError& error, double h) {
    StepControl& control = trial.control;
    const double speed = topSpeedIn(trial);
    control.peakSpeed = std::max(control.peakSpeed, speed);
    control.travel = std::min(control.travel + h * speed, solver.system().length);
    double extent = solver.system().length;
    for (const NodeState& node : trial.nodes) {
      extent = std::max(extent, node.p_WC.cwiseAbs().maxCoeff());
    }
    const double floor = settings.absoluteTolerance + errorRoundOffShare * extent;
    const double share = settings.relativeTolerance;
    const double ratio = std::max(error.position / (floor + share * control.travel),
                                  h * error.velocity / (floor + share * h * control.peakSpeed));
    if (!std::isfinite(ratio + speed)) {
      return infinity;
    }
    return ratio;
  }

  [[noreturn]] void giveUp(const State& state, const Attempt& attempt) {
    if (attempt.refusal) {
      throw SolverError(attempt.refusal->item, attempt.refusal->message);
    }
    fail(state, attempt.suspect, "no step is short enough to follow the motion",
         "Look for a force that grows without bound, for a driven position that jumps, or for "
         "links that are locked or pulled straight. With masses of very different sizes, fix "
         "timeIntegration.stepSize.");
  }

  // The explicit method is the more accurate, so the implicit one is kept only while its steps are
  // longer. Each time that they are not, twice the evidence is needed to try it again.
  void chooseMethod(State& state, bool wasRepeated) {
    StepControl& control = state.control;
    control.patience = std::max(control.patience, firstPatience);
    int evidence = -1;
    if (control.isStiff) {
      evidence = control.nextSize < control.explicitSize ? 1 : -1;
    } else if (control.nextSize < settings.maximumStepSize / 2) {
      evidence = explicitMethod.stiffness() > stiffThreshold ? 1 : -1;
      evidence += wasRepeated ? 4 : 0;  // A law that chatters shows only so.
    }
    control.evidence = std::max<std::int64_t>(0, control.evidence + evidence);
    if (control.evidence < (control.isStiff ? implicitTrialSteps : control.patience)) {
      return;
    }
    control.evidence = 0;
    control.isStiff = !control.isStiff;
    if (control.isStiff) {
      control.explicitSize = control.nextSize;
    } else {
      control.patience *= 2;
      solveAccelerations(solver, state);
    }
  }

  void inspectPace(const State& state, double since, int suspect, RunLog& log) {
    const double meanSize = (trial.time - since) / stepsBetweenPaceChecks;
    const double stepsLeft = std::max(settings.endTime - trial.time, trial.time) / meanSize;
    const std::string problem =
        fmt::format("its motion needs steps of only {:.2g} s, so the run would take {:.1g} of them",
                    meanSize, stepsLeft);
    const char* remedy =
        "Look for a law that jumps, such as sign(v), and smooth it. Or raise "
        "timeIntegration.relativeTolerance, or fix timeIntegration.stepSize.";
    if (stepsLeft > stuckStepCount) {
      fail(state, suspect, problem, remedy);
    }
    if (stepsLeft > slowStepCount && suspect != groundNode && !hasWarnedOfStepSize) {
      hasWarnedOfStepSize = true;
      log.messages.push_back({Severity::Warning, solver.system().nameOfNode(suspect),
                              fmt::format("at t = {:g} s {}. {}", trial.time, problem, remedy)});
    }
  }

  std::int64_t pieceCount_ = 0;  // Of the steps in a row that have fallen short of their aim.
  double timeOfMarkedPiece_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> createAdaptiveStepper(ConstrainedSolver& solver) {
  return std::make_unique<AdaptiveStepper>(solver);
}

}  // namespace pivotry
