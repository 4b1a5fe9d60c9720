#pragma once

#include <span>
#include <vector>

#include "python/boundary/coordinate_layout.h"

namespace pivotry::python {

/// Dense matrices in Exudyn's coordinates, each stored column by column.
struct Linearized {
  std::vector<double> mass;
  std::vector<double> stiffness;
  std::vector<double> damping;
  std::vector<double> constraints;  ///< The Jacobian of the rows that hold.
};

/// About these coordinates and rates, by central differences, except that flexible bodies give
/// their own tangents. As in Exudyn, neither loads nor reactions add stiffness. Throws SolverError,
/// CodeError, or Interrupted from the checkpoint.
Linearized linearize(const System& system, CoordinateLayout layout, double time,
                     std::span<const double> coordinates, std::span<const double> rates,
                     const Checkpoint& checkpoint);

}  // namespace pivotry::python
