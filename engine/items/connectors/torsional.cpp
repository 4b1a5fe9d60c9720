#include "engine/items/connectors/angle_gauge.h"

namespace pivotry::items {
namespace {

const LawSpec& law() {
  static const LawSpec spec{1, "rad", "N*m", 1};
  return spec;
}

void compileTorsional(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  addSpring(builder, markers, builder.addEffort(item),
            std::make_shared<AngleGauge>(item, builder, markers, true, item.vector("offset")),
            SpringLaw(item, law()));

  // A drum, and an arm on each frame: the angle between the arms is the twist.
  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {1.5, 1.5, 0.5});
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.first, {0.7, 0, 0}), {1.4, 0.16, 0.56});
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.second, {0.7, 0, 0}), {1.5, 0.12, 0.62},
                 0.5F);
}

}  // namespace

ItemType torsionalSpringDamper() {
  const ParameterTable offset = {
      Parameter::number("offset", "rad", 0, "The angle at which it is not deflected.")
          .labelled("Free angle")};
  return springType("TorsionalSpringDamper", "Torsion spring-damper",
                    "A spring and a damper on the turn about the z axis of two frames. It counts "
                    "whole turns, and starts within half a turn of zero.",
                    Feature::Orientation, compileTorsional, offset + law().parameters());
}

}  // namespace pivotry::items
