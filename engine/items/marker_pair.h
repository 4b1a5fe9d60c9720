#pragma once

#include "engine/system/system_builder.h"

// What joints and connectors, which act between two markers, have in common.

namespace pivotry::items {

/// `marker0` and `marker1`, which must give `need`, and `active`.
ParameterTable markerPairParameters(Feature need);

/// x, y, z, rx, ry and rz.
std::vector<std::string> sixAxisNames();

/// `drawSize`, `color` and `show`.
ParameterTable glyphParameters(const Value& defaultColor);

struct MarkerPair {
  /// Throws InputError if it is active with both markers on one node, where it could do nothing.
  MarkerPair(const ResolvedItem& item, SystemBuilder& builder);
  MarkerPair(const Anchor& firstAnchor, const Anchor& secondAnchor, SystemBuilder& builder);

  Anchor first;
  Anchor second;
  double startDistance = 0;
};

/// Two coordinate markers, which may lie on the same node.
struct CoordinatePair {
  /// Throws InputError if it is active, and neither can move or they are the same.
  CoordinatePair(const ResolvedItem& item, SystemBuilder& builder);

  bool followsGradients() const { return first.followsGradient() && second.followsGradient(); }

  Coordinate first;
  Coordinate second;
};

/// Draws a joint or a connector by its glyphParameters(). Sizes are in units of its drawSize.
class Glyph {
 public:
  Glyph(const ResolvedItem& item, SystemBuilder& builder);

  /// `shade` darkens (below 0) or lightens (above 0) the item's colour.
  void addSolid(Solid::Kind kind, const Anchor& anchor, const Vec3& size, float shade = 0) const;
  void addSolid(Solid::Kind kind, const Anchor& anchor, const Vec3& size, const Color& color) const;
  void addSpan(Span::Kind kind, const Anchor& from, const Anchor& to, double radius) const;
  void addSpan(Span::Kind kind, const MarkerPair& markers, double radius) const {
    addSpan(kind, markers.first, markers.second, radius);
  }

  /// The axes of both markers, drawn while the item is selected.
  void addFrames(const MarkerPair& markers) const;

  double size() const { return size_; }
  Anchor shifted(const Anchor& anchor, const Vec3& shift) const {
    return anchor * Pose{size_ * shift};
  }

 private:
  Appearance& appearance_;
  ItemId item_;
  double size_;
  Color color_;
  bool isShown_;
};

}  // namespace pivotry::items
