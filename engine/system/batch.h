#pragma once

#include <span>
#include <vector>

#include "engine/system/constraint_row.h"
#include "engine/system/kinematics.h"
#include "engine/system/readout.h"
#include "engine/system/state.h"

namespace pivotry {

class BlockMatrix;

/// The terms of  M v̇ + ω × J ω + Gᵀ λ = f  and  Φ = 0  that items give.
struct Equations {
  std::vector<Vec6> forces_W;  ///< f, by node.
  RowValues rows;
  Power power;                        ///< Of the forces that have no potential.
  std::vector<double> controlErrors;  ///< By drive: the rate of DriveState::integral.
};

/// A block of a matrix whose mirror image is minus its transpose.
struct SkewBlock {
  int rowNode = 0;
  int columnNode = 0;
  Mat6 block;
};

/// Asks for the symmetric part of  stiffness · (-∂f/∂q) + damping · (-∂f/∂v), where a node's q is
/// its translation and its rotation vector from the present pose, in world axes.
struct TangentRequest {
  double stiffness = 0;
  double damping = 0;

  /// The stiffness of loads is wanted too, and the geometric stiffness ∂(Bᵀ λ)/∂q.
  bool isComplete = false;
  std::span<const Vec6> multipliers;

  /// If set, it gets the skew part, which follower loads and coupled spring laws have.
  std::vector<SkewBlock>* skewPart = nullptr;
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

  /// It must be exact at rest, where eigenmodes depend on it. In motion it only speeds Newton.
  virtual void addTangent(const Kinematics& /*kinematics*/, const TangentRequest& /*request*/,
                          BlockMatrix& /*matrix*/) const {}

  /// Whether it is known that, short of a complete request, that adds the same in every state if no
  /// node can turn.
  virtual bool hasConstantTangent() const { return false; }

  /// The items whose rows hold, but with their frames half a turn from the pose that is meant.
  virtual std::vector<ItemId> reversedItems(const Kinematics& /*kinematics*/) const { return {}; }

  /// Adds to the efforts, and sets the load values. The multipliers are already there.
  virtual void report(const Kinematics& kinematics, const Equations& equations,
                      Readout& readout) const = 0;
};

}  // namespace pivotry
