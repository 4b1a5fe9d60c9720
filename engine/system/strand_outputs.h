#pragma once

#include <memory>
#include <vector>

#include "engine/system/output.h"

namespace pivotry {

class Strand;

/// Of its point (s, y, z), and of the section that this lies in.
std::vector<Output> motionOutputsOf(const std::shared_ptr<const Strand>& strand, const Vec3& point);

/// What the section at this station carries.
std::vector<Output> sectionOutputsOf(const std::shared_ptr<const Strand>& strand, double station);

/// The largest of those along it, and its strain energy. `effort` is its place in Readout::efforts.
std::vector<Output> overallOutputsOf(const std::shared_ptr<const Strand>& strand, int effort);

}  // namespace pivotry
