#include "engine/drives/jumps.h"

#include <functional>
#include <limits>

#include "engine/drives/axis_reading.h"
#include "engine/expr/user_function.h"

namespace pivotry {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

// As shares of a radian or of the largest part, and of the function's own size. A smaller jump of a
// value is lost in the tolerances of the switches.
constexpr double leastJump = 1e-9;
constexpr double leastJumpOfRate = 1e-6;

// In seconds: how near a jump is at hand.
constexpr double shortestMoment = 1e-12;
constexpr double longestMoment = 1e-6;

using Function = std::function<double(double)>;

// A stretch of a function, and its third difference there. That shrinks eightfold with each halving
// where the function is smooth, and not at all where it jumps.
struct Stretch {
  Stretch(const Function& function, double first, double last) : from(first), to(last) {
    const std::array values = {function(from), function(from + (to - from) / 3),
                               function(to - (to - from) / 3), function(to)};
    roughness = std::abs(values[0] - 3 * values[1] + 3 * values[2] - values[3]);
    size = std::abs(values[0]) + std::abs(values[3]);
    rise = std::abs(values[3] - values[0]);
  }

  double from;
  double to;
  double roughness = 0;
  double size = 0;
  double rise = 0;
};

// What is scanned, and the least jump that counts: `share` times the sum of `unit` and its size.
struct Signal {
  Function function;
  double share = 0;
  double unit = 0;
};

// Bisects towards the rougher half. Returns two times that are all but the same.
std::optional<std::pair<double, double>> bracketJump(const Signal& signal, double from, double to) {
  const Function& function = signal.function;
  const double resolution = 8 * epsilon * std::abs(to);
  Stretch stretch(function, from, to);
  const double noise = signal.share * (signal.unit + stretch.size) +
                       stretch.rise * std::min(0.1, 8 * resolution / (to - from));
  while (stretch.roughness > noise && stretch.to - stretch.from > resolution) {
    const double middle = (stretch.from + stretch.to) / 2;
    const Stretch early(function, stretch.from, middle);
    const Stretch late(function, middle, stretch.to);
    stretch = early.roughness >= late.roughness ? early : late;
  }
  if (!(stretch.roughness > noise)) {
    return std::nullopt;
  }
  double before = stretch.from;
  double after = stretch.to;
  const double half = std::abs(function(after) - function(before)) / 2;
  for (int halving = 0; halving < 5; ++halving) {
    const double middle = (before + after) / 2;
    (std::abs(function(middle) - function(stretch.from)) < half ? before : after) = middle;
  }
  return std::pair(before, after);
}

// Finds the first break of a target that is an expression, by halving wherever there may be one.
class BreakFinder {
 public:
  BreakFinder(const Motor& motor, double unit) : motor_(motor), unit_(unit) {}

  std::optional<std::pair<double, double>> find(double from, double to) {
    if (--triesLeft_ < 0 || !motor_.targets[0]->mayBreakBetween(from, to)) {
      return std::nullopt;
    }
    const double middle = (from + to) / 2;
    if (middle == from || middle == to || to - from < shortestBracket) {
      return differs(from, to) ? std::optional(std::pair(from, to)) : std::nullopt;
    }
    const auto early = find(from, middle);
    return early ? early : find(middle, to);
  }

  // As with sign(t - t), which may break everywhere as far as intervals can tell.
  bool hasGivenUp() const { return triesLeft_ < 0; }

 private:
  static constexpr double shortestBracket = 1e-18;

  bool differs(double before, double after) const {
    return std::ranges::any_of(motor_.targets, [&](const FunctionPointer& function) {
      std::array<double, 2> values{};
      function->evaluate({&before, 1}, {values.data(), 1});
      function->evaluate({&after, 1}, {&values[1], 1});
      return std::abs(values[1] - values[0]) > leastJump * (unit_ + std::abs(values[0]));
    });
  }

  const Motor& motor_;
  double unit_;
  int triesLeft_ = 2000;
};

class JumpSearch {
 public:
  JumpSearch(const State& state, double end) : now_(state.time), end_(end) {}

