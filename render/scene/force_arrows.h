#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/snapshot.h"

namespace pivotry {

enum class LoadKind;

enum class ArrowKind { Load, Reaction, Spring, Motor, Inertia, Velocity };
constexpr int arrowKindCount = 6;

enum class ArrowQuantity { Force, Torque, Velocity };
constexpr int quantityCount = 3;

struct ForceArrow {
  ArrowKind kind = ArrowKind::Load;
  ArrowQuantity quantity = ArrowQuantity::Force;
  ItemId item;
  std::string name;
  Vec3 p_W;
  Vec3 value_W;
  bool isIndeterminate = false;
  bool endsAtPoint = false;     ///< It pushes on a free body, and is drawn outside that.
  bool isLabelled = true;       ///< Of those along a strand, only one is.
  std::optional<double> total;  ///< If it is one share of a spread load, the size of all.
};

/// The arrows of the `forces` settings. They are drawn flat, over everything else.
struct ForcePicture {
  std::vector<ForceArrow> arrows;
  std::array<double, quantityCount> scales{};  ///< Metres for each SI unit.

  double scaleOf(ArrowQuantity quantity) const {
    return scales.at(static_cast<std::size_t>(quantity));
  }

  /// The end that is not at its point.
  Vec3 farEndOf(const ForceArrow& arrow) const {
    return arrow.p_W + (arrow.endsAtPoint ? -1 : 1) * scaleOf(arrow.quantity) * arrow.value_W;
  }
};

/// The snapshot must be asDrawn(). A value that is mere round-off has no arrow.
ForcePicture forcePicture(const Snapshot& snapshot, const ViewSettings& view);

ArrowKind arrowKindOf(LoadKind kind);

/// `ofLoads` is the colour that the settings give to loads.
Color colorOf(ArrowKind kind, const Color& ofLoads);

}  // namespace pivotry
