#pragma once

// Frames are named in variables: p_WB is the position of B in W, R_WB turns B's axes into W's,
// X_WB is both, and v_W is a vector in W's axes. W is the world and N a node.

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace pivotry {

using Vec3 = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3d;
using Quat = Eigen::Quaterniond;

/// Three components of translation, then three of rotation.
using Vec6 = Eigen::Matrix<double, 6, 1>;
using Mat6 = Eigen::Matrix<double, 6, 6>;

struct Pose {
  Vec3 position = Vec3::Zero();
  Mat3 rotation = Mat3::Identity();

  Vec3 operator*(const Vec3& point) const { return position + rotation * point; }
  Pose operator*(const Pose& inner) const {
    return {*this * inner.position, rotation * inner.rotation};
  }
  Pose inverse() const { return {-(rotation.transpose() * position), rotation.transpose()}; }
};

inline Vec6 stack(const Vec3& translation, const Vec3& rotation) {
  Vec6 both;
  both.head<3>() = translation;
  both.tail<3>() = rotation;
  return both;
}

/// skew(a) * b = a × b
inline Mat3 skew(const Vec3& a) {
  Mat3 matrix;
  matrix << 0, -a.z(), a.y(), a.z(), 0, -a.x(), -a.y(), a.x(), 0;
  return matrix;
}

/// The exponential map: the rotation by |turn| about `turn`.
inline Quat rotationFromVector(const Vec3& turn) {
  const double square = turn.squaredNorm();
  double cosine = 0;
  double scale = 0;
  if (square < 1e-4) {  // The series is exact to round-off here, and much faster.
    cosine = 1 - square * (1.0 / 8 - square * (1.0 / 384));
    scale = 0.5 - square * (1.0 / 48 - square * (1.0 / 3840));
  } else {
    const double angle = std::sqrt(square);
    cosine = std::cos(angle / 2);
    scale = std::sin(angle / 2) / angle;
  }
  return {cosine, scale * turn.x(), scale * turn.y(), scale * turn.z()};
}

/// The logarithm: the inverse of rotationFromVector, within half a turn.
Vec3 vectorFromRotation(const Quat& rotation);

/// The rate of θ in R = R₀ exp(θ), for an angular velocity in the axes of R.
Vec3 rateOfRotationVector(const Vec3& turn, const Vec3& w);

/// The Hessian of f · s in the small rotation θ of s, which becomes s + θ × s + ½ θ × (θ × s).
inline Mat3 turningHessian(const Vec3& f, const Vec3& s) {
  return 0.5 * (f * s.transpose() + s * f.transpose()) - f.dot(s) * Mat3::Identity();
}

/// R = Rx(angles.x) Ry(angles.y) Rz(angles.z)
Mat3 rotationFromAngles(const Vec3& angles);

/// The inverse of rotationFromAngles, exact also where the middle angle is a right angle.
Vec3 anglesFromRotation(const Mat3& rotation);

/// The smallest rotation that takes the z axis to `axis`.
Mat3 rotationWithZAlong(const Vec3& axis);

}  // namespace pivotry
