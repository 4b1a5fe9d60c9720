#pragma once

#include "engine/items/joints/articulation.h"

namespace pivotry::items {

/// The parts that the glyphs of joints share. Limits are red.
class JointGlyph : public Glyph {
 public:
  static constexpr Color steel{0.36F, 0.39F, 0.45F, 1};
  static constexpr Color brightSteel{0.62F, 0.65F, 0.7F, 1};

  /// Either has both frames drawn while the joint is selected.
  JointGlyph(const ResolvedItem& item, SystemBuilder& builder, const MarkerPair& markers);
  explicit JointGlyph(const Articulation& joint);

  /// A needle along +z of the first frame.
  void addAxis(double length) const;

  /// At `height` along z: a hand on the second frame's x, a mark on the first's, and the arc
  /// between the limits.
  void addDial(double height) const;

  /// A stretch of the first frame's z axis, or of another that `R_AR` turns to z.
  struct Rail {
    Anchor middle;
    double length = 0;
  };

  /// Where a carriage of this length can go: between two stops, which it draws, if there are
  /// limits.
  Rail addStops(double carriageLength, const Mat3& R_AR = Mat3::Identity()) const;

  /// A block on the second frame, on such a rail.
  void addCarriage(const Mat3& R_AR = Mat3::Identity()) const;

 private:
  void addArc(const Anchor& centre, double radius) const;

  MarkerPair markers_;
  const Drive* limited_ = nullptr;
  double travelPerUnit_ = 1;
  Solid::Kind stopKind_ = Solid::Kind::Box;
};

}  // namespace pivotry::items
