#include "engine/dynamics/accuracy_watch.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/solve/consistency.h"
#include "engine/solve/kinks.h"
#include "engine/solve/redundancy.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

// Beyond this angle in a step, numerical damping visibly slows a free crank.
constexpr double largestTrustedTurn = 0.1;

constexpr double largestTrustedLoss = 0.05;

// As a share of the largest part, or in radians.
constexpr double fatalGap = 0.02;

// A joint that has come open names all that share a self-stress with it. `drivers` are those of
// them that impose a motion.
struct Quarrel {
  Quarrel(ConstrainedSolver& solver, int group, int row) {
    const System& system = solver.system();
    const std::vector<int> groups = groupsRedundantWith(solver, group, row);
    joints = namesOfGroups(system, groups);
    std::vector<int> driving;
    std::ranges::set_intersection(groups, solver.drivenGroups(), std::back_inserter(driving));
    drivers = namesOfGroups(system, driving);
  }

  std::vector<std::string> joints;
  std::vector<std::string> drivers;
};

// Drives that agreed at the start may part later, and one of them was dropped as redundant.
void refuseLostSpeed(const ConstrainedSolver& solver, int index) {
  const System& system = solver.system();
  const ConstraintGroup& group = system.groups[index];
  const RowMask lost = solver.droppedRows(index) & ~solver.positionRows(index);
  for (int row = 0; lost.any() && row < group.rowCount; ++row) {
    const double unit = system.rows[group.firstRow + row].isAngle ? 1 : system.length;
    if (lost[row] && std::abs(solver.equations().rows.residuals[index][row]) > 1e-3 * unit) {
      throw SolverError(
          system.nameOf(group.item),
          fmt::format("at t = {:g} s its speed cannot be met, because other constraints "
                      "hold or drive the same motion. Remove one of them.",
                      solver.kinematics().time));
    }
  }
}

int widestDroppedRow(const ConstrainedSolver& solver, int group) {
  const auto gapOfRow = [&](int row) {
    return gapOf(solver, group, solver.droppedRows(group) & RowMask().set(row));
  };
  return std::ranges::max({0, 1, 2, 3, 4, 5}, {}, gapOfRow);
}

}  // namespace

AccuracyWatch::AccuracyWatch(ConstrainedSolver& solver) : solver_(solver) {
  const System& system = solver.system();
  for (int index = 0; index < std::ssize(system.groups); ++index) {
    const ConstraintGroup& group = system.groups[index];
    if (system.elimination->mayDrop[index]) {
      loopGroups_.push_back(index);
    }
    for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
      if (const Node& node = system.nodes[system.sides[side].node];
          node.coordinateCount > 1 && !node.canTurn()) {
        guides_.push_back({group.item, side});
      }
    }
  }
}

void AccuracyWatch::succeed(const AccuracyWatch& earlier) {
  hasWarnedOfTurn_ = earlier.hasWarnedOfTurn_;
  hasWarnedOfGap_ = earlier.hasWarnedOfGap_;
  hasWarnedOfKink_ = earlier.hasWarnedOfKink_;
}

void AccuracyWatch::inspectBends(std::int64_t stepsTaken, std::vector<Diagnostic>& warnings) {
  constexpr int stepsBetweenLooks = 8;
  if (hasWarnedOfKink_ || stepsTaken % stepsBetweenLooks != 0) {
    return;
  }
  if (const std::optional<Diagnostic> kink = findKink(solver_.system(), solver_.kinematics())) {
    hasWarnedOfKink_ = true;
    warnings.push_back(*kink);
  }
}

void AccuracyWatch::inspectTurns(const StepOutcome& outcome, std::vector<Diagnostic>& warnings) {
  if (const auto warning = hasWarnedOfTurn_ ? std::nullopt : findWideTurn(outcome)) {
    hasWarnedOfTurn_ = true;
    warnings.push_back(*warning);
  }
}

