#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/core/diagnostic.h"
#include "engine/core/mass_properties.h"
#include "engine/model/model.h"
#include "engine/model/settings.h"
#include "engine/system/appearance.h"
#include "engine/system/batch.h"
#include "engine/system/state.h"

namespace pivotry {

struct Elimination;

struct Node {
  ItemId item;
  ItemId body;              ///< The first body on it, by which the user knows it.
  int coordinateCount = 0;  ///< 1, 3 or 6: the first so many components. 0 for the ground.
  MassProperties mass_N;    ///< Of all the bodies on it.
};

/// One column of sensor output.
struct Channel {
  ItemId sensor;
  std::string component;  ///< Empty if the sensor has only one.
  std::string unit;
};

struct Sensor {
  using Read = std::function<void(const Kinematics&, const Readout&, std::span<double> values)>;

  ItemId item;
  int firstChannel = 0;
  int channelCount = 0;
  Read read;
};

/// A model compiled for speed. It is immutable, and shared between threads.
struct System {
  Model model;
  Settings settings;

  std::vector<Node> nodes;
  std::vector<ConstraintGroup> groups;
  std::vector<ConstraintSide> sides;
  std::vector<RowDeclaration> rows;
  std::vector<std::unique_ptr<Batch>> batches;
  std::shared_ptr<const Elimination> elimination;

  double length = 1;  ///< The size of the largest part. It weighs angles against distances.
  double mass = 1;    ///< The largest mass, or inertia over length².

  std::vector<ItemId> effortOwners;
  std::vector<Sensor> sensors;
  std::vector<Channel> channels;
  Appearance appearance;

  State start;  ///< As the model gives it, before assembly.
  std::vector<Diagnostic> warnings;

  const std::string& nameOf(ItemId item) const { return model.at(item).name; }
  const std::string& nameOfNode(int node) const {
    return nameOf(nodes[node].body ? nodes[node].body : nodes[node].item);
  }

  /// X_WN
  Pose poseOf(int node, const State& state) const {
    const Mat3 R_WN = state.nodes[node].q_WN.toRotationMatrix();
    return {state.nodes[node].p_WC - R_WN * nodes[node].mass_N.centre, R_WN};
  }
};

using SystemPointer = std::shared_ptr<const System>;

}  // namespace pivotry
