#include "engine/statics/equilibrium.h"

#include <limits>
#include <optional>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/solve/consistency.h"
#include "engine/solve/read_out.h"
#include "engine/statics/barrier.h"
#include "engine/statics/curved_step.h"
#include "engine/statics/static_grips.h"

namespace pivotry {
namespace {

constexpr double roundOffShare = 64 * std::numeric_limits<double>::epsilon();
constexpr double largestTurn = 0.5;
constexpr double firstReachShare = 0.5;  // Of the model's length.
constexpr double nudgeShare = 0.1;
constexpr double stabilityMargin = 100;

// A body that has gone this many of the model's lengths, or radians, will not stop.
constexpr double endlessTravel = 1e9;
constexpr double usualEndlessTurn = 1000;

constexpr double iterationsForEachRadian = 5;
constexpr int mostQuietSteps = 8;
constexpr int mostNudges = 5;
constexpr int mostRestarts = 50;
constexpr int restartsForEachDrive = 20;
constexpr int mostShiftRaises = 60;
constexpr int powerIterations = 40;

using Factors = Linearization::Factors;

// The motion with the least stiffness, and that stiffness over its mass.
struct SoftestMotion {
  NodeVector direction;
  double eigenvalue = 0;
};

class Search {
 public:
  Search(ConstrainedSolver& solver, State& state, bool seeksStable)
      : solver_(solver),
        system_(solver.system()),
        settings_(system_.settings.solver.statics),
        state_(state),
        seeksStable_(seeksStable),
        linear_(solver),
        grips_(solver, state),
        endlessTurn_(usualEndlessTurn + std::ceil(grips_.furthestTurn())),
        reach_(firstReachShare * system_.length),
        lastStep_(NodeVector::Zero(6, std::ssize(system_.nodes))),
        travelled_(lastStep_) {}

  SearchOutcome run(const Checkpoint& checkpoint) {
    if (!closeJoints(solver_, state_, staticMetric)) {
      return outcome_;
    }
    for (int i = 0;
         i < iterationsForEachRadian * endlessTurn_ && shortSteps_ <= settings_.maxIterations;
         ++i) {
      if (checkpoint) {
        checkpoint();
      }
      linear_.update(state_);
      outcome_.hasFollowers = !linear_.stiffness().isSymmetric() || solver_.hasOneWayRows();
      if (!std::isfinite(linear_.sizeOf(linear_.accelerations()) + linear_.stiffnessScale())) {
        break;
      }
      if (!isBalanced()) {
        if (!iterate()) {
          break;
        }
      } else if (grips_.releaseOverloads(linear_.forceScale())) {
        if (!restart()) {
          break;
        }
      } else if (const std::optional<NodeVector> way = findUnstableMotion()) {
        if (++nudges_ > mostNudges || !nudge(*way)) {
          break;
        }
      } else {
        outcome_.hasConverged = true;
        break;
      }
    }
    return outcome_;
  }

 private:
  // What round-off in the forces and in the positions alone would leave unbalanced.
  bool isWithinRoundOff() const {
    double extent = system_.length;
    for (const NodeState& node : state_.nodes) {
      extent = std::max(extent, node.p_WC.norm());
    }
    return residual() <= roundOffShare * (linear_.forceScale() + linear_.stiffnessScale() * extent);
  }

  double residual() const { return linear_.sizeOfForces(linear_.unbalancedForces()); }

  // Both the correction and the forces must be small: a stiff spring hides a large force in a small
  // correction, and a light body a large correction in a small force.
  bool isBalanced() const {
    if (residual() == 0) {
      return true;
    }
    const bool hasSettled = wasLastStepNegligible_ || quietSteps_ >= mostQuietSteps;
    return hasSettled &&
           (residual() <= 100 * settings_.tolerance * linear_.forceScale() || isWithinRoundOff());
  }

  // A positive shift to raise, however little is unbalanced.
  double leastShift() const {
    return 1e-16 * (linear_.forceScale() / system_.length + linear_.stiffnessScale()) /
           system_.mass;
  }

  // With the unbalanced acceleration over the reach as its shift, no step goes beyond the reach.
  // But one stiff spring on a light body would then freeze all the rest, so a smaller one is tried
  // first. The step is not finite if no shift will do.
  NodeVector findStep() {
    const double ample = linear_.sizeOf(linear_.accelerations()) / reach_;
    std::optional<double> shift = factorForDescent(std::min(ample, nextShift_));
    while (shift) {
      NodeVector step = linear_.solve(linear_.unbalancedForces());
      const double excess = linear_.sizeOf(step) / reach_;
      if (!(excess > 2) || *shift >= ample) {
        nextShift_ = *shift * std::clamp(excess, 1e-3, 1.0) / 2;
        return step;
      }
      shift =
          factorForDescent(std::min(ample, std::max(*shift, leastShift()) * std::max(excess, 4.0)));
    }
    return NodeVector::Constant(6, lastStep_.cols(), std::numeric_limits<double>::quiet_NaN());
  }

