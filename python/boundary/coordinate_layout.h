#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/system/system.h"

// Exudyn's coordinates, translated from and to the engine's state, whose own form is another.

namespace pivotry::python {

enum class NodeForm {
  OneCoordinate,
  Point2D,
  Point,
  Rigid2D,
  Angles,
  RotationVector,
  Quaternion,
  Slope2D
};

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

  int place = 0;              ///< See Node::place.
  mutable int lastIndex = 0;  ///< Where an inner node was last found in a system.

  /// If set, an inner node starts at `last` with these rates, and not as the model has it.
  std::optional<NodeNumbers> startRates;

  int size() const;

  /// Throws InputError if the system has it no more.
  int indexIn(const System& system) const;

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

  /// The system's start, with the inner nodes that have one of their own.
  State startOf(const System& system) const;

  /// To be called after each step of less than half a turn.
  void follow(const System& system, const State& state);

  /// One node's coordinates, or their first or second derivatives. `accelerationOf` gives that of a
  /// node of the system, and is called for the second alone.
  void read(int node, int order, const System& system, const Kinematics& kinematics,
            const std::function<Vec6(int)>& accelerationOf, std::vector<double>& numbers) const;

  /// The state with these coordinates and derivatives, each of size().
  State write(const System& system, const std::array<std::span<const double>, 3>& orders);

 private:
  std::vector<LaidOutNode> nodes_;
  std::vector<NodeNumbers> starts_;
  std::vector<int> followed_;
  int size_ = 0;
};

}  // namespace pivotry::python
