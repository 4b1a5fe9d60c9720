#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/system/system.h"

// Exudyn's coordinates, translated from and to the engine's state, whose own form is another.

namespace pivotry::python {

enum class NodeForm { OneCoordinate, Point2D, Point, Rigid2D, Angles, RotationVector, Quaternion };

using NodeNumbers = std::array<double, 7>;

/// The motion of a node's origin, in world axes.
struct OriginMotion {
  Vec3 p_WN;
  Quat q_WN;
  Vec6 velocity_W;
  Vec6 acceleration_W = Vec6::Zero();
};

/// Coordinates count from `reference`. The rates of a rotation vector are the angular velocity and
/// acceleration in the node's axes.
struct LaidOutNode {
  ItemId item;
  NodeForm form = NodeForm::Point;
  NodeNumbers reference{};
  NodeNumbers last{};  ///< With the reference. Angles and signs are chosen to stay near these.

  int size() const;

  /// Whether `last` must be kept up to date at each step, because its turns cannot be seen.
  bool mustBeFollowed() const {
    return form == NodeForm::Angles || form == NodeForm::RotationVector;
  }
};

class CoordinateLayout {
 public:
  /// Each node's `last` is its start.
  explicit CoordinateLayout(std::vector<LaidOutNode> nodes = {});

  const std::vector<LaidOutNode>& nodes() const { return nodes_; }
  int size() const { return size_; }

  /// Back to the start, for a new run.
  void rewind();

  /// To be called after each step of less than half a turn.
  void follow(const System& system, const State& state);

  /// One node's coordinates, or their first or second derivatives. `acceleration_W` is that of its
  /// centre of mass, and is used for the second alone.
  void read(int node, int order, const System& system, const Kinematics& kinematics,
            const Vec6& acceleration_W, std::vector<double>& numbers) const;

  /// The state with these coordinates and derivatives, each of size().
  State write(const System& system, const std::array<std::span<const double>, 3>& orders);

 private:
  std::vector<LaidOutNode> nodes_;
  std::vector<NodeNumbers> starts_;
  std::vector<int> followed_;
  int size_ = 0;
};

}  // namespace pivotry::python
