#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "engine/import/deck/builder.h"

namespace pivotry::deck {
namespace {

using Shape = Graphic::Shape;

using std::numbers::pi;
constexpr int segmentsAround = 48;

void append(Scalars& numbers, const Vec3& point) {
  const Vec3 tidied = tidy(point);
  numbers.insert(numbers.end(), tidied.begin(), tidied.end());
}

// The closed surface that a line of (radius, z) sweeps about z, from the axis upwards to the axis.
Assignments turnedMesh(const std::vector<Eigen::Vector2d>& profile, const Vec3& stretch) {
  Scalars points;
  std::vector<int> firstOfRing;
  for (const Eigen::Vector2d& ring : profile) {
    firstOfRing.push_back(static_cast<int>(points.size() / 3));
    for (int step = 0; step < (ring.x() == 0 ? 1 : segmentsAround); ++step) {
      const double angle = 2 * pi * step / segmentsAround;
      append(points, stretch.cwiseProduct(
                         Vec3(ring.x() * std::cos(angle), ring.x() * std::sin(angle), ring.y())));
    }
  }
  const auto corner = [&](std::size_t ring, int step) {
    return firstOfRing[ring] + (profile[ring].x() == 0 ? 0 : step % segmentsAround);
  };
  Scalars triangles;
  for (std::size_t ring = 0; ring + 1 < profile.size(); ++ring) {
    for (int step = 0; step < segmentsAround; ++step) {
      const int low = corner(ring, step);
      const int high = corner(ring + 1, step + 1);
      if (profile[ring].x() != 0) {
        triangles.insert(triangles.end(), {low, corner(ring, step + 1), high});
      }
      if (profile[ring + 1].x() != 0) {
        triangles.insert(triangles.end(), {low, high, corner(ring + 1, step)});
      }
    }
  }
  return {{"points", points}, {"triangles", triangles}};
}

// A shape of ours, and where it lies in the graphic's marker.
struct Look {
  const char* type;
  Assignments values;
  Vec3 p_MS = Vec3::Zero();
};

Look frustumLook(const Vec3& size) {
  const double length = size.z();
  if (size.x() < 0 || size.y() < 0 || size.x() + size.y() == 0 || length == 0) {
    throw InputError("its radius must be positive, and its length not zero.");
  }
  if (size.x() == size.y()) {
    return {"ShapeCylinder",
            {{"radius", size.x()}, {"length", std::abs(length)}, {"axis", "z"}},
            {0, 0, length / 2}};
  }
  std::vector<Eigen::Vector2d> profile = {{0, 0}, {size.x(), 0}, {size.y(), length}, {0, length}};
  profile.erase(std::unique(profile.begin(), profile.end()), profile.end());
  if (length < 0) {
    std::ranges::reverse(profile);
  }
  return {"ShapeMesh", turnedMesh(profile, Vec3::Ones())};
}

Look ellipsoidLook(const Vec3& diameters) {
  if (diameters.minCoeff() == diameters.maxCoeff()) {
    return {"ShapeSphere", {{"radius", diameters.x() / 2}}};
  }
  constexpr int ringCount = 16;
  std::vector<Eigen::Vector2d> profile;
  for (int ring = 0; ring <= ringCount; ++ring) {
    const double angle = pi * ring / ringCount;
    profile.emplace_back(ring % ringCount == 0 ? 0 : std::sin(angle), -std::cos(angle));
  }
  return {"ShapeMesh", turnedMesh(profile, diameters / 2)};
}

Look arcLook(double radius, double angle) {
  Scalars segments;
  for (int end = 1; end <= 2 * segmentsAround; ++end) {
    const int corner = end / 2;
    const double turn = angle * corner / segmentsAround;
    append(segments, radius * Vec3(std::cos(turn), std::sin(turn), 0));
  }
  return {"ShapeLines", {{"segments", segments}}};
}

Look outlineLook(Builder& builder, const std::vector<Id>& markers) {
  const Frame& first = builder.marker(std::abs(markers.front()));
  Scalars segments;
  for (std::size_t end = 1; end < markers.size(); ++end) {
    for (const Id id : {markers[end - 1], markers[end]}) {
      const Frame& marker = builder.marker(std::abs(id));
      if (marker.part != first.part) {
        throw InputError("its markers lie on several parts, and a shape belongs to one.");
      }
      if (markers[end] >= 0) {
        append(segments, first.X_WM.inverse() * marker.X_WM.position);
      }
    }
  }
  if (segments.empty()) {
    throw InputError("it has no line.");
  }
  return {"ShapeLines", {{"segments", segments}}};
}

Look lookOf(Builder& builder, const Graphic& graphic) {
  const Vec3 size = tidy(graphic.size * builder.deck.units.length);
  switch (graphic.shape) {
    case Shape::Frustum: return frustumLook(size);
    case Shape::Arc: return arcLook(size.x(), graphic.size.y());
    case Shape::Outline: return outlineLook(builder, graphic.markers);
    default: break;
  }
  const Vec3 extent = size.cwiseAbs();
  if (extent.minCoeff() == 0) {
    throw InputError("one of its sizes is zero.");
  }
  if (graphic.shape == Shape::Ellipsoid) {
    return ellipsoidLook(extent);
  }
  return {"ShapeBox", {{"size", extent}}, size * (graphic.shape == Shape::BoxFromCorner ? 0.5 : 0)};
}

// Gives the box that holds the shape, roughly.
Eigen::AlignedBox3d addShape(Builder& builder, const Graphic& graphic) {
  const Frame& marker = builder.marker(std::abs(graphic.markers.front()));
  const Body& body = builder.body(marker.part);
  Look look = lookOf(builder, graphic);
  const Pose X_WS = marker.X_WM * Pose{look.p_MS};
  addPose(look.values, "localPosition", "localRotation", body.X_WB.inverse() * X_WS);
  look.values.emplace_back("body", body.item);
  look.values.emplace_back("show", !graphic.isHidden);
  if (graphic.color) {
    look.values.emplace_back("useBodyColor", false);
    look.values.emplace_back("color", *graphic.color);
  }
  builder.add(look.type, graphic.origin, look.values);

  Vec3 half = graphic.size.cwiseAbs() * builder.deck.units.length / 2;
  if (graphic.shape == Shape::Frustum || graphic.shape == Shape::Arc) {
    half.head<2>().setConstant(2 * half.x());
  }
  const Vec3 reach_W = X_WS.rotation.cwiseAbs() * half;
  return {X_WS.position - reach_W, X_WS.position + reach_W};
}

void colorBodies(Builder& builder) {
  static const std::array<Vec3, 6> palette = {Vec3(0.33, 0.55, 0.82), Vec3(0.85, 0.45, 0.3),
                                              Vec3(0.4, 0.68, 0.45),  Vec3(0.62, 0.48, 0.76),
                                              Vec3(0.3, 0.68, 0.72),  Vec3(0.8, 0.45, 0.58)};
  std::size_t count = 0;
  for (const auto& [id, body] : builder.bodies()) {
    if (!body.part->isGround) {
      builder.edit.set(body.item, "color", palette.at(count++ % palette.size()));
    }
  }
}

// Adams and MotionView have z up, unless gravity says otherwise.
int upAxisOf(Builder& builder) {
  for (const Item* load : builder.edit.result().items(Category::Load)) {
    if (load->type->name == "LoadMassProportional") {
      const auto& g_W = load->values.at("loadVector").as<Scalars>();
      return std::abs(g_W[1].number()) > std::abs(g_W[2].number()) ? 1 : 2;
    }
  }
  return 2;
}

double roughly(double number) {
  const double digit = std::pow(10, std::floor(std::log10(std::abs(number))) - 1);
  return number == 0 ? 0 : tidy(std::round(number / digit) * digit);
}

void chooseView(Builder& builder, const Eigen::AlignedBox3d& scene) {
  const int up = upAxisOf(builder);
  builder.edit.setSetting("general.upAxis", up == 1 ? "y" : "z");
  const double size = scene.isEmpty() ? 0 : scene.diagonal().norm();
  if (size > 0 && std::isfinite(size)) {
    builder.edit.setSetting("openGL.advanced.initialMaxSceneSize", roughly(size));
    builder.edit.setSetting("loads.defaultSize", automatic);
    // Whatever swings about a point of the scene stays above it.
    builder.edit.setSetting("grid.height", roughly(scene.max()[up] - 1.05 * size));
  }
}

}  // namespace

void buildLooks(Builder& builder) {
  Eigen::AlignedBox3d scene;
  for (const Graphic& graphic : builder.deck.graphics) {
    builder.log.attemptOrSkip(graphic.origin, "this graphic",
                              [&] { scene.extend(addShape(builder, graphic)); });
  }
  for (const auto& [id, marker] : builder.markers()) {
    scene.extend(marker.X_WM.position);
  }
  colorBodies(builder);
  chooseView(builder, scene);
}

}  // namespace pivotry::deck
