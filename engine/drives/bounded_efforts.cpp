#include "engine/drives/bounded_efforts.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/elimination.h"
#include "engine/system/mass_coupling.h"

// Principal pivoting, after Dantzig and Cottle. An effort that slips the wrong way is raised until
// it holds or meets its bound. Whichever of those that hold meets its bound on the way is let go.
// Each such change costs one sparse factorization.

namespace pivotry {
namespace {

// Shares of the scale of the accelerations.
constexpr double slipTolerance = 1e-11;
constexpr double disagreementTolerance = 1e-6;  // A loop with rounded dimensions has that much.

// A coordinate is held by others if a unit effort gives it less than this share of the acceleration
// that it would give the model's largest mass.
constexpr double leastMobility = 1e-10;

constexpr double leastShare = 1e-9;  // Of an effort that another takes up.

class Pivoting {
 public:
  Pivoting(ConstrainedSolver& solver, State& state, const MatrixRequest& metric,
           std::span<BoundedEffort> efforts)
      : solver_(solver),
        system_(solver.system()),
        state_(state),
        metric_(metric),
        efforts_(efforts),
        nodeLoads_(solver.nodePart().begin(), solver.nodePart().end()),
        rowLoads_(solver.rowPart().begin(), solver.rowPart().end()),
        isExcused_(efforts.size(), false),
        pivotsLeft_(100 + 50 * static_cast<int>(efforts.size())) {
    for (const BoundedEffort& each : efforts) {
      setRow(each, each.holds);
    }
  }

  void run() {
    do {
      factor();
      solve();
    } while (releaseOverloaded());
    while (BoundedEffort* wrong = findWrongSlip()) {
      raise(*wrong);
      factor();
      solve();
    }
    engageUnloaded();
    for (const BoundedEffort& each : efforts_) {
      if (each.holds) {
        setRow(each, false);
      }
    }
  }

 private:
  const Drive& driveOf(const BoundedEffort& effort) const { return system_.drives[effort.drive]; }
  int groupOf(const BoundedEffort& effort) const { return driveOf(effort).group.index.group; }
  double& rowPartOf(const BoundedEffort& effort) {
    return solver_.rowPart()[groupOf(effort)][driveOf(effort).firstRow];
  }

  // The length that makes its coordinate a distance.
  double leverOf(const BoundedEffort& effort) const {
    return system_.length / system_.unitOf(effort.drive);
  }

  void setRow(const BoundedEffort& effort, bool holds) {
    if (holds || isHeldByNone(effort.drive)) {
      state_.rowModes[groupOf(effort)].at(driveOf(effort).firstRow) =
          holds ? RowMode::HoldsVelocity : RowMode::Off;
    }
  }

  bool isRowOn(const BoundedEffort& effort) const {
    return !isHeldByNone(effort.drive) ||
           state_.rowModes[groupOf(effort)].at(driveOf(effort).firstRow) != RowMode::Off;
  }

  bool isHeldByNone(int drive) const { return state_.drives[drive].hold == Hold::None; }

  // A body may have no inertia of its own while a motor holds it.
  void factor() {
    for (const BoundedEffort& each : efforts_) {
      if (each.holds) {
        setRow(each, true);
      }
    }
    if (solver_.factor(state_, metric_)) {
      solver_.factorOrThrow(state_, staticMetric);
    }
  }

  void addEffort(const BoundedEffort& along, double effort) {
    const Drive& drive = driveOf(along);
    for (const int side : {drive.group.index.firstSide, drive.group.index.firstSide + 1}) {
      solver_.nodePart()[system_.sides[side].node] +=
          effort * solver_.equations().rows.jacobians[side].col(drive.firstRow);
    }
  }

  double motionOf(const BoundedEffort& effort) {
    return solver_.timesJacobian(groupOf(effort), solver_.nodePart())[driveOf(effort).firstRow];
  }

