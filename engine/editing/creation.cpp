#include "engine/editing/creation.h"

#include <fmt/core.h>

#include "engine/editing/start_pose.h"
#include "engine/items/registry.h"
#include "engine/items/shortcuts.h"

namespace pivotry {
namespace {

constexpr double linkRadiusInGlyphs = 0.27;

struct Drawn {
  ItemId body;
  ItemId shape;
};

Drawn addSolidBody(ModelEdit& edit, const BodyStyle& style, const std::string& stem,
                   const Pose& X_WB, std::string_view shapeType, Assignments dimensions) {
  const std::string name = numberedName(edit, stem);
  const ItemId body = createRigidBody(
      edit, name,
      {{{"referencePosition", tidied(X_WB.position, style.glyphSize)},
        {"referenceRotation", tidied(anglesFromRotation(X_WB.rotation))}},
       {{"massFrom", "shapes"}, {"density", style.density}, {"color", nextColor(edit)}}});
  dimensions.emplace_back("body", body);
  const ItemId shape = edit.add(itemType(shapeType), edit.freeName(name + " shape"), dimensions);
  addWeight(edit, style, body);
  return {body, shape};
}

}  // namespace

DrawnLink drawLink(ModelEdit& edit, const BodyStyle& style, const Vec3& from_W, const Vec3& to_W,
                   const std::optional<Scalar>& length) {
  const double distance = distanceBetween(from_W, to_W);
  const double radius =
      roundNumberNear(std::min(linkRadiusInGlyphs * style.glyphSize, distance / 5));
  const Pose X_WB = frameAlong(style, from_W, to_W);
  const Drawn drawn =
      addSolidBody(edit, style, "link", X_WB, "ShapeCapsule",
                   {{"radius", radius}, {"length", Scalars{length.value_or(distance)}}});
  const Spot centre{.kind = Spot::Kind::End,
                    .body = drawn.body,
                    .X_WB = X_WB,
                    .shape = drawn.shape,
                    .X_WS = X_WB,
                    .halfSize_S = {distance / 2, radius, radius}};
  return {drawn.body, {centre.movedTo(from_W), centre.movedTo(to_W)}};
}

ItemId drawBox(ModelEdit& edit, const BodyStyle& style, const Vec3& from_W, const Vec3& to_W) {
  const double diagonal = distanceBetween(from_W, to_W);
  Vec3 size = tidied((style.R_WP.transpose() * (to_W - from_W)).cwiseAbs().eval(), diagonal);
  if (size.x() == 0 || size.y() == 0) {
    throw InputError("these corners leave the box flat. Pick the opposite corner.");
  }
  size.z() = size.z() > 0 ? size.z() : std::min(size.x(), size.y());
  const Pose X_WB{(from_W + to_W) / 2, style.R_WP};
  return addSolidBody(edit, style, "box", X_WB, "ShapeBox", {{"size", size}}).body;
}

ItemId drawCylinder(ModelEdit& edit, const BodyStyle& style, const Vec3& from_W, const Vec3& to_W) {
  const double length = distanceBetween(from_W, to_W);
  return addSolidBody(edit, style, "cylinder", frameAlong(style, from_W, to_W), "ShapeCylinder",
                      {{"radius", roundNumberNear(length / 6)}, {"length", length}})
      .body;
}

ItemId drawSphere(ModelEdit& edit, const BodyStyle& style, const Vec3& centre_W,
                  const Vec3& rim_W) {
  return addSolidBody(edit, style, "sphere", {centre_W}, "ShapeSphere",
                      {{"radius", distanceBetween(centre_W, rim_W)}})
      .body;
}

ItemId drawDisc(ModelEdit& edit, const BodyStyle& style, const Vec3& centre_W, const Vec3& rim_W) {
  const double radius = distanceBetween(centre_W, rim_W);
  const double thickness = roundNumberNear(std::min(radius / 4, 0.3 * style.glyphSize));
  return addSolidBody(edit, style, "disc", {centre_W, style.R_WP}, "ShapeCylinder",
                      {{"radius", radius}, {"length", thickness}, {"axis", "z"}})
      .body;
}

ItemId drawPointMass(ModelEdit& edit, const BodyStyle& style, const Vec3& p_W) {
  const ItemId body = createMassPoint(
      edit, numberedName(edit, "mass"),
      {{{"referencePosition", tidied(p_W, style.glyphSize)}}, {{"color", nextColor(edit)}}});
  addWeight(edit, style, body);
  return body;
}

Value nextColor(ModelEdit& edit) {
  static const std::vector<Value> colors = {{0.3, 0.54, 0.86, 1},  {0.2, 0.68, 0.66, 1},
                                            {0.5, 0.72, 0.36, 1},  {0.9, 0.52, 0.42, 1},
                                            {0.42, 0.47, 0.62, 1}, {0.85, 0.5, 0.66, 1}};
  return colors[(edit.result().items(Category::Body).size() + colors.size() - 1) % colors.size()];
}

double distanceBetween(const Vec3& from_W, const Vec3& to_W) {
  const double distance = (to_W - from_W).norm();
  if (!(distance > 1e-9 * from_W.norm())) {
    throw InputError("the two points are the same. Pick the second one elsewhere.");
  }
  return tidied(distance, distance);
}

Pose frameAlong(const BodyStyle& style, const Vec3& from_W, const Vec3& to_W) {
  const Vec3 x = (to_W - from_W).normalized();
  const Vec3 across = style.R_WP.col(2).cross(x);
  const Vec3 y = across.norm() > 1e-6 ? across.normalized() : x.unitOrthogonal();
  Pose X_WB{(from_W + to_W) / 2};
  X_WB.rotation << x, y, x.cross(y);
  return X_WB;
}

void addWeight(ModelEdit& edit, const BodyStyle& style, ItemId body) {
  if (!style.gravity_W.isZero(0)) {
    const ItemId load = createGravity(edit, body, style.gravity_W);
    edit.set(edit.item(load).values.at("marker").as<ItemId>(), "show", false);
  }
}

double fitLooksTo(ModelEdit& edit, double size) {
  const double scene = roundNumberNear(size);
  edit.setSetting("openGL.advanced.initialMaxSceneSize", scene);
  const double glyphSize = tidied(0.036 * scene, scene);
  edit.setSetting("connectors.defaultSize", glyphSize);
  edit.setSetting("loads.defaultSize", tidied(0.12 * scene, scene));
  edit.setSetting("loads.defaultRadius", tidied(0.003 * scene, scene));
  return glyphSize;
}

double roundNumberNear(double number) {
  const double decade = std::pow(10, std::floor(std::log10(number)));
  const double leading = number / decade;
  for (const auto& [bound, round] : {std::pair(1.5, 1), {3.5, 2}, {7.5, 5}}) {
    if (leading < bound) {
      return tidied(round * decade, decade);
    }
  }
  return tidied(10 * decade, decade);
}

std::string numberedName(const ModelEdit& edit, const std::string& stem) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    if (edit.freeName(name) == name) {
      return name;
    }
  }
}

}  // namespace pivotry
