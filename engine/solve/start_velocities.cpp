#include "engine/solve/start_velocities.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/solve/consistency.h"

// A rate is c · v. The blow along c gives a change of velocities that the joints allow, and
// Gram-Schmidt takes from it what would disturb the earlier rates.

namespace pivotry {
namespace {

using Velocities = std::vector<Vec6>;  // By node, in world axes.

constexpr double negligibleSpeedShare = 1e-6;

struct Gradient {
  std::vector<std::pair<int, Vec6>> byNode;

  double times(const Velocities& velocities) const {
    double sum = 0;
    for (const auto& [node, part] : byNode) {
      sum += part.dot(velocities[node]);
    }
    return sum;
  }
};

void addVelocity(NodeMotion& node, const Vec6& change_W) {
  node.v_WC += change_W.head<3>();
  node.w_WN += change_W.tail<3>();
}

class StartSolver {
 public:
  // The solver holds the factors of the state's pose.
  StartSolver(ConstrainedSolver& solver, State& state)
      : solver_(solver), system_(solver.system()), state_(state), now_(solver.kinematics()) {}

  void meet(const StartVelocity& wanted) {
    const Gradient gradient = gradientOf(wanted);
    Velocities change = answerToBlow(gradient);
    const double alone = gradient.times(change);
    for (const auto& [earlier, unitChange] : met_) {
      addScaled(change, -earlier.times(change), unitChange);
    }
    const double effect = gradient.times(change);
    if (!(effect > std::max(1e-8 * alone, 1e-10 * effectOnFreeMass(gradient)))) {
      return;
    }
    for (Vec6& part : change) {
      part /= effect;
    }
    const double lack = wanted.value - wanted.rate(now_);
    for (std::size_t node = 1; node < change.size(); ++node) {
      addVelocity(now_.nodes[node], lack * change[node]);
      state_.nodes[node].velocity += toStateAxes(now_.nodes[node], lack * change[node]);
    }
    met_.emplace_back(gradient, std::move(change));
  }

  double rateOf(const StartVelocity& wanted) const { return wanted.rate(now_); }

 private:
  static void addScaled(Velocities& sum, double factor, const Velocities& term) {
    for (std::size_t node = 0; node < sum.size() && factor != 0; ++node) {
      sum[node] += factor * term[node];
    }
  }

  Gradient gradientOf(const StartVelocity& wanted) {
    Gradient gradient;
    const double present = wanted.rate(now_);
    for (const int node : wanted.nodes) {
      Vec6 part = Vec6::Zero();
      const NodeMotion kept = now_.nodes[node];
      for (int component = 0; component < part.size(); ++component) {
        if (system_.nodes[node].components[component]) {
          addVelocity(now_.nodes[node], Vec6::Unit(component));
          part[component] = wanted.rate(now_) - present;
          now_.nodes[node] = kept;
        }
      }
      gradient.byNode.emplace_back(node, part);
    }
    return gradient;
  }

  Velocities answerToBlow(const Gradient& gradient) {
    solver_.clear();
    for (const auto& [node, part] : gradient.byNode) {
      solver_.nodePart()[node] = part;
    }
    solver_.solve();
    return {solver_.nodePart().begin(), solver_.nodePart().end()};
  }

  double effectOnFreeMass(const Gradient& gradient) const {
    double sum = 0;
    for (const auto& [node, part] : gradient.byNode) {
      sum += part.head<3>().squaredNorm() + (part.tail<3>() / system_.length).squaredNorm();
    }
    return sum / system_.mass;
  }

  ConstrainedSolver& solver_;
  const System& system_;
  State& state_;
  Kinematics now_;
  std::vector<std::pair<Gradient, Velocities>> met_;  // With the change that raises each by 1.
};

// That the other bodies are taken along is the purpose, unless they were given a velocity too.
void warnOfOverruledNodes(const System& system, const State& given, const State& state,
                          std::vector<Diagnostic>& warnings) {
  std::vector<bool> isNamed(system.nodes.size(), false);
  for (const StartVelocity& wanted : system.startVelocities) {
    for (const int node : wanted.nodes) {
      isNamed[node] = true;
    }
  }
  for (int node = 1; node < std::ssize(system.nodes); ++node) {
    const double speed = system.sizeOf(given.nodes[node].velocity);
    const Vec6 change = state.nodes[node].velocity - given.nodes[node].velocity;
    if (!isNamed[node] && speed > 0 && system.sizeOf(change) > negligibleSpeedShare * speed) {
      warnings.push_back(
          {Severity::Warning, system.nameOfNode(node),
           fmt::format("to suit the joints and the exact start velocities, its own was changed by "
                       "{:.3g} m/s and {:.3g} rad/s. If that is not meant, check the velocities.",
                       change.head<3>().norm(), change.tail<3>().norm())});
      return;
    }
  }
}

}  // namespace

void meetStartVelocities(ConstrainedSolver& solver, State& state,
                         std::vector<Diagnostic>& warnings) {
  const System& system = solver.system();
  if (system.startVelocities.empty() || state.time != 0) {  // A script may go on from a later time.
    return;
  }
  const State given = state;
  projectVelocities(solver, state, staticMetric);
  solver.evaluate(state);
  solver.factorOrThrow(state, staticMetric);
  StartSolver start(solver, state);
  double fastest = 1;
  for (const StartVelocity& wanted : system.startVelocities) {
    start.meet(wanted);
    fastest = std::max(fastest, std::abs(wanted.value));
  }
  for (const StartVelocity& wanted : system.startVelocities) {
    const double rate = start.rateOf(wanted);
    if (!(std::abs(rate - wanted.value) <= negligibleSpeedShare * fastest)) {
      warnings.push_back(
          {Severity::Warning, system.nameOf(wanted.item),
           fmt::format("its rate starts at {:g} and not at {:g}, since the joints, the motions or "
                       "other start velocities decide it. Remove it, or correct its value.",
                       rate, wanted.value)});
    }
  }
  warnOfOverruledNodes(system, given, state, warnings);
}

void meetStartVelocitiesAgain(ConstrainedSolver& solver, State& state,
                              std::vector<Diagnostic>& warnings) {
  const System& system = solver.system();
  std::vector<Diagnostic> said;
  meetStartVelocities(solver, state, said);
  for (const StartVelocity& wanted : system.startVelocities) {
    const std::string& name = system.nameOf(wanted.item);
    const auto unmet = std::ranges::find(said, name, &Diagnostic::item);
    if (unmet != said.end() && std::ranges::count(warnings, name, &Diagnostic::item) == 0) {
      warnings.push_back(*unmet);
    }
  }
}

}  // namespace pivotry
