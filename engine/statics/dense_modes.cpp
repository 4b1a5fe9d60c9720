#include "engine/statics/dense_modes.h"

#include <algorithm>

#include <Eigen/Eigenvalues>

#include "engine/core/diagnostic.h"

namespace pivotry {
namespace {

using Complex = std::complex<double>;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXcd;

// Of s² + c s + k, without cancellation.
RootPair rootsOf(double c, double k, VectorXcd shape) {
  const double discriminant = c * c / 4 - k;
  if (discriminant <= 0) {
    const Complex root(-c / 2, std::sqrt(-discriminant));
    return {root, std::conj(root), std::move(shape)};
  }
  const double far = -c / 2 - std::copysign(std::sqrt(discriminant), c);
  return {std::max(far, k / far), std::min(far, k / far), std::move(shape)};
}

// Real roots come from the solver one by one. Each is joined with the one most like it in shape.
void pairRealRoots(std::vector<RootPair> singles, std::vector<RootPair>& pairs) {
  std::sort(singles.begin(), singles.end(),
            [](const RootPair& a, const RootPair& b) { return a.larger.real() < b.larger.real(); });
  while (singles.size() >= 2) {
    RootPair pair = std::move(singles.back());
    singles.pop_back();
    const auto partner =
        std::max_element(singles.begin(), singles.end(), [&](const RootPair& a, const RootPair& b) {
          return std::abs(a.shape.dot(pair.shape)) < std::abs(b.shape.dot(pair.shape));
        });
    pair.smaller = partner->larger;
    singles.erase(partner);
    pairs.push_back(std::move(pair));
  }
}

// In first-order form, with positions scaled by their frequencies to balance the matrix.
std::vector<RootPair> coupledRoots(const MatrixXd& damping, const MatrixXd& stiffness,
                                   double leastStiffness) {
  const Index size = stiffness.rows();
  Eigen::VectorXd rates = stiffness.diagonal().cwiseAbs().cwiseSqrt();
  const double slowest = std::sqrt(leastStiffness) + 1e-6 * damping.cwiseAbs().maxCoeff();
  rates = rates.cwiseMax(slowest);
  MatrixXd system = MatrixXd::Zero(2 * size, 2 * size);
  system.topRightCorner(size, size) = rates.asDiagonal();
  system.bottomLeftCorner(size, size) = -stiffness * rates.cwiseInverse().asDiagonal();
  system.bottomRightCorner(size, size) = -damping;
  const Eigen::EigenSolver<MatrixXd> solver(system);
  if (solver.info() != Eigen::Success) {
    throw SolverError("", "The eigenvalues did not converge. Look for extreme springs or dampers.");
  }

  const Eigen::MatrixXcd vectors = solver.eigenvectors();
  std::vector<RootPair> pairs;
  std::vector<RootPair> singles;
  for (Index index = 0; index < 2 * size; ++index) {
    const Complex root = solver.eigenvalues()[index];
    const VectorXcd shape =
        vectors.col(index).head(size).cwiseQuotient(rates.cast<Complex>()).normalized();
    if (root.imag() >= 0) {
      (root.imag() > 0 ? pairs : singles).push_back({root, std::conj(root), shape});
    }
  }
  pairRealRoots(std::move(singles), pairs);
  return pairs;
}

}  // namespace

SymmetricEigenpairs symmetricEigenpairs(const MatrixXd& matrix) {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver((matrix + matrix.transpose()) / 2);
  return {solver.eigenvalues(), solver.eigenvectors()};
}

// In the basis of the undamped modes, many need no other: their roots are in closed form. That
// keeps those of free and of critically damped motions exact, which are double.
std::vector<RootPair> quadraticEigenpairs(const MatrixXd& damping, const MatrixXd& stiffness,
                                          double leastStiffness) {
  auto [values, basis] = symmetricEigenpairs(stiffness);
  const Index size = values.size();
  const Index firstFree = (values.array() < -leastStiffness).count();
  if (const Index freeCount = (values.array().abs() <= leastStiffness).count(); freeCount > 0) {
    const MatrixXd free = basis.middleCols(firstFree, freeCount);
    basis.middleCols(firstFree, freeCount) =
        free * symmetricEigenpairs(free.transpose() * damping * free).vectors;
  }
  const auto inBasis = [&basis = basis](const MatrixXd& matrix, double least) -> MatrixXd {
    const MatrixXd turned = basis.transpose() * matrix * basis;
    return (turned.array().abs() > least).select(turned, 0);
  };
  const MatrixXd k = inBasis(stiffness, leastStiffness);
  const MatrixXd c = inBasis(damping, 1e-13 * damping.cwiseAbs().maxCoeff());

  MatrixXd coupling = k.cwiseAbs() + c.cwiseAbs();
  coupling.diagonal().setZero();
  std::vector<RootPair> pairs;
  std::vector<Index> coupled;
  for (Index mode = 0; mode < size; ++mode) {
    if (coupling.row(mode).isZero(0) && coupling.col(mode).isZero(0)) {
      pairs.push_back(rootsOf(c(mode, mode), k(mode, mode), basis.col(mode).cast<Complex>()));
    } else {
      coupled.push_back(mode);
    }
  }
  if (!coupled.empty()) {
    const MatrixXd coupledBasis = basis(Eigen::all, coupled);
    for (RootPair& pair : coupledRoots(c(coupled, coupled), k(coupled, coupled), leastStiffness)) {
      pair.shape = coupledBasis.lazyProduct(pair.shape).eval();
      pairs.push_back(std::move(pair));
    }
  }
  return pairs;
}

}  // namespace pivotry
