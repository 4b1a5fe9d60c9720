#include "engine/statics/eigenmodes.h"

#include <algorithm>
#include <numbers>

#include "engine/solve/consistency.h"
#include "engine/statics/dense_modes.h"
#include "engine/statics/linearization.h"
#include "engine/statics/static_grips.h"
#include "engine/system/mass_coupling.h"

// The equations are projected on a basis of allowed motions, and solved densely there. A small
// model's basis is complete. A large one's holds the lowest undamped modes, by subspace iteration.

namespace pivotry {
namespace {

constexpr int largestCompleteBasis = 200;
constexpr int mostSubspaceIterations = 300;

// Real parts below this share of a root's size are round-off.
constexpr double modeRoundOffShare = 1e-9;

using Eigen::MatrixXd;

// Columns of allowed motions, which are orthonormal in the mass norm.
class Basis {
 public:
  // The solver must hold the factors of the mass matrix.
  Basis(ConstrainedSolver& solver, int size) : solver_(solver) {
    Scatter scatter;
    columns_.resize(6 * std::ssize(solver.system().nodes), size);
    for (int column = 0; column < size; ++column) {
      columns_.col(column) = scattered(solver.system(), scatter).reshaped();
    }
    // Twice, because what is left of a light body's share is mostly round-off after one.
    for (int pass = 0; pass < 2; ++pass) {
      respond([&](const NodeVector& forces) {
        setNodePart(solver, forces);
        solver.solve();
        return nodePartOf(solver);
      });
    }
  }

  // Replaces each motion x by solve(M x).
  template <class Solve>
  void respond(const Solve& solve) {
    for (Eigen::Index column = 0; column < columns_.cols(); ++column) {
      NodeVector motion = solve(timesMass(asNodes(columns_.col(column))));
      const auto earlier = columns_.leftCols(column);
      for (int pass = 0; pass < 2; ++pass) {
        const Eigen::VectorXd momentum = timesMass(motion).reshaped();
        motion.reshaped() -= earlier * (earlier.transpose() * momentum);
      }
      columns_.col(column) = motion.reshaped() / std::sqrt(dot(motion, timesMass(motion)));
    }
  }

  MatrixXd project(const Tangent& tangent) const {
    MatrixXd forces(columns_.rows(), columns_.cols());
    for (Eigen::Index column = 0; column < columns_.cols(); ++column) {
      forces.col(column) = tangent.times(asNodes(columns_.col(column))).reshaped();
    }
    return columns_.transpose() * forces;
  }

  // A one-way row does work along allowed motions, so that would be wrong with one. This projects
  // the accelerations instead. The solver must hold the factors of the mass matrix.
  MatrixXd projectResponse(const Tangent& tangent) const {
    if (!solver_.hasOneWayRows()) {
      return project(tangent);
    }
    MatrixXd forces(columns_.rows(), columns_.cols());
    for (Eigen::Index column = 0; column < columns_.cols(); ++column) {
      setNodePart(solver_, tangent.times(asNodes(columns_.col(column))));
      solver_.solve();
      forces.col(column) = timesMass(nodePartOf(solver_)).reshaped();
    }
    return columns_.transpose() * forces;
  }

  void turn(const MatrixXd& rotation) { columns_ *= rotation; }
  NodeVector combine(const Eigen::VectorXd& shares) const { return asNodes(columns_ * shares); }

 private:
  static NodeVector asNodes(const Eigen::VectorXd& column) {
    return column.reshaped(6, column.size() / 6);
  }

  NodeVector timesMass(const NodeVector& motion) const {
    NodeVector product(6, motion.cols());
    for (int node = 0; node < motion.cols(); ++node) {
      product.col(node) = solver_.timesMass(node, motion.col(node));
    }
    addCoupledMomenta(
        solver_.system(), [&](int node) { return motion.col(node); },
        [&](int node, const Vec3& part) { product.col(node).head<3>() += part; });
    return product;
  }

