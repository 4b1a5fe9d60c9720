#include "engine/items/general_tangent.h"

#include "engine/sparse/block_matrix.h"

namespace pivotry::items {

void GeneralTangent::add(int node, const Mat6& tangent) const {
  matrix_.addToDiagonal(node, (tangent + tangent.transpose()) / 2);
  if (request_.skewPart != nullptr) {
    addSkewPart({node, node, (tangent - tangent.transpose()) / 2}, tangent.cwiseAbs().maxCoeff());
  }
}

void GeneralTangent::add(int first, int second, int link, const Mat12& tangent) const {
  const Mat6 upper = tangent.topRightCorner<6, 6>();
  const Mat6 lower = tangent.bottomLeftCorner<6, 6>();
  if (first == second) {
    add(first, tangent.topLeftCorner<6, 6>() + upper + lower + tangent.bottomRightCorner<6, 6>());
    return;
  }
  add(first, tangent.topLeftCorner<6, 6>());
  add(second, tangent.bottomRightCorner<6, 6>());
  matrix_.addToLink(link, (upper + lower.transpose()) / 2);
  if (request_.skewPart != nullptr && first != groundNode && second != groundNode) {
    addSkewPart({first, second, (upper - lower.transpose()) / 2}, upper.cwiseAbs().maxCoeff());
  }
}

void GeneralTangent::addForce(double force, const Coordinate& q,
                              const Kinematics& kinematics) const {
  // A node with a counted angle can turn about nothing else, and a force at a centre has no lever.
  if (q.angle != noAngle || (!q.rotation && q.origin.lever_N.isZero(0))) {
    return;
  }
  Mat6 tangent = Mat6::Zero();
  tangent.bottomRightCorner<3, 3>() =
      force * stiffnessOfTorque(q.gradient(kinematics).tail<3>(), q.slopeOfTorque(kinematics));
  add(q.origin.node, tangent);
}

// Any skew block sends statics the slower way, so one that is only round-off is left out.
void GeneralTangent::addSkewPart(const SkewBlock& skewPart, double largestEntry) const {
  constexpr double roundOff = 1e-13;
  if (skewPart.rowNode != groundNode && !skewPart.block.isZero(roundOff * largestEntry)) {
    request_.skewPart->push_back(skewPart);
  }
}

}  // namespace pivotry::items
