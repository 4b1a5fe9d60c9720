#include "python/boundary/linear_strands.h"

#include <algorithm>

#include "engine/system/strand.h"

namespace pivotry::python {

LinearStrands::LinearStrands(ConstrainedSolver& solver, const State& state)
    : solver_(solver), stiffness_(solver.system()), damping_(solver.system()) {
  const System& system = solver.system();
  for (const auto& strand : system.strands) {
    for (const Batch* batch : system.sites[strand->item.index].batches) {
      if (std::ranges::count(batches_, batch) == 0) {
        batches_.push_back(batch);
      }
    }
  }
  solver.evaluate(state);
  origin_ = solver.kinematics().nodes;
  forces_W_ = realForces();
  stiffness_.assemble(solver, {1, 0, true, state.multipliers}, batches_);
  damping_.assemble(solver, {.damping = 1}, batches_);
}

NodeVector LinearStrands::realForces() {
  scratch_.forces_W.assign(origin_.size(), Vec6::Zero());
  for (const Batch* batch : batches_) {
    batch->evaluate(solver_.kinematics(), scratch_);
  }
  return NodeVector::Map(scratch_.forces_W.front().data(), 6, std::ssize(origin_));
}

// The stiffness is that on a rotation vector θ, on which a torque m acts as m - ½ θ × m.
void LinearStrands::replaceIn(std::span<Vec6> forces_W) {
  NodeVector movements_W(6, forces_W_.cols());
  NodeVector velocities_W(6, forces_W_.cols());
  for (int node = 0; node < forces_W_.cols(); ++node) {
    const NodeMotion& was = origin_[node];
    const NodeMotion& is = solver_.kinematics().nodes[node];
    const bool hasTurned = is.q_WN.coeffs() != was.q_WN.coeffs();  // Else it would be round-off.
    movements_W.col(node) =
        stack(is.p_WC - was.p_WC,
              hasTurned ? vectorFromRotation(is.q_WN * was.q_WN.conjugate()) : Vec3::Zero());
    velocities_W.col(node) = is.velocity() - was.velocity();
  }
  const NodeVector real_W = realForces();
  const NodeVector resistance_W = stiffness_.times(movements_W) + damping_.times(velocities_W);
  for (int node = 0; node < forces_W_.cols(); ++node) {
    const Vec6 first_W = forces_W_.col(node);
    forces_W[node] -= real_W.col(node);
    forces_W[node] += first_W - resistance_W.col(node) +
                      fromTorque(movements_W.col(node).tail<3>().cross(first_W.tail<3>()) / 2);
  }
}

}  // namespace pivotry::python
