#pragma once

#include <array>
#include <optional>

#include "engine/editing/spot.h"
#include "engine/model/model_edit.h"

// Bodies as they are drawn in the view. Each gets a node, one shape, a name and a colour of its
// own, and its mass from the shape. All throw InputError.

namespace pivotry {

struct BodyStyle {
  double density = 2700;
  Vec3 gravity_W = Vec3::Zero();
  double glyphSize = 0.04;       ///< Of joints. A link is a little thinner.
  Mat3 R_WP = Mat3::Identity();  ///< The working plane, whose normal is z.
};

struct DrawnLink {
  ItemId body;
  std::array<Spot, 2> ends;
};

/// If `length` is given, it must be the distance between the two points.
DrawnLink drawLink(ModelEdit& edit, const BodyStyle& style, const Vec3& from_W, const Vec3& to_W,
                   const std::optional<Scalar>& length = {});

/// Between opposite corners. If they lie in the plane, it is as deep as its shorter side.
ItemId drawBox(ModelEdit& edit, const BodyStyle& style, const Vec3& from_W, const Vec3& to_W);

/// Between the centres of its faces.
ItemId drawCylinder(ModelEdit& edit, const BodyStyle& style, const Vec3& from_W, const Vec3& to_W);

ItemId drawSphere(ModelEdit& edit, const BodyStyle& style, const Vec3& centre_W, const Vec3& rim_W);
ItemId drawDisc(ModelEdit& edit, const BodyStyle& style, const Vec3& centre_W, const Vec3& rim_W);
ItemId drawPointMass(ModelEdit& edit, const BodyStyle& style, const Vec3& p_W);

// The parts of those.

Value nextColor(ModelEdit& edit);
double distanceBetween(const Vec3& from_W, const Vec3& to_W);

/// Half way. Its x axis runs along the line, and its z axis is as near to the plane's normal as can
/// be.
Pose frameAlong(const BodyStyle& style, const Vec3& from_W, const Vec3& to_W);
void addWeight(ModelEdit& edit, const BodyStyle& style, ItemId body);

/// Sizes glyphs and arrows for a mechanism of about this size. Returns the size of glyphs.
double fitLooksTo(ModelEdit& edit, double size);

/// The nearest of 1, 2 and 5 times a power of ten.
double roundNumberNear(double number);

/// "link 1", "link 2" and so on.
std::string numberedName(const ModelEdit& edit, const std::string& stem);

}  // namespace pivotry
