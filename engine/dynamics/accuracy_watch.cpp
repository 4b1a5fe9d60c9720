#include "engine/dynamics/accuracy_watch.h"

#include <utility>

#include <fmt/core.h>

#include "engine/solve/consistency.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

// Beyond this angle in a step, numerical damping visibly slows a free crank.
constexpr double largestTrustedTurn = 0.1;

constexpr double largestTrustedLoss = 0.05;

// As a share of the largest part, or in radians.
constexpr double fatalGap = 0.02;

// Drives that agreed at the start may part later, and one of them was dropped as redundant.
void refuseLostSpeed(const ConstrainedSolver& solver, int index) {
  const System& system = solver.system();
  const ConstraintGroup& group = system.groups[index];
  for (int row = 0; group.hasVelocityRows && row < group.rowCount; ++row) {
    const RowDeclaration& declared = system.rows[group.firstRow + row];
    const double error = solver.equations().rows.residuals[index][row];
    if (solver.droppedRows(index)[row] && declared.level == RowLevel::Velocity &&
        std::abs(error) > 1e-3 * (declared.isAngle ? 1 : system.length)) {
      throw SolverError(
          system.nameOf(group.item),
          fmt::format("at t = {:g} s its speed cannot be met, because other constraints "
                      "hold or drive the same motion. Remove one of them.",
                      solver.kinematics().time));
    }
  }
}

}  // namespace

AccuracyWatch::AccuracyWatch(const ConstrainedSolver& solver) : solver_(solver) {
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
    const Vec3 now = solver_.equations().rows.jacobians[guide.side].col(0).head<3>().normalized();
    const Vec3 before = std::exchange(guide.direction_W, now);
    if (!before.isZero(0) && (now - before).norm() > largestTrustedTurn) {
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
    const std::string& joint = solver_.system().nameOf(solver_.system().groups[group].item);
    const std::string message = fmt::format(
        "at t = {:g} s it has {}: constraints that were redundant now disagree. Check that the "
        "loop's axes and lengths allow this motion.",
        solver_.kinematics().time, gap > fatalGap ? "come apart" : "a gap");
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
               ? "Unless that is the blow of a drive whose speed jumps, the result is not "
                 "accurate. Look for links that are pulled straight, or lower "
                 "timeIntegration.relativeTolerance."
               : "The result is not accurate: lower timeIntegration.stepSize, or set it to "
                 "auto.")});
}

}  // namespace pivotry