  void solve() {
    std::ranges::copy(nodeLoads_, solver_.nodePart().begin());
    std::ranges::copy(rowLoads_, solver_.rowPart().begin());
    for (const BoundedEffort& each : efforts_) {
      if (each.holds) {
        rowPartOf(each) = -each.offset;
      } else {
        addEffort(each, each.effort);
      }
    }
    scale_ = system_.length;
    for (int node = 1; node < std::ssize(nodeLoads_); ++node) {
      scale_ = std::max(scale_, solver_.nodePart()[node].head<3>().norm() / system_.mass);
    }
    solver_.solve();
    for (const Vec6& motion : solver_.nodePart()) {
      scale_ = std::max(scale_, system_.sizeOf(motion));
    }
    for (BoundedEffort& each : efforts_) {
      each.effort = each.holds ? -rowPartOf(each) : each.effort;
      each.slip = motionOf(each) + each.offset;
      if (each.holds || leverOf(each) * std::abs(each.slip) <= slipTolerance * scale_) {
        each.slip = 0;
      }
    }
  }

  void release(BoundedEffort& effort) {
    effort.effort = std::clamp(effort.effort, effort.lower, effort.upper);
    effort.holds = false;
    setRow(effort, false);
  }

  bool releaseOverloaded() {
    bool hasReleased = false;
    for (BoundedEffort& each : efforts_) {
      if (each.holds && (each.effort < each.lower || each.effort > each.upper)) {
        release(each);
        hasReleased = true;
      }
    }
    return hasReleased;
  }

  // Limits come first, and friction last.
  BoundedEffort* findWrongSlip() {
    for (const Switch which : switches) {
      for (std::size_t index = 0; index < efforts_.size(); ++index) {
        BoundedEffort& each = efforts_[index];
        if (each.which == which && !isExcused_[index] &&
            ((each.slip < 0 && each.effort < each.upper) ||
             (each.slip > 0 && each.effort > each.lower))) {
          return &each;
        }
      }
    }
    return nullptr;
  }

  // Solves for a unit effort. Returns the slip that it makes, or 0 if others hold the coordinate.
  double respondTo(const BoundedEffort& effort, double direction) {
    solver_.clear();
    addEffort(effort, direction);
    solver_.solve();
    if (isRowOn(effort)) {
      return 0;
    }
    // The kinetic energy is quadratic in the response, so round-off adds next to nothing to it.
    const auto response = [&](int node) { return solver_.nodePart()[node]; };
    double energy = coupledMassProduct(system_, response, response);
    for (int node = 1; node < std::ssize(nodeLoads_); ++node) {
      const Vec6& motion = solver_.nodePart()[node];
      energy += motion.dot(solver_.timesMass(node, motion)) +
                solver_.padding(node) * std::pow(system_.sizeOf(motion), 2);
    }
    const bool isHeld = system_.elimination->mayDrop[groupOf(effort)] &&
                        energy * system_.mass * std::pow(leverOf(effort), 2) < leastMobility;
    const double mobility = isHeld ? 0 : direction * motionOf(effort);
    if (mobility < -1e-6 * energy && solver_.hasOneWayRows()) {
      throw SolverError(
          system_.nameOfDrive(effort.drive),
          fmt::format("at t = {:g} s it would move against any effort on it, because a "
                      "joint that follows it throws it back. Lower the coefficient of "
                      "that dependent joint, or drive this one by a motion.",
                      state_.time));
    }
    return std::max(0.0, mobility);
  }

  // The one of those that hold that first meets a bound, within a rise of `reach`, which it
  // shortens.
  BoundedEffort* findFirstToGiveWay(const BoundedEffort& raised, double& reach) {
    BoundedEffort* first = nullptr;
    for (BoundedEffort& each : efforts_) {
      const double share = each.holds ? -rowPartOf(each) : 0;
      if (std::abs(share) * leverOf(raised) > leastShare * leverOf(each)) {
        const double room = ((share > 0 ? each.upper : each.lower) - each.effort) / share;
        if (room < reach) {
          reach = std::max(room, 0.0);
          first = &each;
        }
      }
    }
    return first;
  }

