#pragma once

#include "engine/system/kinematics.h"

namespace pivotry {
class BlockMatrix;
}

namespace pivotry::items {

/// The Hessian of a scalar that depends on two markers, in the translations and the small
/// rotations of their nodes. Joints and springs build their stiffness from these terms, in which
/// d is the vector from the first marker to the second.
class PairStiffness {
 public:
  PairStiffness(const PointMotion& first, const PointMotion& second)
      : lever0_W_(first.lever_W), lever1_W_(second.lever_W) {}

  /// Adds (∂d)ᵀ K (∂d), for a symmetric K.
  void addStretch(const Mat3& stiffness);

  /// Adds the Hessian of f · d, for a constant f.
  void addPull(const Vec3& f_W);

  /// Adds the Hessian of a · b, for a fixed to the first node and b to the second.
  void addDotProduct(const Vec3& a_W, const Vec3& b_W);

  /// Adds the Hessian of a · d, for a fixed to the first node.
  void addProjection(const Vec3& a_W, const Vec3& d_W);

  void addTo(BlockMatrix& matrix, int node0, int node1, int link) const;

 private:
  Vec3 lever0_W_;
  Vec3 lever1_W_;
  Mat6 block00_ = Mat6::Zero();
  Mat6 block01_ = Mat6::Zero();
  Mat6 block11_ = Mat6::Zero();
};

}  // namespace pivotry::items
