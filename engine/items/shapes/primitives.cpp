#include <numbers>

#include "engine/items/shapes/shape.h"

namespace pivotry::items {
namespace {

using std::numbers::pi;

ShapeGeometry ball(double radius) {
  const double volume = 4.0 / 3 * pi * radius * radius * radius;
  return {Solid::Kind::Sphere, Vec3::Constant(2 * radius), volume,
          Vec3::Constant(0.4 * volume * radius * radius)};
}

ShapeGeometry roundBar(const ResolvedItem& item) {
  const double radius = item.number("radius");
  const double length = item.number("length");
  const double volume = pi * radius * radius * length;
  const double across = volume * (3 * radius * radius + length * length) / 12;
  return {Solid::Kind::Cylinder, Vec3(2 * radius, 2 * radius, length), volume,
          Vec3(across, across, volume * radius * radius / 2), roundBarAxis(item)};
}

void compileBox(const ResolvedItem& item, SystemBuilder& builder) {
  const Vec3 size = item.vector("size");
  const Vec3 moments = size.prod() / 12 * (size.squaredNorm() - size.array().square());
  addShape(item, builder, {Solid::Kind::Box, size, size.prod(), moments});
}

void compileSphere(const ResolvedItem& item, SystemBuilder& builder) {
  addShape(item, builder, ball(item.number("radius")));
}

void compileCylinder(const ResolvedItem& item, SystemBuilder& builder) {
  addShape(item, builder, roundBar(item));
}

// A cylinder and two half balls, whose centroids lie 3r/8 beyond its ends.
void compileCapsule(const ResolvedItem& item, SystemBuilder& builder) {
  const double radius = item.number("radius");
  const double length = item.number("length");
  const ShapeGeometry caps = ball(radius);
  const double shift = caps.volume * (length * length / 4 + 3 * length * radius / 8);
  ShapeGeometry capsule = roundBar(item);
  capsule.kind = Solid::Kind::Capsule;
  capsule.volume += caps.volume;
  capsule.moments += caps.moments + Vec3(shift, shift, 0);
  addShape(item, builder, capsule);
}

}  // namespace

ItemType shapeBox() {
  return shapeType(
      "ShapeBox", "Box", "A solid box.",
      {Parameter::vector("size", "m", {0.1, 0.1, 0.1}, "Its edge lengths.").positive()},
      compileBox);
}

ItemType shapeSphere() {
  return shapeType("ShapeSphere", "Sphere", "A solid ball.",
                   {Parameter::number("radius", "m", 0.05, "Its radius.").positive()},
                   compileSphere);
}

ItemType shapeCylinder() {
  return shapeType("ShapeCylinder", "Cylinder", "A solid cylinder.",
                   roundBarParameters("The distance between its faces."), compileCylinder);
}

ItemType shapeCapsule() {
  return shapeType("ShapeCapsule", "Capsule", "A solid cylinder with a half ball at each end.",
                   roundBarParameters("The distance between the centres of its ends."),
                   compileCapsule);
}

}  // namespace pivotry::items