  // In a finely divided beam the round-off of each node's forces can hide its load, but it cancels
  // along a smooth step.
  bool isDrivenByLoads(const NodeVector& step) const {
    return !system_.strands.empty() && dot(step, linear_.unbalancedForces()) >
                                           1e-6 * linear_.forceScale() * linear_.sizeOf(step);
  }

  bool iterate() {
    const bool isQuiet = isWithinRoundOff();
    const NodeVector step = findStep();
    const double size = linear_.sizeOf(step);
    outcome_.corrections.push_back(size);
    outcome_.suspect = linear_.nodeThatMovesMost(step);

    // A step that only a shrunken reach made small proves nothing.
    const bool isShort = size < 1e-3 * reach_;
    wasLastStepNegligible_ = isShort && size <= settings_.tolerance * system_.length;
    quietSteps_ = isShort ? quietSteps_ + (isQuiet && !isDrivenByLoads(step) ? 1 : 0) : 0;
    return std::isfinite(size) && move(step, !isQuiet);
  }

  // Raises the shift fourfold until the symmetric part is definite. Returns it, or none.
  std::optional<double> raiseUntilDefinite(double shift, double margin = 1) {
    shift = std::max(shift, leastShift());
    for (int raise = 0; raise < mostShiftRaises; ++raise) {
      shift *= 4;
      if (linear_.factor(state_, shift, margin) == Factors::Definite) {
        return shift;
      }
    }
    return std::nullopt;
  }

  // With K + μ M definite, a step goes downhill, and so away from unstable equilibria. Under
  // follower loads the symmetric part can be indefinite in a stable pose, so K itself is asked.
  // Returns the shift that was used.
  std::optional<double> factorForDescent(double shift) {
    const Factors factors = linear_.factor(state_, shift);
    if (factors == Factors::Definite || (factors == Factors::Indefinite && !seeksStable_)) {
      return shift;
    }
    const std::optional<double> raised = raiseUntilDefinite(shift);
    if (raised && factors == Factors::Indefinite && outcome_.hasFollowers) {
      ++shortSteps_;  // With no energy to go down, such steps could wander for ever.
      if (findSoftest(*raised).eigenvalue > -shift / 2) {
        linear_.factor(state_, shift);
        return shift;
      }
    }
    return raised;
  }

  // Inverse iteration. The mean growth also serves for a complex pair, which has no one direction.
  SoftestMotion findSoftest(double shift) {
    Scatter scatter;
    NodeVector direction = scattered(system_, scatter);
    double logGrowth = 0;
    for (int i = -powerIterations; i < powerIterations; ++i) {
      direction = linear_.solve(linear_.timesMetric(direction));
      const double growth = std::sqrt(dot(direction, linear_.timesMetric(direction)));
      direction /= growth;
      logGrowth += i >= 0 ? std::log(growth) / powerIterations : 0;
    }
    return {direction, std::exp(-logGrowth) - shift};
  }

  std::optional<NodeVector> findUnstableMotion() {
    if (!seeksStable_ || linear_.stiffnessScale() == 0 ||
        linear_.factor(state_, 0, stabilityMargin) == Factors::Definite) {
      return std::nullopt;
    }
    const std::optional<double> raised = raiseUntilDefinite(0, stabilityMargin);
    if (!raised) {
      return std::nullopt;
    }
    const SoftestMotion softest = findSoftest(*raised);
    const NodeVector way = softest.direction / linear_.sizeOf(softest.direction);
    const double stiffness = dot(way, linear_.stiffness().times(way));
    const bool isUnstable = softest.eigenvalue < -0.01 * *raised && stiffness < 0;
    return isUnstable ? std::optional(way) : std::nullopt;
  }

  bool nudge(const NodeVector& way) {
    outcome_.nudgedNode = outcome_.suspect = linear_.nodeThatMovesMost(way);
    forgetSteps();
    return move(nudgeShare * system_.length * way, false);
  }

  void forgetSteps() {
    reach_ = firstReachShare * system_.length;
    lastStep_.setZero();
    quietSteps_ = 0;
    wasLastStepNegligible_ = false;
  }

  // Other grips make another problem. Returns false once they have changed too often.
  bool restart() {
    forgetSteps();
    shortSteps_ = 0;
    nextShift_ = std::numeric_limits<double>::infinity();
    return ++restarts_ <= mostRestarts + restartsForEachDrive * std::ssize(system_.drives);
  }

