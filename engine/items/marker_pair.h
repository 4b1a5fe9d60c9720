#pragma once

#include "engine/system/system_builder.h"

// What joints and connectors, which act between two markers, have in common.

namespace pivotry::items {

/// `marker0` and `marker1`, which must give `need`.
ParameterTable markerPairParameters(Feature need);

/// `drawSize`, `color` and `show`.
ParameterTable glyphParameters(const Value& defaultColor);

struct MarkerPair {
  /// Throws InputError if both markers are on the same node, where they could do nothing.
  MarkerPair(const ResolvedItem& item, SystemBuilder& builder);

  Anchor first;
  Anchor second;
  double startDistance = 0;
};

/// Draws a joint or a connector by its glyphParameters(). Sizes are in units of its drawSize.
class Glyph {
 public:
  Glyph(const ResolvedItem& item, SystemBuilder& builder);

  /// `shade` darkens (below 0) or lightens (above 0) the item's colour.
  void addSolid(Solid::Kind kind, const Anchor& anchor, const Vec3& size, float shade = 0) const;
  void addSpan(Span::Kind kind, const MarkerPair& markers, double radius) const;

 private:
  Appearance& appearance_;
  ItemId item_;
  double size_;
  Color color_;
  bool isShown_;
};

}  // namespace pivotry::items
