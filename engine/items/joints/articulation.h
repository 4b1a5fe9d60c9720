#pragma once

#include <optional>
#include <vector>

#include "engine/items/joints/joint_type.h"
#include "engine/items/marker_pair.h"

namespace pivotry::items {

struct AddedJoint {
  AddedGroup group;
  int partRowCount = 0;
  int effort = 0;
};

/// Compiles what jointType() adds to a joint's parts: its coordinates, and all that acts on them.
/// Give it to Joints::add.
class Articulation {
 public:
  /// Throws InputError for parameters that contradict each other.
  Articulation(const ResolvedItem& resolved, SystemBuilder& systemBuilder, const Freedoms& freedoms,
               double pitch = 0);

  const Joint& joint() const { return joint_; }
  const std::optional<Drive>& drive() const { return drive_; }

  /// One for each coordinate, or none if nothing acts on them.
  std::vector<RowDeclaration> rows() const;
  void finish(const AddedJoint& added);

  const ResolvedItem& item;
  SystemBuilder& builder;
  const MarkerPair markers;

 private:
  void countTurns();

  Joint joint_;
  std::optional<Drive> drive_;
  bool hasCoordinates_ = true;
};

}  // namespace pivotry::items
