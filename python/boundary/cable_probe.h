#pragma once

#include "python/boundary/probes.h"

namespace pivotry::python {

/// One of the outputs that a planar cable element has in Exudyn's form, at its point (s, y):
/// Rotation, Director1, StrainLocal, CurvatureLocal, ForceLocal, TorqueLocal or KineticEnergy.
Probe cableProbe(ItemId cable, const Vec3& point, const std::string& variable);

}  // namespace pivotry::python
