#include "engine/solve/redundancy.h"

#include <algorithm>

#include "engine/solve/scatter.h"

namespace pivotry {
namespace {

// One column for each group.
using Rows = Eigen::Matrix<double, 6, Eigen::Dynamic>;

// Rows of the solver's last factorization, and the self-stresses S z that they allow.
class SelfStresses {
 public:
  explicit SelfStresses(ConstrainedSolver& solver)
      : solver_(solver),
        system_(solver.system()),
        isDropped_(Rows::Zero(6, std::ssize(system_.groups))),
        levers_(Rows::Ones(6, std::ssize(system_.groups))) {
    for (int group = 0; group < isDropped_.cols(); ++group) {
      for (int row = 0; row < system_.groups[group].rowCount; ++row) {
        isDropped_(row, group) = solver.droppedRows(group)[row] ? 1 : 0;
        if (system_.rows[system_.groups[group].firstRow + row].isAngle) {
          levers_(row, group) = system_.length;
        }
      }
    }
  }

  const Rows& isDropped() const { return isDropped_; }

  // Between multipliers, and the forces in newtons that they amount to.
  Rows toForces(const Rows& multipliers) const { return multipliers.cwiseQuotient(levers_); }
  Rows toMultipliers(const Rows& forces) const { return forces.cwiseProduct(levers_); }

  // S z: the dropped rows push with the forces z, and the others answer.
  Rows complete(const Rows& z) {
    Rows multipliers = toMultipliers(z);
    solver_.clear();
    for (int group = 0; group < z.cols(); ++group) {
      const int firstSide = system_.groups[group].firstSide;
      for (int side = firstSide; side < firstSide + system_.groups[group].sideCount; ++side) {
        solver_.nodePart()[system_.sides[side].node] -=
            solver_.equations().rows.jacobians[side] * multipliers.col(group);
      }
    }
    solver_.solve();
    for (int group = 0; group < z.cols(); ++group) {
      multipliers.col(group) += solver_.rowPart()[group];
    }
    return toForces(multipliers);
  }

  // Sᵀ w: open the kept rows by w, and see by how much the dropped ones miss theirs.
  Rows transposed(const Rows& w) {
    Rows gaps = toForces(w);
    solver_.clear();
    for (int group = 0; group < w.cols(); ++group) {
      solver_.rowPart()[group] = gaps.col(group).cwiseProduct(Vec6::Ones() - isDropped_.col(group));
    }
    solver_.solve();
    for (int group = 0; group < w.cols(); ++group) {
      gaps.col(group) -= solver_.timesJacobian(group, solver_.nodePart());
    }
    return toMultipliers(gaps).cwiseProduct(isDropped_);
  }

 private:
  ConstrainedSolver& solver_;
  const System& system_;
  Rows isDropped_;
  Rows levers_;
};

Eigen::Map<Rows> asRows(std::vector<Vec6>& byGroup) {
  return {byGroup.front().data(), 6, std::ssize(byGroup)};
}

}  // namespace

std::vector<int> groupsRedundantWith(ConstrainedSolver& solver, int group, int row) {
  SelfStresses stresses(solver);
  Rows z = Rows::Zero(6, stresses.isDropped().cols());
  z(row, group) = 1;
  const Rows forces = stresses.complete(z);
  std::vector<int> groups;
  for (int each = 0; each < forces.cols(); ++each) {
    if (forces.col(each).norm() > 1e-7) {
      groups.push_back(each);
    }
  }
  return groups;
}

std::vector<Vec6> anySelfStress(ConstrainedSolver& solver) {
  SelfStresses stresses(solver);
  Rows z = stresses.isDropped();
  Scatter scatter;
  for (double& share : z.reshaped()) {
    share *= 1.5 + scatter.next() / 2;
  }
  std::vector<Vec6> multipliers(z.cols());
  asRows(multipliers) = stresses.toMultipliers(stresses.complete(z));
  return multipliers;
}

// Conjugate gradients on Sᵀ S z = -Sᵀ λ. Every iterate balances the loads exactly.
void makeLeastNorm(ConstrainedSolver& solver, std::vector<Vec6>& multipliers) {
  constexpr int mostIterations = 200;
  SelfStresses stresses(solver);
  Rows forces = stresses.toForces(asRows(multipliers));
  const double smallEnough = 1e-24 * forces.squaredNorm();
  Rows descent = -stresses.transposed(forces);
  Rows direction = descent;
  for (int i = 0; i < mostIterations && descent.squaredNorm() > smallEnough; ++i) {
    const Rows stress = stresses.complete(direction);
    const double before = descent.squaredNorm();
    forces += direction.cwiseProduct(descent).sum() / stress.squaredNorm() * stress;
    descent = -stresses.transposed(forces);
    direction = descent + descent.squaredNorm() / before * direction;
  }
  asRows(multipliers) = stresses.toMultipliers(forces);
}

std::vector<std::string> namesOfGroups(const System& system, const std::vector<int>& groups) {
  std::vector<std::string> names;
  names.reserve(groups.size());
  for (const int group : groups) {
    const std::string& name = system.nameOf(system.groups[group].item);
    if (!system.groups[group].hasOneWayRows || std::ranges::count(names, name) == 0) {
      names.push_back(name);  // A dependent joint has a second group.
    }
  }
  return names;
}

}  // namespace pivotry
