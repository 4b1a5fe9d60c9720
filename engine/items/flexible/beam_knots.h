#pragma once

#include "engine/system/strand.h"
#include "engine/system/system_builder.h"

// Where a beam's sections lie, and which nodes carry them.

namespace pivotry::items {

ParameterTable beamShapeParameters();
ParameterTable beamNodeParameters();

/// One for each of the beam's points, and one for each marker between those, so that a load or a
/// joint acts exactly where it lies. It adds the nodes that the beam is not given.
/// Throws InputError.
std::vector<Strand::Knot> makeKnots(const ResolvedItem& beam, SystemBuilder& builder);

}  // namespace pivotry::items
