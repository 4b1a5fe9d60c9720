#include "python/boundary/linearized.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/drives/coupling.h"
#include "engine/model/model_edit.h"
#include "engine/solve/constrained_solver.h"
#include "engine/system/compile.h"
#include "engine/system/slope.h"
#include "python/boundary/linear_strands.h"

namespace pivotry::python {
namespace {

using Orders = std::array<std::vector<double>, 3>;

SystemPointer withoutLoads(const System& system) {
  ModelEdit edit(system.model);
  for (const Category category : {Category::Sensor, Category::Load}) {
    for (const Item* item : system.model.items(category)) {
      edit.remove(item->id);
    }
  }
  return compile(edit.result(), &system);
}

class Differences {
 public:
  Differences(const System& system, CoordinateLayout layout, double time, const Orders& q)
      : system_(system),
        layout_(std::move(layout)),
        solver_(system),
        time_(time),
        riderGroups_(riderGroups(system)) {
    if (!system.strands.empty()) {
      strands_.emplace(solver_, stateAt(q));
    }
  }

  // The derivative of the residual by one coordinate, rate or acceleration.
  void appendSlope(Orders q, int order, int index, std::vector<double>& matrix) {
    const double middle = q.at(order)[index];
    const double step = order == 2 ? 1 : 1e-6 * std::max(1.0, std::abs(middle));
    q.at(order)[index] = middle + step;
    const std::vector<double> above = residual(q);
    q.at(order)[index] = middle - step;
    const std::vector<double> below = residual(q);
    for (std::size_t row = 0; row < above.size(); ++row) {
      matrix.push_back((above[row] - below[row]) / (2 * step));
    }
  }

  void appendConstraints(const Orders& q, std::vector<double>& matrix) {
    const std::vector<Direction> directions = directionsAt(q);
    State state = stateAt(q);
    engageCouplers(state);
    solver_.evaluate(state);
    std::vector<Vec6> velocities(system_.nodes.size(), Vec6::Zero());
    for (const auto& [node, velocity_W] : directions) {
      velocities[node] = velocity_W;
      moveRiders(velocities);
      for (int group = 0; group < std::ssize(system_.groups); ++group) {
        if (std::ranges::binary_search(riderGroups_, group)) {
          continue;
        }
        const Vec6 rates = solver_.timesJacobian(group, velocities);
        for (int row = 0; row < system_.groups[group].rowCount; ++row) {
          if (state.rowModes[group].at(row) != RowMode::Off) {
            matrix.push_back(rates[row]);
          }
        }
      }
      velocities[node].setZero();
    }
  }

 private:
  // How a unit rate of one coordinate moves its node.
  struct Direction {
    int node = 0;
    Vec6 velocity_W;
  };

  State stateAt(const Orders& q) {
    State state = layout_.write(system_, {q[0], q[1], q[2]});
    state.time = time_;
    return state;
  }

  // A rider has no coordinates. Its rows give its x, y and angle from the nodes of its curve.
  void moveRiders(std::vector<Vec6>& velocities_W) const {
    for (const int group : riderGroups_) {
      velocities_W[riderOf(system_, group)] -=
          ownJacobianOf(group) * solver_.timesJacobian(group, velocities_W);
    }
  }

  void unloadRiders(std::span<Vec6> forces_W) const {
    for (const int index : riderGroups_) {
      const ConstraintGroup& group = system_.groups[index];
      const Vec6 multipliers = ownJacobianOf(index).transpose() * forces_W[riderOf(system_, index)];
      for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
        forces_W[system_.sides[side].node] -=
            solver_.equations().rows.jacobians[side] * multipliers;
      }
    }
  }

  const Mat6& ownJacobianOf(int riderGroup) const {
    return solver_.equations().rows.jacobians[system_.groups[riderGroup].firstSide];
  }

  // Only their rows are wanted, so no joint is moved to suit them.
  void engageCouplers(State& state) const {
    beginCouplers(system_, state, {}, false);
    for (int index = 0; index < std::ssize(system_.couplers); ++index) {
      system_.setEngaged(state, index, system_.couplers[index].isWantedAt(time_));
    }
  }

  // Nodes do not share coordinates, so one state serves the same coordinate of them all.
  std::vector<Direction> directionsAt(Orders q) {
    std::vector<Direction> directions(layout_.size());
    for (int coordinate = 0; coordinate < std::ssize(NodeNumbers()); ++coordinate) {
      q[1].clear();
      for (const LaidOutNode& node : layout_.nodes()) {
        for (int i = 0; i < node.size(); ++i) {
          q[1].push_back(i == coordinate ? 1 : 0);
        }
      }
      const State state = stateAt(q);
      int first = 0;
      for (const LaidOutNode& node : layout_.nodes()) {
        const bool isOfSlope = node.form == NodeForm::Slope2D && coordinate >= 2;
        const int index = node.indexIn(system_) + (isOfSlope ? 1 : 0);
        const NodeState& moving = state.nodes[index];
        if (coordinate < node.size()) {
          directions[first + coordinate] = {
              index, stack(moving.velocity.head<3>(), moving.q_WN * moving.velocity.tail<3>())};
        }
        first += node.size();
      }
    }
    return directions;
  }

  // M q̈ - Q, by virtual work.
  std::vector<double> residual(const Orders& q) {
    const State state = stateAt(q);
    solver_.evaluate(state);
    solver_.setUnbalancedForces(state);
    if (strands_) {
      strands_->replaceIn(solver_.nodePart());
    }
    unloadRiders(solver_.nodePart());
    std::vector<double> forces;
    for (const auto& [node, velocity_W] : directionsAt(q)) {
      forces.push_back(-velocity_W.dot(solver_.nodePart()[node]));
    }
    return forces;
  }

  const System& system_;
  CoordinateLayout layout_;
  ConstrainedSolver solver_;
  double time_;
  std::vector<int> riderGroups_;
  std::optional<LinearStrands> strands_;
};

}  // namespace

Linearized linearize(const System& system, CoordinateLayout layout, double time,
                     std::span<const double> coordinates, std::span<const double> rates,
                     const Checkpoint& checkpoint) {
  const SystemPointer unloaded = withoutLoads(system);
  const Orders q = {std::vector(coordinates.begin(), coordinates.end()),
                    std::vector(rates.begin(), rates.end()), std::vector(rates.size(), 0.0)};
  Differences differences(*unloaded, std::move(layout), time, q);
  Linearized linearized;
  for (int index = 0; index < std::ssize(coordinates); ++index) {
    checkpoint();
    differences.appendSlope(q, 0, index, linearized.stiffness);
    differences.appendSlope(q, 1, index, linearized.damping);
    differences.appendSlope(q, 2, index, linearized.mass);
  }
  differences.appendConstraints(q, linearized.constraints);
  return linearized;
}

}  // namespace pivotry::python
