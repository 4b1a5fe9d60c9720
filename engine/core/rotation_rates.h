#pragma once

#include "engine/core/geometry.h"

// The matrices that turn an angular velocity into the rates of a rotation's three numbers. The
// angular velocity is in the axes that the rotation is measured from.

namespace pivotry {

/// For the angles of R = Rx Ry Rz. It is huge, but finite, where the middle one is a right angle.
Mat3 ratesOfAngles(const Mat3& rotation);

/// For the rotation vector `turn`, of less than a whole turn.
Mat3 ratesOfRotationVector(const Vec3& turn);

/// The derivative of ratesOfRotationVector(turn) * w in `turn`.
Mat3 slopeOfRotationVectorRates(const Vec3& turn, const Vec3& w);

}  // namespace pivotry
