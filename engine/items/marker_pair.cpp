#include "engine/items/marker_pair.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/rotation_measure.h"

namespace pivotry::items {
namespace {

// For two coordinates of one node.
bool areAlike(const Coordinate& a, const Coordinate& b) {
  if (a.rotation && b.rotation) {
    return a.rotation->kind == b.rotation->kind && a.rotation->component == b.rotation->component;
  }
  return !a.rotation && !b.rotation && a.direction_W == b.direction_W;
}

}  // namespace

ParameterTable markerPairParameters(Feature need) {
  return {Parameter::reference("marker0", {Category::Marker}, {need}, "The marker on the parent.")
              .labelled("First marker"),
          Parameter::reference("marker1", {Category::Marker}, {need}, "The marker on the child.")
              .labelled("Second marker"),
          Parameter::flag("active", true,
                          "Otherwise it does nothing and is not drawn, but is still measured.")
              .affects(EditScope::Topology)};
}

std::vector<std::string> sixAxisNames() {
  return {"x", "y", "z", "rx", "ry", "rz"};
}

ParameterTable glyphParameters(const Value& defaultColor) {
  return {Parameter::number("drawSize", "m", automatic,
                            "How large it is drawn. Auto is connectors.defaultSize.")
              .positive()
              .orAutomatic()
              .affects(EditScope::Looks),
          Parameter::color("color", defaultColor, "Its colour.").labelled("Colour"),
          showParameter()};
}

MarkerPair::MarkerPair(const Anchor& firstAnchor, const Anchor& secondAnchor,
                       SystemBuilder& builder)
    : first(firstAnchor),
      second(secondAnchor),
      startDistance(
          (builder.startPose(second).position - builder.startPose(first).position).norm()) {}

MarkerPair::MarkerPair(const ResolvedItem& item, SystemBuilder& builder)
    : MarkerPair(builder.site(item.reference("marker0")).anchor,
                 builder.site(item.reference("marker1")).anchor, builder) {
  if (first.node == second.node && builder.isActive()) {
    const ItemId carrier = builder.site(item.reference("marker0")).carrier;
    item.fail(
        fmt::format("both its markers move with {}, so it can do nothing. Put one of them on "
                    "another body.",
                    quote(builder.model().at(carrier).name)));
  }
}

CoordinatePair::CoordinatePair(const ResolvedItem& item, SystemBuilder& builder)
    : first(builder.system().coordinateOf(item.reference("marker0"))),
      second(builder.system().coordinateOf(item.reference("marker1"))) {
  const bool isOneNode = first.origin.node == second.origin.node;
  if (builder.isActive() && isOneNode &&
      (first.origin.node == groundNode || areAlike(first, second))) {
    item.fail(
        "its two coordinates are the same, or neither can move, so it can do nothing. Choose "
        "another for one of its markers.");
  }
}

Glyph::Glyph(const ResolvedItem& item, SystemBuilder& builder)
    : appearance_(builder.appearance()),
      item_(item.id()),
      size_(item.number("drawSize") == automatic ? builder.view().connectorSize
                                                 : item.number("drawSize")),
      color_(item.color("color")),
      isShown_(item.flag("show") && builder.isActive()) {}

void Glyph::addSolid(Solid::Kind kind, const Anchor& anchor, const Vec3& size, float shade) const {
  const auto shaded = [shade](float value) {
    return value + shade * (shade > 0 ? 1 - value : value);
  };
  addSolid(kind, anchor, size,
           Color{shaded(color_.red), shaded(color_.green), shaded(color_.blue), color_.alpha});
}

void Glyph::addSolid(Solid::Kind kind, const Anchor& anchor, const Vec3& size,
                     const Color& color) const {
  if (isShown_) {
    appearance_.solids.push_back({kind, anchor, size_ * size, color, Layer::Connectors, item_});
  }
}

void Glyph::addSpan(Span::Kind kind, const Anchor& from, const Anchor& to, double radius) const {
  if (isShown_) {
    appearance_.spans.push_back({kind, from, to, size_ * radius, color_, item_});
  }
}

void Glyph::addFrames(const MarkerPair& markers) const {
  if (isShown_) {
    appearance_.triads.push_back({markers.first, item_, 2.6 * size_});
    appearance_.triads.push_back({markers.second, item_, 1.8 * size_});
  }
}

}  // namespace pivotry::items
