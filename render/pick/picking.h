#pragma once

#include <optional>
#include <vector>

#include "render/pick/projection.h"

// What lies under the cursor, worked out from the same plain shapes that are drawn.

namespace pivotry {

struct Hit {
  ItemId item;  ///< For a shape, its body.
  Vec3 p_W;
  Vec3 normal_W = Vec3::Zero();
  const Solid* solid = nullptr;  ///< If it is one. It belongs to the snapshot's system.
  double distance = 0;           ///< Along the ray.
  bool isArrowTip = false;
};

class Picker {
 public:
  /// All three must outlive it.
  Picker(const Snapshot& snapshot, const ViewSettings& view, const Projection& projection);

  /// With the poses that the picture has, in which all hits lie.
  const Snapshot& drawn() const { return snapshot_; }

  /// The item that a click selects.
  std::optional<Hit> itemAt(const Pixel& pixel) const;

  /// The nearest body, also behind glyphs and arrows, but never `except`.
  std::optional<Hit> bodyAt(const Pixel& pixel, ItemId except = {}) const;

  /// The moving bodies, joints, springs and loads whose middles lie in the box.
  std::vector<ItemId> itemsIn(const Eigen::AlignedBox2d& box) const;

 private:
  std::optional<Hit> solidAt(const Ray& ray, Layer layer, ItemId except) const;
  std::optional<Hit> lineAt(const Pixel& pixel, const Vec3& from_W, const Vec3& to_W, double radius,
                            ItemId item) const;
  std::optional<Hit> thinBarAt(const Pixel& pixel) const;
  std::optional<Hit> arrowAt(const Pixel& pixel) const;

  SnapshotPointer drawn_;
  const Snapshot& snapshot_;
  const ViewSettings& view_;
  const Projection& projection_;
};

}  // namespace pivotry
