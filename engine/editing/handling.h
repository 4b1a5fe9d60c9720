#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/editing/ray.h"
#include "engine/model/model.h"
#include "engine/run/snapshot.h"

namespace pivotry {

class ConstrainedSolver;
class Wish;

/// The snapshot's model, with the pose on show as its start.
Model modelAsShown(const Snapshot& shown);

/// A mechanism in the user's hand. It moves without regard to forces, motors or friction, and keeps
/// its joints closed, within their limits and on one branch. It never calls the user's code.
///
/// Each call does a bounded amount of work. If it returns false, call it again. It throws
/// InputError if the body that it is to move has no freedom at all.
class Handler {
 public:
  /// Starts from the pose on show. If that cannot be assembled, bodies move one by one.
  explicit Handler(const Snapshot& shown);
  ~Handler();
  Handler(const Handler&) = delete;
  Handler& operator=(const Handler&) = delete;

  /// Whether joints tie the node to the ground.
  bool isGrounded(int node) const;

  /// Brings the point that was at `grabbed` at first as near to the ray as it can come.
  bool pull(const Anchor& grabbed, const Ray& ray);

  /// The same for nodes that are to be moved by `motion` from where they were at first. What has
  /// no tie to the ground goes along as one body.
  bool move(const std::vector<int>& nodes, const Pose& motion);

  /// Goes along one of the free motions of the first pose, by about this many radians.
  void displaceAlong(int freeMotion, double amount);

  std::vector<Pose> poses() const;  ///< X_WN, by node.

  /// The model, with the present pose as its start.
  Model posedModel() const;

  /// The same, but by coordinates if that saves formulas. It is slower, and meant for a drag's end.
  Model finalModel() const;

 private:
  using Stride = std::vector<Vec6>;

  Anchor onLeader(const Anchor& anchor) const;
  bool follow(const Wish& wish);
  Stride aim(const Wish& wish, State& state);
  std::optional<State> tryStride(const Stride& stride, double share);
  bool isLocked(int node);
  void freePassiveJointsIfTheyLock(int node);
  void refuseLockedBody() const;

  Model model_;
  SystemPointer system_;  // Without code.
  std::unique_ptr<ConstrainedSolver> solver_;
  State first_;
  State state_;
  std::vector<int> islands_;
  std::vector<Stride> freeMotions_;
  std::string lockedBody_;
  bool isLockedBodyFlexible_ = false;
  bool isAssembled_ = false;
  bool isTaken_ = false;
  double reach_ = 0;  // The longest stride that is trusted. It lasts while a wish is unmet.
};

}  // namespace pivotry