  // Takes as much of the step as the caps allow and the joints can follow.
  bool move(NodeVector step, bool looksForBarrier) {
    const double turn = step.bottomRows<3>().colwise().norm().maxCoeff();
    step *= std::min({1.0, largestTurn / turn, 2 * reach_ / linear_.sizeOf(step)});
    const double drive = dot(step, linear_.unbalancedForces());
    if (looksForBarrier && drive > 0 && linear_.sizeOf(step) > 1e-6 * system_.length) {
      step *= shareBeforeBarrier(solver_, state_, step, drive);
    }
    if (!system_.strands.empty()) {
      step = curvedStep(solver_, linear_, state_, step);
    }
    const State before = state_;
    for (int halving = 0; halving < 8; ++halving, step /= 2) {
      for (int node = 1; node < step.cols(); ++node) {
        displace(state_.nodes[node], step.col(node));
      }
      system_.countTurns(state_);
      const StaticGrips::Catch caught = closeAndCatch(before, step);
      if (caught == StaticGrips::Catch::Caught) {
        return restart();
      }
      if (caught == StaticGrips::Catch::Nothing) {
        for (int node = 1; node < step.cols(); ++node) {
          step.col(node).head<3>() = state_.nodes[node].p_WC - before.nodes[node].p_WC;
        }
        adaptReach(step, turn > largestTurn);
        return true;
      }
      state_ = before;
    }
    return false;
  }

  // A step may overshoot to where a loop cannot close, or a spring's function has no value.
  StaticGrips::Catch closeAndCatch(const State& before, const NodeVector& step) {
    try {
      if (closeJoints(solver_, state_, staticMetric)) {
        return grips_.catchAtAnchor(before, step);
      }
    } catch (const SolverError& error) {
      outcome_.refusal = error.diagnostic();
    }
    return StaticGrips::Catch::Failed;
  }

  // Long steps that keep their direction go further, and steps that swing back go less far.
  void adaptReach(const NodeVector& step, bool wasTurnCapped) {
    const double size = linear_.sizeOf(step);
    const NodeVector weighted = linear_.timesMetric(step);
    const double cosine =
        dot(lastStep_, weighted) /
        std::sqrt(dot(step, weighted) * dot(lastStep_, linear_.timesMetric(lastStep_)));
    const bool swingsBack = cosine < -0.5 && size > linear_.sizeOf(lastStep_) / 2;
    const bool isLong = wasTurnCapped || size > reach_ / 4;
    shortSteps_ += isLong && !swingsBack ? 0 : 1;
    if (swingsBack && size > 1e-6 * reach_) {
      reach_ = std::min(reach_, size) / 2;
      reachGrowth_ = 1.25;  // Less than it shrinks, or it could swing for ever.
    } else if (isLong && cosine > 0.5 && !wasTurnCapped) {
      reach_ *= reachGrowth_;
    }
    lastStep_ = step;
    travelled_ += step;
    refuseEndlessMotion();
  }

  void refuseEndlessMotion() const {
    int node = groundNode;
    const bool moves =
        travelled_.topRows<3>().colwise().norm().maxCoeff(&node) > endlessTravel * system_.length;
    if (!moves && travelled_.bottomRows<3>().colwise().norm().maxCoeff(&node) < endlessTurn_) {
      return;
    }
    const Vec3 way = travelled_.col(node).segment<3>(moves ? 0 : 3);
    std::string motion = fmt::format("{} {}", moves ? "moving along" : "turning about",
                                     describeDirection(way.x(), way.y(), way.z()));
    if (!moves) {
      motion += fmt::format(" within {:g} rad", endlessTurn_);
    } else if (system_.nodes[node].components == alongX) {
      motion = way.x() > 0 ? "moving up its coordinate" : "moving down its coordinate";
    }
    const ItemId cause = strongestOn(solver_, state_, Analysis::Statics, node,
                                     moves ? stack(way, Vec3::Zero()) : stack(Vec3::Zero(), way));
    throw SolverError(
        system_.nameOfNode(node),
        fmt::format("there is no equilibrium: nothing stops it from {}{}. Hold that motion with a "
                    "joint or a spring, or balance the loads.",
                    motion, cause ? ", under " + quote(system_.nameOf(cause)) : ""));
  }

  ConstrainedSolver& solver_;
  const System& system_;
  const StaticSettings& settings_;
  State& state_;
  bool seeksStable_;
  Linearization linear_;
  StaticGrips grips_;
  double endlessTurn_;
  SearchOutcome outcome_;
  double reach_;
  double reachGrowth_ = 4;
  double nextShift_ = std::numeric_limits<double>::infinity();
  NodeVector lastStep_;
  NodeVector travelled_;
  int shortSteps_ = 0;
  int nudges_ = 0;
  int restarts_ = 0;
  int quietSteps_ = 0;  // Taken from a residual that was within round-off.
  bool wasLastStepNegligible_ = false;
};

}  // namespace

SearchOutcome findEquilibrium(ConstrainedSolver& solver, State& state, bool seeksStable,
                              const Checkpoint& checkpoint) {
  return Search(solver, state, seeksStable).run(checkpoint);
}

}  // namespace pivotry
