#include "engine/items/connectors/angle_gauge.h"
#include "engine/items/connectors/frame_spring.h"

namespace pivotry::items {
namespace {

const LawSpec& torsionalLaw() {
  static const LawSpec spec{1, "rad", "N*m", 1};
  return spec;
}

void compileTorsional(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  const SpringLaw springLaw(item, builder, torsionalLaw());
  if (item.flag("aboutAxis")) {
    const bool countsTurns = item.flag("countsTurns");
    const int twist = builder.countAngle(item.id(), builder.attach(markers.first),
                                         builder.attach(markers.second), 0, countsTurns);
    addFrameSpring(item, builder, markers, {.twist = countsTurns ? twist : noAngle},
                   lawOnAxis(5, item.number("offset"), springLaw));
  } else {
    addSpring(builder, markers, builder.addEffort(item),
              std::make_shared<AngleGauge>(item, builder, markers, true, item.vector("offset")),
              springLaw);
  }

  // A drum, and an arm on each frame: the angle between the arms is the twist.
  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {1.5, 1.5, 0.5});
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.first, {0.7, 0, 0}), {1.4, 0.16, 0.56});
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.second, {0.7, 0, 0}), {1.5, 0.12, 0.62},
                 0.5F);
}

}  // namespace

ItemType torsionalSpringDamper() {
  const ParameterTable own = {
      Parameter::number("offset", "rad", 0, "The angle at which it is not deflected.")
          .labelled("Free angle"),
      Parameter::flag(
          "aboutAxis", false,
          "The torque acts about the first frame's z axis, and the damper reads the angular "
          "velocity about that. It makes a difference only while the z axes disagree."),
      Parameter::flag("countsTurns", true,
                      "Otherwise the spring's angle jumps back at half a turn.")
          .onlyIf("aboutAxis", true)};
  return springType("TorsionalSpringDamper", "Torsion spring-damper",
                    "A spring and a damper on the turn about the z axis of two frames. It counts "
                    "whole turns, and starts within half a turn of zero.",
                    Feature::Orientation, compileTorsional, own + torsionalLaw().parameters());
}

}  // namespace pivotry::items
