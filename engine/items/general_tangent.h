#pragma once

#include "engine/system/batch.h"
#include "engine/system/coordinate.h"

namespace pivotry::items {

/// In the translation and the rotation of a first node, and then those of a second.
using Vec12 = Eigen::Matrix<double, 12, 1>;
using Mat12 = Eigen::Matrix<double, 12, 12>;

/// The stiffness, on a node's rotation vector θ, of a torque m that the node feels and that changes
/// by `slope` · θ. On θ it acts as m - ½ θ × m.
inline Mat3 stiffnessOfTorque(const Vec3& torque_W, const Mat3& slope) {
  return -slope - skew(torque_W) / 2;
}

/// Takes tangents that need not be symmetric, with the request's weights already in them.
class GeneralTangent {
 public:
  GeneralTangent(const TangentRequest& request, BlockMatrix& matrix)
      : request_(request), matrix_(matrix) {}

  void add(int node, const Mat6& tangent) const;
  void add(int first, int second, int link, const Mat12& tangent) const;

  /// Of a constant force on a coordinate.
  void addForce(double force, const Coordinate& q, const Kinematics& kinematics) const;

 private:
  void addSkewPart(const SkewBlock& skewPart, double largestEntry) const;

  const TangentRequest& request_;
  BlockMatrix& matrix_;
};

}  // namespace pivotry::items
