#include "engine/statics/linearization.h"

#include "engine/solve/consistency.h"
#include "engine/system/elimination.h"
#include "engine/system/mass_coupling.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

// The cushion, as shares of a node's stiffness and of its forces over the model's length.
constexpr double stiffnessCushion = 1e-14;
constexpr double forceCushion = 1e-10;

constexpr int mostKrylovSteps = 60;

Vec6 leversOf(const System& system) {
  return stack(Vec3::Ones(), Vec3::Constant(system.length));
}

// The errors of n nodes add up to about √n of one, while their cushions would add up to n and make
// a finely divided beam much too stiff.
Eigen::ArrayXd roundOffSharesOf(const System& system) {
  Eigen::ArrayXd shares = Eigen::ArrayXd::Ones(std::ssize(system.nodes));
  for (const auto& strand : system.strands) {
    for (const Strand::Knot& knot : strand->knots) {
      shares[knot.section.node] = std::pow(static_cast<double>(strand->knots.size()), -0.75);
    }
  }
  return shares;
}

}  // namespace

NodeVector scattered(const System& system, Scatter& scatter) {
  NodeVector pattern(6, std::ssize(system.nodes));
  for (double& component : pattern.reshaped()) {
    component = scatter.next();
  }
  return pattern;
}

NodeVector nodePartOf(ConstrainedSolver& solver) {
  return Eigen::Map<NodeVector>(solver.nodePart().front().data(), 6, std::ssize(solver.nodePart()));
}

void setNodePart(ConstrainedSolver& solver, const NodeVector& forces) {
  solver.clear();
  Eigen::Map<NodeVector>(solver.nodePart().front().data(), 6, forces.cols()) = forces;
}

Tangent::Tangent(const System& system)
    : system_(system),
      symmetricPart_(std::make_shared<BlockLayout>(system.elimination->topology.pattern,
                                                   system.elimination->order, true)) {}

void Tangent::assemble(const ConstrainedSolver& solver, TangentRequest request) {
  std::vector<const Batch*> all;
  all.reserve(system_.batches.size());
  for (const auto& batch : system_.batches) {
    all.push_back(batch.get());
  }
  assemble(solver, request, all);
}

void Tangent::assemble(const ConstrainedSolver& solver, TangentRequest request,
                       std::span<const Batch* const> batches) {
  symmetricPart_.setZero();
  skewPart_.clear();
  request.skewPart = &skewPart_;
  for (const Batch* batch : batches) {
    batch->addTangent(solver.kinematics(), request, symmetricPart_);
  }
}

NodeVector Tangent::times(const NodeVector& x) const {
  NodeVector product = skewPartTimes(x);
  symmetricPart_.multiply(x, product);
  return product;
}

NodeVector Tangent::skewPartTimes(const NodeVector& x) const {
  NodeVector product = NodeVector::Zero(6, x.cols());
  for (const auto& [row, column, block] : skewPart_) {
    product.col(row) += block * x.col(column);
    if (row != column) {
      product.col(column) -= block.transpose() * x.col(row);
    }
  }
  product.col(groundNode).setZero();
  return product;
}

Eigen::ArrayXd Tangent::largestEntries() const {
  const Vec6 toArcs = leversOf(system_).cwiseInverse();
  Eigen::ArrayXd largest(std::ssize(system_.nodes));
  for (int node = 0; node < largest.size(); ++node) {
    const Mat6 block =
        toArcs.asDiagonal() * symmetricPart_.diagonalBlock(node) * toArcs.asDiagonal();
    largest[node] = block.cwiseAbs().maxCoeff();
  }
  return largest;
}

Linearization::Linearization(ConstrainedSolver& solver)
    : solver_(solver),
      system_(solver.system()),
      stiffness_(system_),
      roundOffShares_(roundOffSharesOf(system_)) {}

void Linearization::update(State& state) {
  solveStaticReactions(solver_, state);
  accelerations_ = nodePartOf(solver_);
  forces_ = timesMetric(accelerations_);
  stiffness_.assemble(solver_, {1, 0, true, state.multipliers});
  nodeStiffnesses_ = stiffness_.largestEntries();

  const auto sizeOfForce = [this](const Vec6& force) {
    return force.cwiseQuotient(leversOf(system_)).cwiseAbs().maxCoeff();
  };
  nodeForces_.resize(forces_.cols());
  for (int node = 0; node < nodeForces_.size(); ++node) {
    nodeForces_[node] = sizeOfForce(solver_.equations().forces_W[node]);
  }
  for (std::size_t group = 0; group < system_.groups.size(); ++group) {
    const int firstSide = system_.groups[group].firstSide;
    for (int side = firstSide; side < firstSide + system_.groups[group].sideCount; ++side) {
      nodeForces_[system_.sides[side].node] +=
          sizeOfForce(solver_.equations().rows.jacobians[side] * state.multipliers[group]);
    }
  }
  nodeForces_[groundNode] = 0;
}

