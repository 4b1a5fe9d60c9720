#pragma once

#include "engine/core/cross_section.h"
#include "engine/items/flexible/beam_elements.h"
#include "engine/model/resolved_item.h"

namespace pivotry::items {

/// What a beam is made of, from a section and a material or from stiffnesses.
struct BeamSection {
  /// From the parameters of beamSectionParameters(). Throws InputError.
  BeamSection(const ResolvedItem& beam, double length);

  SectionStiffness stiffness;
  double massPerLength = 0;
  Vec3 inertiaPerLength;  ///< About the section's axes.
  CrossSection shape;
  bool isShapeReal = false;  ///< Otherwise it is only drawn so.
};

ParameterTable beamSectionParameters();

}  // namespace pivotry::items
