#include "engine/dynamics/stepper.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/scoped_value.h"
#include "engine/core/text.h"
#include "engine/drives/freedom.h"
#include "engine/drives/hold_pace.h"
#include "engine/drives/jumps.h"
#include "engine/drives/switching.h"
#include "engine/solve/consistency.h"
#include "engine/solve/kinks.h"
#include "engine/solve/read_out.h"
#include "engine/system/coupler_reading.h"

namespace pivotry {
namespace {

// This many times further out than it began, a body has only four digits left for its own size.
constexpr double runawayFactor = 1e12;

constexpr std::int64_t mostEventsInAStep = 1000;
constexpr std::int64_t eventsForEachDrive = 50;
constexpr double eventsOfARattle = 10;
constexpr std::int64_t eventsBetweenPaceChecks = 10000;
constexpr double shortestTimeBetweenEvents = 1e-5;
constexpr double mostPiecesForGains = 1000;

bool mayHaveEvents(const System& system) {
  const auto maySwitch = [](const Drive& drive) {
    return drive.hasSwitches() || !drive.motor.hasConstantTarget();
  };
  return std::ranges::any_of(system.drives, maySwitch) ||
         std::ranges::any_of(system.couplers, &Coupler::hasSwitches);
}

// Null if none is on the node, or all are linear.
const Coupler* uncertainCouplerOn(const System& system, int node) {
  const auto movesNode = [node](const CoupledFreedom& freedom) {
    return freedom.joint.first.node == node || freedom.joint.second.node == node;
  };
  const auto found = std::ranges::find_if(system.couplers, [&](const Coupler& coupler) {
    return !isLinear(coupler) && std::ranges::any_of(coupler.freedoms, movesNode);
  });
  return found != system.couplers.end() ? &*found : nullptr;
}

const char* whatSwitchesIn(const System& system, ItemId item) {
  return system.couplerOf(item) != noCoupler ? "a condition in it" : "its motor, limit or friction";
}

}  // namespace

std::unique_ptr<Stepper> Stepper::create(ConstrainedSolver& solver) {
  return solver.system().settings.solver.controlsError() ? createAdaptiveStepper(solver)
                                                         : createFixedStepper(solver);
}

Stepper::Stepper(ConstrainedSolver& constrainedSolver)
    : solver(constrainedSolver),
      settings(solver.system().settings.solver),
      implicitMethod(solver),
      explicitMethod(solver),
      watch(solver),
      hasEvents(mayHaveEvents(solver.system())) {}

void Stepper::succeed(const Stepper& earlier) {
  watch.succeed(earlier.watch);
  hasWarnedOfStepSize = earlier.hasWarnedOfStepSize;
  peakInspectedSpeed = earlier.peakInspectedSpeed;
  warned_ = earlier.warned_;
  markedTime_ = earlier.markedTime_;
}

void Stepper::advance(State& state, RunLog& log) {
  if (!hasEvents) {
    takeStep(state, log);
    return;
  }
  State next = state;
  double end = plannedEnd(state);
  CrossingSearch search = searchFrom(state);
  if (horizonOf(search, state, end) < end || findJump(solver, state, end)) {
    ++log.statistics.steps;
    log.statistics.explicitSteps += isExplicit(state) ? 1 : 0;
  } else {
    takeStep(next, log);
    end = next.time;
    if (search.findCrossing(next)) {
      CrossingSearch::Crossing crossing = search.locate();
      next = std::move(crossing.state);
      switchAt(next, crossing.item, 0, log);
    }
  }
  passEvents(next, end, log);
  next.control.stepsTaken = state.control.stepsTaken + 1;
  state = std::move(next);
}

bool Stepper::branchTo(State& state, double time) {
  const ScopedValue branching(isBranching, true);
  try {
    if (!hasEvents) {
      glideTo(state, time);
      return true;
    }
    // What a branch would warn of, the run will.
    const ScopedValue forgetsWarnings(warned_, warned_);
    RunLog unheard;
    passEvents(state, time, unheard);
    return true;
  } catch (const TooManyPieces&) {
    return false;
  }
}

void Stepper::glideTo(State& state, double time) {
  while (state.time < time) {
    stepTowards(state, time);
  }
}

CrossingSearch Stepper::searchFrom(const State& from) {
  return {solver, from, [this](State& state, double time) { glideTo(state, time); }};
}

// The solver must hold the evaluation of `state`. Automatic steps keep to the gains by themselves.
double Stepper::horizonOf(const CrossingSearch& search, const State& state, double end) const {
  if (!settings.controlsError()) {
    const double piece =
        std::max(longestStepForGains(solver), settings.stepSize / mostPiecesForGains);
    end = state.time + 1.2 * piece < end ? state.time + piece : end;
  }
  return search.horizon(end);
}

void Stepper::switchAt(State& state, ItemId cause, std::int64_t earlierEvents, RunLog& log) {
  std::vector<Diagnostic> warnings;
  // Joints that rattle on their limits come to rest only after countless impacts, so the more there
  // are in one step, the higher the hops that are left out.
  const double rattle = static_cast<double>(earlierEvents) /
                        (eventsOfARattle + static_cast<double>(state.drives.size()));
  switchGrips(solver, state, warnings,
              usualLowestHop * std::exp2(std::min(std::floor(rattle), 10.0)));
  ++log.statistics.events;
  log.peakWork = std::max(log.peakWork, std::abs(state.account.work));
  if (log.statistics.events % eventsBetweenPaceChecks == 0 &&
      state.time - std::exchange(markedTime_, state.time) <
          eventsBetweenPaceChecks * shortestTimeBetweenEvents) {
    warnings.push_back({Severity::Warning, solver.system().nameOf(cause),
                        fmt::format("{} switches over 100,000 times a second, which is slow. Look "
                                    "for a controller or a condition that chatters, and smooth it.",
                                    whatSwitchesIn(solver.system(), cause))});
  }
  for (const Diagnostic& warning : warnings) {
    if (std::ranges::count(warned_, warning) == 0) {
      warned_.push_back(warning);
      log.messages.push_back(warning);
    }
  }
}

void Stepper::passEvents(State& state, double end, RunLog& log) {
  const double begin = state.time;
  std::int64_t events = 0;
  // Each row of a target's table may be an event.
  const std::vector<double>& corners = solver.system().cornerTimes;
  const std::int64_t mostEvents =
      mostEventsInAStep + eventsForEachDrive * std::ssize(state.drives) +
      (std::ranges::upper_bound(corners, end) - std::ranges::lower_bound(corners, begin));
  while (state.time < end) {
    const std::optional<Jump> jump = findJump(solver, state, end);
    ItemId cause = jump ? solver.system().jointOf(jump->drive).item : ItemId();
    if (jump && jump->isAtHand) {
      coastTo(solver.system(), state, jump->after);
    } else {
      State next = state;
      CrossingSearch search = searchFrom(state);
      stepTowards(next, horizonOf(search, state, jump ? jump->before : end));
      if (!search.findCrossing(next)) {
        state = std::move(next);
        continue;
      }
      CrossingSearch::Crossing crossing = search.locate();
      state = std::move(crossing.state);
      cause = crossing.item;
    }
    if (events >= mostEvents) {
      throw SolverError(
          solver.system().nameOf(cause),
          fmt::format("after t = {:g} s {} switches without end. Look for a target, a controller "
                      "or a condition that jumps back and forth, such as sign(), and smooth it.",
                      begin, whatSwitchesIn(solver.system(), cause)));
    }
    switchAt(state, cause, events++, log);
  }
}

void Stepper::settleTrial(double h) {
  const Power unsettled = trial.account.power;
  settleRatesAfterStep(solver, trial, std::max(h, trial.control.lastSize));
  trial.account.work += h / 2 * (trial.account.power.supplied - unsettled.supplied);
  trial.account.dissipated += h / 2 * (trial.account.power.dissipated - unsettled.dissipated);
}

void Stepper::accept(State& state, double h) {
  const System& system = solver.system();
  const double near = runawayFactor * system.length;
  for (int node = 1; node < std::ssize(trial.nodes); ++node) {
    const Vec3& p_WC = trial.nodes[node].p_WC;
    if (!(p_WC.squaredNorm() < near * near) &&
        !(p_WC.norm() < near + runawayFactor * system.start.nodes[node].p_WC.norm())) {
      fail(state, node, fmt::format("its motion diverges, to {:.2g} m", p_WC.norm()),
           settings.controlsError()
               ? "Look for a spring or a damper that pushes the wrong way, or for an extreme load."
               : "Set timeIntegration.stepSize to auto, or look for a spring or a damper that "
                 "pushes the wrong way.");
    }
  }
  system.countTurns(trial);
  trial.control.lastSize = h;
  std::swap(state, trial);
}

double Stepper::topSpeedIn(const State& state) const {
  double speed = 0;
  for (const NodeState& node : state.nodes) {
    speed = std::max(speed, solver.system().sizeOf(node.velocity));
  }
  return speed;
}

void Stepper::fail(const State& state, int node, std::string_view problem,
                   std::string_view remedy) {
  const System& system = solver.system();
  if (const std::optional<int> drive = findMotorAtDeadPoint(solver, state)) {
    throw SolverError(
        system.nameOf(system.jointOf(*drive).item),
        fmt::format("at t = {:g} s it has driven its loop into a dead point, and can go no "
                    "further. Drive a joint that can turn fully, such as the shortest link's, or "
                    "give this one limits or a target that turns back in time.",
                    state.time));
  }
  Kinematics last{.nodes = std::vector<NodeMotion>(state.nodes.size()), .angles = state.angles};
  computeKinematics(system, state, last);
  if (const std::optional<Diagnostic> kink = findKink(system, last)) {
    throw SolverError(kink->item, fmt::format("{}: {}", problem, kink->message));
  }
  std::string message = fmt::format("after t = {:g} s {}. ", state.time, problem);
  if (node == groundNode) {
    throw SolverError("", message.append(remedy));
  }
  const Vec6& acceleration = state.nodes[node].acceleration;
  const Vec6 way = stack(acceleration.head<3>(), state.nodes[node].q_WN * acceleration.tail<3>());
  if (const ItemId cause = strongestOn(solver, state, Analysis::Dynamics, node, way)) {
    message += fmt::format("The largest force on it is from {}. ", quote(system.nameOf(cause)));
  }
  if (const Coupler* coupler = uncertainCouplerOn(system, node)) {
    message += fmt::format("It is tied by {}, which may jump or have a corner there. ",
                           quote(system.nameOf(coupler->item)));
  }
  throw SolverError(system.nameOfNode(node), message.append(remedy));
}

}  // namespace pivotry