  ConstrainedSolver& solver_;
  MatrixXd columns_;
};

void keepLowest(Basis& basis, int count, Linearization& linear, State& state, double leastStiffness,
                const Checkpoint& checkpoint) {
  double shift = std::max(1e3 * leastStiffness, 1e-12);
  while (std::isfinite(shift) && linear.factor(state, shift) != Linearization::Factors::Definite) {
    shift *= 4;
  }
  Eigen::ArrayXd before = Eigen::ArrayXd::Constant(count, -shift);
  for (int iteration = 0; iteration < mostSubspaceIterations; ++iteration) {
    if (checkpoint) {
      checkpoint();
    }
    basis.respond([&](const NodeVector& forces) { return linear.solveSymmetricPart(forces); });
    const SymmetricEigenpairs ritz = symmetricEigenpairs(basis.project(linear.stiffness()));
    basis.turn(ritz.vectors);
    const Eigen::ArrayXd lowest = ritz.values.head(count);
    if (((lowest - before).abs() <= 1e-10 * lowest.abs() + leastStiffness).all()) {
      return;
    }
    before = lowest;
  }
  throw SolverError("",
                    "The modes did not converge, as too many have nearly one frequency. Raise "
                    "eigenSolver.numberOfModes.");
}

Mode classify(const RootPair& roots, double leastStiffness) {
  constexpr double turn = 2 * std::numbers::pi;
  const double squaredRate = (roots.larger * roots.smaller).real();
  const double roundOff = modeRoundOffShare * std::abs(roots.larger);
  Mode mode;
  mode.growthRate = std::abs(roots.larger.real()) > roundOff ? roots.larger.real() : 0;
  if (squaredRate > leastStiffness) {
    const double decay = mode.growthRate == 0 ? 0 : -(roots.larger + roots.smaller).real() / 2;
    mode.frequency = std::sqrt(squaredRate) / turn;
    mode.dampingRatio = decay / std::sqrt(squaredRate);
    mode.dampedFrequency = roots.larger.imag() / turn;
    mode.kind = mode.dampingRatio < 1 ? Mode::Kind::Vibrating : Mode::Kind::Overdamped;
  } else if (mode.growthRate * mode.growthRate <= leastStiffness) {
    mode.growthRate = 0;
  }
  if (mode.growthRate > 0) {
    mode.kind = Mode::Kind::Unstable;
  }
  return mode;
}

// Scaled, and turned in phase so that its largest component is real and positive.
void setShape(const ConstrainedSolver& solver, const Basis& basis, Eigen::VectorXcd shares,
              Mode& mode) {
  const System& system = solver.system();
  const NodeVector real = basis.combine(shares.real());
  const NodeVector imaginary = basis.combine(shares.imag());
  Eigen::Index row = 0;
  Eigen::Index column = 0;
  (real.cwiseAbs2() + imaginary.cwiseAbs2()).maxCoeff(&row, &column);
  shares /= std::complex(real(row, column), imaginary(row, column));
  const NodeVector inPhase = basis.combine(shares.real());
  const NodeVector inQuadrature = -basis.combine(shares.imag());

  double amplitude = 0;
  double mostEnergy = 0;
  for (int node = 1; node < inPhase.cols(); ++node) {
    const Vec6 a = inPhase.col(node);
    const Vec6 b = inQuadrature.col(node);
    amplitude = std::max({amplitude, system.sizeOf(a), system.sizeOf(b)});
    const double energy = a.dot(solver.timesMass(node, a)) + b.dot(solver.timesMass(node, b));
    if (energy > mostEnergy) {
      mostEnergy = energy;
      mode.body = system.nameOfNode(node);
    }
  }
  for (int node = 0; node < inPhase.cols(); ++node) {
    mode.inPhase.emplace_back(inPhase.col(node) / amplitude);
    mode.inQuadrature.emplace_back(inQuadrature.col(node) / amplitude);
  }
}

}  // namespace

Modes findModes(ConstrainedSolver& solver, State equilibrium, const Checkpoint& checkpoint) {
  const System& system = solver.system();
  holdAtRest(system, equilibrium);
  Linearization linear(solver);
  linear.update(equilibrium);
  Tangent damping(system);
  damping.assemble(solver, {.damping = 1});

  State scratch = equilibrium;
  solver.factorOrThrow(scratch);
  const int freedoms = countMobility(solver).degreesOfFreedom;
  const int count = std::min(system.settings.solver.numberOfModes, freedoms);
  if (count == 0) {
    return {};
  }
  // The round-off of a slender body's highest frequency would swamp its lowest.
  const bool takesAll = freedoms <= largestCompleteBasis && system.strands.empty();
  const int size = takesAll ? freedoms : std::min(freedoms, 2 * count + 20);
  Basis basis(solver, size);

  // What the search for the equilibrium and round-off leave of a stiffness that is none.
  double leastStiffness =
      (1e-10 * linear.forceScale() / system.length + 1e-14 * linear.roundOffStiffness()) /
      system.mass;
  Modes modes;
  if (size < freedoms) {
    keepLowest(basis, count, linear, equilibrium, leastStiffness, checkpoint);
    modes.truncatedTo =
        damping.largestEntries().maxCoeff() > 0 || !linear.stiffness().isSymmetric() ? size : 0;
    solver.factorOrThrow(scratch);
  }
  const MatrixXd stiffness = basis.projectResponse(linear.stiffness());
  leastStiffness += 1e-14 * stiffness.norm();
  std::vector<RootPair> pairs =
      quadraticEigenpairs(basis.projectResponse(damping), stiffness, leastStiffness);

  std::stable_sort(pairs.begin(), pairs.end(), [](const RootPair& a, const RootPair& b) {
    return (a.larger * a.smaller).real() < (b.larger * b.smaller).real();
  });
  for (int index = 0; index < count; ++index) {
    modes.list.push_back(classify(pairs[index], leastStiffness));
    setShape(solver, basis, pairs[index].shape, modes.list.back());
  }
  return modes;
}

State poseInMode(ConstrainedSolver& solver, const State& equilibrium, const Mode& mode,
                 double phase) {
  constexpr double largestTurn = 0.3;
  const System& system = solver.system();
  double amplitude = 0.1 * system.settings.view.sceneSize;
  for (std::size_t node = 0; node < mode.inPhase.size(); ++node) {
    const double turn =
        std::hypot(mode.inPhase[node].tail<3>().norm(), mode.inQuadrature[node].tail<3>().norm());
    amplitude = std::min(amplitude, largestTurn / turn);
  }
  State displaced = equilibrium;
  holdAtRest(system, displaced);
  for (std::size_t node = 0; node < mode.inPhase.size(); ++node) {
    displace(displaced.nodes[node], amplitude * (std::cos(phase) * mode.inPhase[node] +
                                                 std::sin(phase) * mode.inQuadrature[node]));
  }
  // The movement keeps them closed to first order only. If more cannot be had, that is shown.
  State closed = displaced;
  try {
    return closeJoints(solver, closed, staticMetric, 1e-4) ? closed : displaced;
  } catch (const SolverError&) {
    return displaced;
  }
}

}  // namespace pivotry
