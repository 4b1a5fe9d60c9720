#include "engine/system/rotation_measure.h"

#include "engine/core/diagnostic.h"
#include "engine/core/rotation_rates.h"

namespace pivotry {
namespace {

// 87°, so that no plausible step jumps over the singular pose.
constexpr double leastCosineOfBeta = 0.05;

// The gradient of one number, and its derivative in the small rotation.
struct Slopes {
  Vec3 gradient;
  Mat3 ofGradient;
};

// The rows of the matrix that turns ω into the rates of α, β and γ depend on α and β alone.
Slopes slopesOfAngle(const Mat3& R_WN, int component) {
  const double cosine = std::hypot(R_WN(1, 2), R_WN(2, 2));
  const double tangent = R_WN(0, 2) / cosine;
  const Vec3 ofBeta = Vec3(0, R_WN(2, 2), -R_WN(1, 2)) / cosine;
  const Vec3 normal = Vec3::UnitX().cross(ofBeta);
  const Vec3 ofAlpha = Vec3::UnitX() - tangent * normal;
  if (component == 0) {
    return {ofAlpha, tangent * ofBeta * ofAlpha.transpose() -
                         normal * ofBeta.transpose() / (cosine * cosine)};
  }
  if (component == 1) {
    return {ofBeta, normal * ofAlpha.transpose()};
  }
  return {normal / cosine,
          (tangent * normal * ofBeta.transpose() - ofBeta * ofAlpha.transpose()) / cosine};
}

// q̇ = ω q / 2
Slopes slopesOfQuaternion(const Quat& q, int component) {
  const Vec3 ofScalar = -q.vec() / 2;
  const Mat3 ofVector = (q.w() * Mat3::Identity() - skew(q.vec())) / 2;
  if (component == 0) {
    return {ofScalar, -ofVector / 2};
  }
  const Vec3 unit = Vec3::Unit(component - 1);
  return {ofVector.row(component - 1), (unit * ofScalar.transpose() - skew(unit) * ofVector) / 2};
}

// It goes on beyond half a turn, since the quaternion's sign is continuous.
Vec3 rotationVectorOf(const RotationMeasure& measure, const Quat& q) {
  const double sign = measure.startsInverted ? -1 : 1;
  return 2 * std::atan2(q.vec().norm(), sign * q.w()) * sign * q.vec().normalized();
}

// The transpose of the matrix of rates is that of the opposite turn.
Slopes slopesOfRotationVector(const Vec3& turn, int component) {
  const Mat3 rates = ratesOfRotationVector(turn);
  return {rates.row(component), -slopeOfRotationVectorRates(-turn, Vec3::Unit(component)) * rates};
}

void refuseSingularPose(const RotationMeasure& measure, const Mat3& R_WN) {
  if (measure.isSingularAt(R_WN)) {
    throw SolverError(measure.item,
                      "its node has turned by nearly a right angle about y, where its angles have "
                      "no meaning. Use a joint, or let the large rotation be about x or z.");
  }
}

Slopes slopesOf(const RotationMeasure& measure, const NodeMotion& node) {
  if (measure.direction == RotationMeasure::Direction::WorldAxis) {
    return {Vec3::Unit(measure.component), Mat3::Zero()};
  }
  if (measure.direction == RotationMeasure::Direction::OwnAxis) {
    const Vec3 axis_W = node.R_WN.col(measure.component);
    return {axis_W, -skew(axis_W)};
  }
  if (measure.kind == RotationMeasure::Kind::Angle) {
    refuseSingularPose(measure, node.R_WN);
    return slopesOfAngle(node.R_WN, measure.component);
  }
  return measure.kind == RotationMeasure::Kind::Quaternion
             ? slopesOfQuaternion(node.q_WN, measure.component)
             : slopesOfRotationVector(rotationVectorOf(measure, node.q_WN), measure.component);
}

}  // namespace

double RotationMeasure::value(const Kinematics& kinematics) const {
  const NodeMotion& motion = kinematics.nodes[node];
  if (kind == Kind::Quaternion) {
    return sign * (component == 0 ? motion.q_WN.w() : motion.q_WN.vec()[component - 1]);
  }
  if (kind == Kind::RotationVector) {
    return sign * rotationVectorOf(*this, motion.q_WN)[component];
  }
  refuseSingularPose(*this, motion.R_WN);
  return sign *
         (angle != noAngle ? kinematics.angles[angle] : anglesFromRotation(motion.R_WN)[component]);
}

Vec3 RotationMeasure::axisInWorld(const Kinematics& kinematics) const {
  return sign * slopesOf(*this, kinematics.nodes[node]).gradient;
}

Mat3 RotationMeasure::slopeOfAxis(const Kinematics& kinematics) const {
  return sign * slopesOf(*this, kinematics.nodes[node]).ofGradient;
}

bool RotationMeasure::isSingularAt(const Mat3& R_WN) const {
  return kind == Kind::Angle && direction == Direction::Gradient &&
         std::hypot(R_WN(1, 2), R_WN(2, 2)) < leastCosineOfBeta;
}

}  // namespace pivotry
