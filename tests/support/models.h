#pragma once

#include <string>

#include "engine/items/registry.h"
#include "engine/items/shortcuts.h"
#include "engine/run/simulation.h"
#include "engine/system/compile.h"

namespace pivotry::test {

constexpr double g = 9.81;

/// A model under construction, with a ground, and the spectral radius 0.9 that the cases assume.
struct Workbench : ModelEdit {
  explicit Workbench(double endTime = 1, double stepSize = 1e-3);

  ItemId add(std::string_view type, const std::string& name, const Assignments& values = {}) {
    return ModelEdit::add(itemType(type), name, values);
  }

  ItemId point(const std::string& name, double mass, const Vec3& position,
               const Vec3& gravity = Vec3::Zero());

  /// Mass 2, centre at (0.5, 0, 0), inertia diag(0.01, 1/6, 1/6), gravity along -y.
  ItemId rod();

  /// A unit point mass at the origin, tied to the ground by 100 N/m on each axis.
  ItemId massOnSpring();

  /// Adds a marker on one coordinate of a node, or on a coordinate that stays 0.
  ItemId coordinate(ItemId node, int index = 0) {
    return add("MarkerNodeCoordinate", freeName("coordinate"),
               {{"node", node}, {"coordinate", index}});
  }
  ItemId groundCoordinate() { return coordinate(add("NodePointGround", freeName("ground node"))); }

  /// Adds a sensor named `output` to a body.
  void watch(ItemId body, const std::string& output, const Vec3& localPosition = Vec3::Zero());

  SystemPointer compiled() { return compile(result()); }

  ItemId ground;
};

/// Rigid links whose hinges alternate between y and z, falling for a second in 1,000 steps.
/// The sensor "Position" is on the fifth.
Model chainModel(int linkCount);

/// A square net of point masses and springs that hangs from one edge, for 500 steps of 1 ms.
Model netModel(int side);

/// 1,000 hinged bars, side by side, which fill a picture. Each has gravity, and forces beside that.
Model pendulumField(int loadsOnEach);

/// The values of a sensor now, padded with zeros.
Vec3 sense(Simulation& simulation, std::string_view sensor);

/// Steps until `time`. Throws if the solver fails.
void advanceTo(Simulation& simulation, double time);

}  // namespace pivotry::test