std::optional<Diagnostic> AccuracyWatch::findWideTurn(const StepOutcome& outcome) {
  const System& system = solver_.system();
  const auto warn = [&](const std::string& item, double turn) {
    return Diagnostic{
        Severity::Warning, item,
        fmt::format("it turned by {:.2g} rad in the step to t = {:g} s, too far for an "
                    "accurate result. Lower timeIntegration.stepSize, or set it to auto.",
                    turn, solver_.kinematics().time)};
  };
  if (outcome.largestTurn > largestTrustedTurn) {
    return warn(system.nameOfNode(outcome.fastestNode), outcome.largestTurn);
  }
  for (Guide& guide : guides_) {
    const Vec3 now = solver_.equations().rows.jacobians[guide.side].col(0).head<3>();
    const Vec3 before = std::exchange(guide.direction_W, now);
    if (now != before && !before.isZero(0) &&
        (now.normalized() - before.normalized()).norm() > largestTrustedTurn) {
      return warn(system.nameOf(guide.item), std::atan2(now.cross(before).norm(), now.dot(before)));
    }
  }
  return std::nullopt;
}

// Newton closes every row but those that were dropped as redundant.
void AccuracyWatch::inspectGaps(std::vector<Diagnostic>& warnings) {
  for (const int group : loopGroups_) {
    refuseLostSpeed(solver_, group);
    const double gap = gapOf(solver_, group, solver_.droppedRows(group));
    if (gap <= (hasWarnedOfGap_ ? fatalGap : largestClosedGap)) {
      continue;
    }
    const Quarrel quarrel(solver_, group, widestDroppedRow(solver_, group));
    if (quarrel.drivers.size() > 1) {
      throw SolverError(
          quarrel.drivers.back(),
          fmt::format("at t = {:g} s the motions of {} fight: they drive one freedom, and "
                      "have come apart. Make them agree, or free one of them.",
                      solver_.kinematics().time, listNames(quarrel.drivers, "and")));
    }
    const std::string& joint = solver_.system().nameOf(solver_.system().groups[group].item);
    const std::string message = fmt::format(
        "at t = {:g} s it has {}: constraints that were redundant now disagree. Check that the "
        "axes and lengths of {} allow this motion.",
        solver_.kinematics().time, gap > fatalGap ? "come apart" : "a gap",
        listNames(quarrel.joints, "and"));
    if (gap > fatalGap) {
      throw SolverError(joint, message);
    }
    hasWarnedOfGap_ = true;
    warnings.push_back({Severity::Warning, joint, message});
  }
}

void EnergyWatch::inspect(const Readout& readout, const System& system,
                          std::vector<Diagnostic>& warnings) {
  const Totals& totals = readout.totals;
  first_ = first_.value_or(totals);
  turnover_ = std::max({turnover_, totals.kinetic, std::abs(totals.potential - first_->potential),
                        std::abs(totals.work), totals.dissipated});
  const double error = totals.energyError - first_->energyError;
  const double roundOff =
      1e-10 * (std::abs(totals.potential) + system.mass * system.length * system.length);
  if (hasWarned_ || std::abs(error) <= largestTrustedLoss * turnover_ + roundOff) {
    return;
  }
  hasWarned_ = true;
  warnings.push_back(
      {Severity::Warning, "",
       fmt::format(
           "By t = {:g} s the energy balance has {} {:.2g} J, of about {:.2g} J in play. {}",
           readout.kinematics.time, error > 0 ? "gained" : "lost", std::abs(error), turnover_,
           system.settings.solver.controlsError()
               ? "Unless that is the blow of a coordinate constraint whose speed jumps, the result "
                 "is not "
                 "accurate. Look for links that are pulled straight, or lower "
                 "timeIntegration.relativeTolerance."
               : "The result is not accurate: lower timeIntegration.stepSize, or set it to "
                 "auto.")});
}

}  // namespace pivotry