// The solver's pivots are judged by the model's mass, so the matrix is scaled to that size. It also
// adds ρ Bᵀ B of that size, whose round-off reaches every node with a joint.
Linearization::Factors Linearization::factor(State& state, double shift, double margin) {
  const double size = stiffnessScale() + forceScale() / system_.length + shift * system_.mass;
  matrixScale_ = system_.mass / size;
  Eigen::ArrayXd stiffnesses = (roundOffShares_ * nodeStiffnesses_).max(1e-10 * size);
  for (const ConstraintSide& side : system_.sides) {
    stiffnesses[side.node] = size;
  }
  const Eigen::ArrayXd cushions =
      matrixScale_ *
      (stiffnessCushion * stiffnesses + margin * forceCushion / system_.length * nodeForces_);
  if (solver_.factor(state, {.stiffness = matrixScale_,
                             .withGeometricStiffness = true,
                             .mass = matrixScale_ * shift,
                             .padsMasses = true,
                             .addedMasses = {cushions.data(), system_.nodes.size()},
                             .keepsRows = true})) {
    return Factors::Singular;
  }
  return solver_.countNegativeEigenvalues() == 0 ? Factors::Definite : Factors::Indefinite;
}

NodeVector Linearization::solveSymmetricPart(const NodeVector& forces) {
  setNodePart(solver_, matrixScale_ * forces);
  solver_.solve();
  return nodePartOf(solver_);
}

NodeVector Linearization::solveAndClose(const NodeVector& forces) {
  setNodePart(solver_, matrixScale_ * forces);
  for (std::size_t group = 0; group < system_.groups.size(); ++group) {
    for (int row = 0; row < system_.groups[group].rowCount; ++row) {
      if (solver_.positionRows(static_cast<int>(group))[row]) {
        solver_.rowPart()[group][row] = -solver_.equations().rows.residuals[group][row];
      }
    }
  }
  solver_.solve();
  return nodePartOf(solver_);
}

// With P the symmetric part and S the skew one, generalized conjugate residuals solve
// (I + P⁻¹ S) x = P⁻¹ f. S has a low rank, and that bounds the number of steps.
NodeVector Linearization::solve(const NodeVector& forces) {
  NodeVector x = solveSymmetricPart(forces);
  if (stiffness_.isSymmetric()) {
    return x;
  }
  const auto skewResponse = [this](const NodeVector& to) {
    return solveSymmetricPart(stiffness_.skewPartTimes(to));
  };
  const auto inner = [this](const NodeVector& a, const NodeVector& b) {
    return dot(a, timesMetric(b));
  };
  const double smallEnough = 1e-24 * inner(x, x);
  NodeVector residual = -skewResponse(x);
  NodeVector direction = residual;
  std::vector<std::pair<NodeVector, NodeVector>>
      basis;  // Directions, and their orthonormal images.
  while (std::ssize(basis) < mostKrylovSteps && inner(residual, residual) > smallEnough) {
    NodeVector image = direction + skewResponse(direction);
    const double sizeBefore = inner(image, image);
    for (const auto& [earlier, earlierImage] : basis) {
      const double overlap = inner(earlierImage, image);
      direction -= overlap * earlier;
      image -= overlap * earlierImage;
    }
    const double size = inner(image, image);
    if (!(size > 1e-24 * sizeBefore)) {
      break;
    }
    const auto& [added, addedImage] =
        basis.emplace_back(direction / std::sqrt(size), image / std::sqrt(size));
    const double amount = inner(addedImage, residual);
    x += amount * added;
    residual -= amount * addedImage;
    direction = addedImage;
  }
  return x;
}

NodeVector Linearization::timesMetric(const NodeVector& x) const {
  const Vec6 evenly = leversOf(system_).cwiseAbs2();
  NodeVector product(6, x.cols());
  for (int node = 0; node < x.cols(); ++node) {
    product.col(node) = solver_.timesMass(node, x.col(node)) +
                        solver_.padding(node) * evenly.cwiseProduct(x.col(node));
  }
  addCoupledMomenta(
      system_, [&](int node) { return x.col(node); },
      [&](int node, const Vec3& part) { product.col(node).head<3>() += part; });
  return product;
}

double Linearization::sizeOf(const NodeVector& movements) const {
  return system_.sizeOf(movements.col(nodeThatMovesMost(movements)));
}

double Linearization::sizeOfForces(const NodeVector& forces) const {
  return (leversOf(system_).cwiseInverse().asDiagonal() * forces).cwiseAbs().maxCoeff();
}

int Linearization::nodeThatMovesMost(const NodeVector& movements) const {
  int node = groundNode;
  (leversOf(system_).asDiagonal() * movements).colwise().squaredNorm().maxCoeff(&node);
  return node;
}

}  // namespace pivotry
