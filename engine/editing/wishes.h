#pragma once

#include <memory>
#include <vector>

#include "engine/editing/ray.h"
#include "engine/editing/strides.h"

namespace pivotry {

/// Where the user's hand wants some bodies to be. The joints may not allow it.
class Wish {
 public:
  virtual ~Wish() = default;

  /// How far the state is from it.
  virtual double distance(const State& state) const = 0;

  /// Factorizes the solver's last evaluation, and gives the least stride that the joints allow and
  /// that meets the wish to first order, or as nearly as can be.
  virtual Stride aim(ConstrainedSolver& solver, State& state) const = 0;
};

/// A point of a body is to lie under the cursor, at whatever depth.
std::unique_ptr<Wish> pointOnRay(const Attachment& point, const Ray& ray);

/// These nodes are to be as `goal` has them. The system must outlive it.
std::unique_ptr<Wish> nodesAt(const System& system, std::vector<int> nodes, State goal);

}  // namespace pivotry
