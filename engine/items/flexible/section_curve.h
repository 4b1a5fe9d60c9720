#pragma once

#include <span>
#include <vector>

#include "engine/system/strand.h"

// Smooth curves of sections, whose x axes run along them.

namespace pivotry::items {

/// The section at this share of the way from A to B. Its centre lies on the cubic that leaves each
/// along its x axis, and it twists evenly.
Pose poseBetween(const Pose& X_WA, const Pose& X_WB, double share);
SectionMotion motionBetween(const SectionMotion& A, const SectionMotion& B, double share);

/// The ends of equal parts of an arc, which leaves the origin along x and turns about z.
std::vector<Pose> sectionsOnArc(double length, double angle, int partCount);

/// One at each point, along the circle through it and its neighbours. They do not twist, and the
/// first has the axes that the least turn makes of the points' own.
/// Throws InputError, which names no item, if the points give no curve.
std::vector<Pose> sectionsThrough(std::span<const Vec3> points);

}  // namespace pivotry::items
