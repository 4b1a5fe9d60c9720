#include "engine/editing/wishes.h"

#include <array>

#include "engine/system/movement.h"

namespace pivotry {
namespace {

// Damped least squares: with X the responses to unit forces across the ray, and J X how far they
// move the point, the stride is  X (J X + λ)⁻¹ e.
class PointOnRay : public Wish {
 public:
  PointOnRay(const Attachment& point, const Ray& ray) : point_(point), origin_(ray.origin) {
    across_.col(0) = ray.direction.unitOrthogonal();
    across_.col(1) = ray.direction.cross(across_.col(0));
  }

  double distance(const State& state) const override { return error(state).norm(); }

  Stride aim(ConstrainedSolver& solver, State& state) const override {
    solver.factorOrThrow(state, geometricMetric);
    const PointMotion point = solver.kinematics().point(point_);
    std::array<Stride, 2> responses;
    Eigen::Matrix2d compliance;
    for (int axis = 0; axis < 2; ++axis) {
      solver.clear();
      solver.nodePart()[point_.node] = point.fromForce(solver.system().mass * across_.col(axis));
      solver.solve();
      responses.at(axis).assign(solver.nodePart().begin(), solver.nodePart().end());
      const Vec6& moved = responses.at(axis)[point_.node];
      compliance.col(axis) =
          across_.transpose() * (moved.head<3>() + moved.tail<3>().cross(point.lever_W));
    }
    // The first part keeps a direction that is nearly locked from taking over the stride.
    const double damping = 1e-4 * compliance.trace() + 1e-9;
    const Eigen::Vector2d force =
        (compliance + damping * Eigen::Matrix2d::Identity()).inverse() * error(state);
    Stride stride = responses[0];
    for (std::size_t node = 0; node < stride.size(); ++node) {
      stride[node] = force[0] * responses[0][node] + force[1] * responses[1][node];
    }
    return stride;
  }

 private:
  Eigen::Vector2d error(const State& state) const {
    return across_.transpose() * (origin_ - System::poseOf(point_, state).position);
  }

  Attachment point_;
  Vec3 origin_;
  Eigen::Matrix<double, 3, 2> across_;
};

// The nodes are made heavy, so that the others make way for them.
class NodesAt : public Wish {
 public:
  NodesAt(const System& system, std::vector<int> nodes, State goal)
      : system_(system),
        nodes_(std::move(nodes)),
        goal_(std::move(goal)),
        masses_(system.nodes.size(), 0) {
    for (const int node : nodes_) {
      masses_[node] = 1e3 * system.mass;
    }
  }

  double distance(const State& state) const override {
    double squares = 0;
    for (const int node : nodes_) {
      squares += std::pow(system_.sizeOf(movementInWorld(state.nodes[node], goal_.nodes[node])), 2);
    }
    return std::sqrt(squares);
  }

  Stride aim(ConstrainedSolver& solver, State& state) const override {
    MatrixRequest metric = geometricMetric;
    metric.addedMasses = masses_;
    solver.factorOrThrow(state, metric);
    solver.clear();
    const Vec6 levers = stack(Vec3::Ones(), Vec3::Constant(system_.length * system_.length));
    for (const int node : nodes_) {
      solver.nodePart()[node] = masses_[node] * levers.cwiseProduct(movementInWorld(
                                                    state.nodes[node], goal_.nodes[node]));
    }
    solver.solve();
    return {solver.nodePart().begin(), solver.nodePart().end()};
  }

 private:
  const System& system_;
  std::vector<int> nodes_;
  State goal_;
  std::vector<double> masses_;
};

}  // namespace

std::unique_ptr<Wish> pointOnRay(const Attachment& point, const Ray& ray) {
  return std::make_unique<PointOnRay>(point, ray);
}

std::unique_ptr<Wish> nodesAt(const System& system, std::vector<int> nodes, State goal) {
  return std::make_unique<NodesAt>(system, std::move(nodes), std::move(goal));
}

}  // namespace pivotry
