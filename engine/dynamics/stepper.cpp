#include "engine/dynamics/stepper.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/solve/read_out.h"

namespace pivotry {
namespace {

// This many times further out than it began, a body has only four digits left for its own size.
constexpr double runawayFactor = 1e12;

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
      watch(solver) {}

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
  std::string message = fmt::format("after t = {:g} s {}. ", state.time, problem);
  if (node == groundNode) {
    throw SolverError("", message.append(remedy));
  }
  const Vec6& acceleration = state.nodes[node].acceleration;
  const Vec6 way = stack(acceleration.head<3>(), state.nodes[node].q_WN * acceleration.tail<3>());
  if (const ItemId cause = strongestOn(solver, state, Analysis::Dynamics, node, way)) {
    message += fmt::format("The largest force on it is from {}. ", quote(system.nameOf(cause)));
  }
  throw SolverError(system.nameOfNode(node), message.append(remedy));
}

}  // namespace pivotry