  void raise(BoundedEffort& raised) {
    const double direction = raised.slip < 0 ? 1 : -1;
    const double bound = direction > 0 ? raised.upper : raised.lower;
    for (double slip = std::abs(raised.slip);; factor()) {
      if (--pivotsLeft_ < 0) {
        throw SolverError(system_.nameOfDrive(raised.drive),
                          fmt::format("at t = {:g} s it cannot be decided which motors, limits and "
                                      "friction hold. Look for joints that jam each other.",
                                      state_.time));
      }
      const double mobility = respondTo(raised, direction);
      if (mobility == 0 && std::isinf(bound) && raised.effort == 0 &&
          leverOf(raised) * slip <= disagreementTolerance * scale_) {
        isExcused_[&raised - efforts_.data()] = true;
        return;
      }
      const double toHold = mobility > 0 ? slip / mobility : unlimited;
      const double toBound = direction * (bound - raised.effort);
      double rise = std::min(toHold, toBound);
      BoundedEffort* givesWay = findFirstToGiveWay(raised, rise);
      if (std::isinf(rise)) {
        refuseFight(raised);
      }
      if (givesWay == nullptr) {
        raised.holds = toHold <= toBound;
        raised.effort = bound;
        return;
      }
      const double limit = rowPartOf(*givesWay) < 0 ? givesWay->upper : givesWay->lower;
      for (BoundedEffort& each : efforts_) {
        each.effort -= each.holds ? rise * rowPartOf(each) : 0;
      }
      raised.effort += direction * rise;
      slip -= rise * mobility;
      givesWay->effort = limit;
      release(*givesWay);
    }
  }

  // A motor or friction that has no load just now would have one in the next instant.
  void engageUnloaded() {
    bool hasTried = false;
    for (BoundedEffort& each : efforts_) {
      if (each.which != LimitSwitch && !each.holds && each.slip == 0 && each.effort == 0 &&
          each.upper > 0 && !isRowOn(each)) {
        hasTried = true;
        each.holds = respondTo(each, 1) > 0;
        if (each.holds) {
          factor();
        }
      }
    }
    if (hasTried) {
      solve();
    }
  }

  // The solver holds the response to a unit effort, which the opponents take up.
  [[noreturn]] void refuseFight(const BoundedEffort& raised) {
    std::vector<std::string> opponents;
    for (int index = 0; index < std::ssize(system_.drives); ++index) {
      const Drive& drive = system_.drives[index];
      const double share = drive.dependency
                               ? solver_.rowPart()[drive.dependency->index.group][0]
                               : solver_.rowPart()[drive.group.index.group][drive.firstRow];
      if (index != raised.drive && std::abs(share) > 1e-7) {
        opponents.push_back(system_.nameOfDrive(index));
      }
    }
    throw SolverError(
        system_.nameOfDrive(raised.drive),
        fmt::format("at t = {:g} s its {} fights {}, and neither can give way. Give each motor a "
                    "maxEffort, or change a target or a limit.",
                    state_.time, raised.which == LimitSwitch ? "limit" : "motor",
                    opponents.empty() ? "the joints that hold it" : listNames(opponents, "and")));
  }

  ConstrainedSolver& solver_;
  const System& system_;
  State& state_;
  MatrixRequest metric_;
  std::span<BoundedEffort> efforts_;
  std::vector<Vec6> nodeLoads_;
  std::vector<Vec6> rowLoads_;
  std::vector<bool> isExcused_;
  int pivotsLeft_;
  double scale_ = 0;
};

}  // namespace

void solveBoundedEfforts(ConstrainedSolver& solver, State& state, const MatrixRequest& metric,
                         std::span<BoundedEffort> efforts) {
  Pivoting(solver, state, metric, efforts).run();
}

}  // namespace pivotry
