#include "engine/core/geometry.h"

namespace pivotry {

Vec3 vectorFromRotation(const Quat& rotation) {
  const Eigen::AngleAxisd turn(rotation);
  return turn.angle() * turn.axis();
}

Vec3 rateOfRotationVector(const Vec3& turn, const Vec3& w) {
  const double square = turn.squaredNorm();
  double factor = 1.0 / 12 + square * (1.0 / 720 + square / 30240);
  if (square > 1e-3) {
    const double half = std::sqrt(square) / 2;
    factor = (1 - half / std::tan(half)) / square;
  }
  return w + 0.5 * turn.cross(w) + factor * turn.cross(turn.cross(w));
}

Mat3 rotationFromAngles(const Vec3& angles) {
  const Quat rotation = Eigen::AngleAxisd(angles.x(), Vec3::UnitX()) *
                        Eigen::AngleAxisd(angles.y(), Vec3::UnitY()) *
                        Eigen::AngleAxisd(angles.z(), Vec3::UnitZ());
  return rotation.toRotationMatrix();
}

Vec3 anglesFromRotation(const Mat3& rotation) {
  const double cosineY = std::hypot(rotation(1, 2), rotation(2, 2));
  const double x = cosineY > 1e-14 ? std::atan2(-rotation(1, 2), rotation(2, 2)) : 0.0;
  // Taking z from what x leaves makes up for any error in x.
  const Mat3 rest = Eigen::AngleAxisd(-x, Vec3::UnitX()).toRotationMatrix() * rotation;
  const Vec3 angles(x, std::atan2(rotation(0, 2), cosineY), std::atan2(rest(1, 0), rest(1, 1)));
  return angles + Vec3::Zero();  // No negative zeros.
}

Mat3 rotationWithZAlong(const Vec3& axis) {
  const Vec3 z = axis.normalized();
  const Vec3 normal = Vec3::UnitZ().cross(z);
  const double angle = std::atan2(normal.norm(), z.z());
  const Vec3 about = normal.norm() > 1e-14 ? normal.normalized() : Vec3::UnitX();
  return Eigen::AngleAxisd(angle, about).toRotationMatrix();
}

}  // namespace pivotry
