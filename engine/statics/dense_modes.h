#pragma once

#include <complex>
#include <vector>

#include <Eigen/Core>

// Eigenproblems of small dense matrices. Eigen's solvers are slow to compile, so they stay here.

namespace pivotry {

struct SymmetricEigenpairs {
  Eigen::VectorXd values;  ///< Ascending.
  Eigen::MatrixXd vectors;
};

/// Of the symmetric part of `matrix`.
SymmetricEigenpairs symmetricEigenpairs(const Eigen::MatrixXd& matrix);

/// Two roots that belong together: complex conjugates, or real ones of much the same shape.
struct RootPair {
  std::complex<double> larger;  ///< By its real part, and then by its imaginary part.
  std::complex<double> smaller;
  Eigen::VectorXcd shape;
};

/// One pair for each row of  ẍ + C ẋ + K x = 0. A stiffness below `leastStiffness` is none.
std::vector<RootPair> quadraticEigenpairs(const Eigen::MatrixXd& damping,
                                          const Eigen::MatrixXd& stiffness, double leastStiffness);

}  // namespace pivotry
