#pragma once

#include <span>
#include <vector>

#include "engine/system/constraint_row.h"
#include "engine/system/kinematics.h"
#include "engine/system/readout.h"

namespace pivotry {

class BlockMatrix;

/// The terms of  M v̇ + ω × J ω + Gᵀ λ = f  and  Φ = 0  that items give.
struct Equations {
  std::vector<Vec6> forces_W;  ///< f, by node.
  RowValues rows;
};

/// Asks for  stiffness · (-∂f/∂q) + damping · (-∂f/∂v), made symmetric.
struct TangentRequest {
  double stiffness = 0;
  double damping = 0;

  /// If not empty, the geometric stiffness ∂(Bᵀ λ)/∂q is wanted too.
  std::span<const Vec6> multipliers;
};

/// All the items of one type, evaluated together. It is immutable once the system is compiled,
/// and allocates nothing in a step.
class Batch {
 public:
  virtual ~Batch() = default;

  /// Adds forces, and sets the rows' residuals, Jacobians and force directions.
  virtual void evaluate(const Kinematics& kinematics, Equations& equations) const = 0;

  /// Sets the rows' time derivatives and biases.
  virtual void evaluateRates(const Kinematics& /*kinematics*/, RowValues& /*rows*/) const {}

  /// Only Newton's convergence depends on this, and never the answer.
  virtual void addTangent(const Kinematics& /*kinematics*/, const TangentRequest& /*request*/,
                          BlockMatrix& /*matrix*/) const {}

  /// The items whose rows hold, but with their frames half a turn from the pose that is meant.
  virtual std::vector<ItemId> reversedItems(const Kinematics& /*kinematics*/) const { return {}; }

  /// Sets the efforts and the load values. The accelerations and multipliers are already there.
  virtual void report(const Kinematics& kinematics, const Equations& equations,
                      Readout& readout) const = 0;
};

}  // namespace pivotry