  void scanTarget(int drive, const Motor& motor, double unit) {
    if (motor.targets[0]->isSymbolic()) {
      BreakFinder finder(motor, unit);
      if (const auto found = reach() > now_ ? finder.find(now_, reach()) : std::nullopt) {
        keep(drive, *found);
      }
      if (!finder.hasGivenUp()) {
        return;
      }
    }
    // Of several jumps, samples show the largest first.
    const Signal signal{[&](double time) { return motor.target(time); }, leastJump, unit};
    while (const auto found = scan(signal, reach())) {
      keep(drive, *found);
    }
  }

  // The prediction is not exact, so it looks a little further, and goes not quite so far. In a
  // `moment` the coordinate changes by more than its round-off.
  void scanAlongMotion(int drive, const Signal& signal, double moment) {
    const auto found = scan(signal, end_ + (end_ - now_) / 10);
    if (!found) {
      return;
    }
    const double wait = found->first - now_;
    const double before = now_ + (wait > 1e-4 ? 0.9 : 0.999) * wait;
    if (before < reach()) {
      first_ = {drive, before, std::min(end_, found->second + moment), wait <= moment};
    }
  }

  const std::optional<Jump>& first() const { return first_; }

 private:
  double reach() const { return first_ ? first_->before : end_; }

  void keep(int drive, const std::pair<double, double>& bracket) {
    first_ = {drive, bracket.first, bracket.second, bracket.first - now_ <= shortestMoment};
  }

  // A function may have no value ahead. The step will say so, if it gets there.
  std::optional<std::pair<double, double>> scan(const Signal& signal, double end) const {
    try {
      return end > now_ ? bracketJump(signal, now_, end) : std::nullopt;
    } catch (const SolverError&) {
      return std::nullopt;
    }
  }

  double now_;
  double end_;
  std::optional<Jump> first_;
};

// A motor that slips needs none of this: its guard sees the jump.
void scanCommand(JumpSearch& search, const AxisReading& axis, const State& state, int drive) {
  const Motor& motor = axis.drive.motor;
  const double acceleration = axis.acceleration(state);
  const auto commandAt = [&](double time) {
    const double h = time - state.time;
    return motor.command({time, axis.q.value + h * (axis.q.rate + h / 2 * acceleration),
                          axis.q.rate + h * acceleration,
                          state.drives[drive].integral + h * axis.command.error});
  };
  const double roundOff = 1e-13 * (axis.unit + std::abs(axis.q.value));
  const double moment =
      std::clamp(roundOff / std::abs(axis.q.rate), shortestMoment, longestMoment) +
      1000 * epsilon * state.time;
  if (motor.control == Control::Custom || motor.takesShortWay) {
    search.scanAlongMotion(drive,
                           {[&](double time) { return commandAt(time).speed; }, leastJump,
                            10 * axis.speedTolerance / leastJump},
                           moment);
  }
  if (motor.hasExactRates()) {
    search.scanAlongMotion(
        drive,
        {[&](double time) { return commandAt(time).acceleration; }, leastJumpOfRate, axis.unit},
        moment);
  }
}

}  // namespace

std::optional<Jump> findJump(ConstrainedSolver& solver, const State& state, double end) {
  const System& system = solver.system();
  JumpSearch search(state, end);
  bool isEvaluated = false;
  for (int drive = 0; drive < std::ssize(state.drives); ++drive) {
    const Motor& motor = system.drives[drive].motor;
    if (!motor.hasConstantTarget()) {
      search.scanTarget(drive, motor, system.unitOf(drive));
    }
    const Grip grip = state.drives[drive].grips[MotorSwitch];
    const bool mayJump = motor.control == Control::Custom || motor.maxVelocity != unlimited ||
                         (motor.control == Control::Position && motor.takesShortWay);
    if (motor.holdsSpeed() && mayJump && (grip == Grip::Holding || grip == Grip::Idle)) {
      if (!std::exchange(isEvaluated, true)) {
        solver.evaluate(state);
      }
      scanCommand(search, AxisReading(solver, drive), state, drive);
    }
  }
  return search.first();
}

void coastTo(const System& system, State& state, double time) {
  const double h = time - state.time;
  for (NodeState& node : state.nodes) {
    displace(node, h * stack(node.velocity.head<3>(), node.q_WN * node.velocity.tail<3>()));
    node.velocity += h * node.acceleration;
  }
  for (DriveState& drive : state.drives) {
    drive.integral += h * drive.error;
  }
  state.account.work += h * state.account.power.supplied;
  state.account.dissipated += h * state.account.power.dissipated;
  state.time = time;
  system.countTurns(state);
}

}  // namespace pivotry
