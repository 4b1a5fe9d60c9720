#pragma once

#include "engine/sparse/block_matrix.h"
#include "engine/system/joint.h"

namespace pivotry::items {

/// Column i is the gradient of the i-th of three scalars, in one node's translation and rotation.
using Gradients = Eigen::Matrix<double, 6, 3>;

/// Two nodes, and the matrix link from the first to the second.
struct LinkedNodes {
  int first = 0;
  int second = 0;
  int link = 0;
};

/// Adds to a matrix the Hessian of a scalar that depends on two markers, in the translations and
/// the small rotations of their nodes. Joints and springs build their stiffness from these terms,
/// in which d is the vector from the first marker to the second.
class PairStiffness {
 public:
  PairStiffness(BlockMatrix& matrix, const LinkedNodes& nodes, const PointMotion& first,
                const PointMotion& second)
      : matrix_(matrix),
        nodes_(nodes),
        canTurn_(matrix.sizeOf(nodes.first) == 6 || matrix.sizeOf(nodes.second) == 6),
        lever0_W_(first.lever_W),
        lever1_W_(second.lever_W) {}

  /// Adds (∂d)ᵀ K (∂d), for a symmetric K.
  void addStretch(const Mat3& stiffness) {
    matrix_.addToDiagonal(nodes_.first, topLeft, stiffness);
    matrix_.addToDiagonal(nodes_.second, topLeft, stiffness);
    matrix_.addToLink(nodes_.link, topLeft, -stiffness);
    if (canTurn_) {
      addLeveredStretch(stiffness);
    }
  }

  /// Adds (∂θ)ᵀ K (∂θ), for a symmetric K and the turn θ of the second node against the first.
  void addTurn(const Mat3& stiffness);

  /// Adds (∂x)ᵀ K (∂x), for a symmetric K and any three scalars x.
  void addAlong(const Gradients& onFirst, const Gradients& onSecond, const Mat3& stiffness);

  /// The same for one scalar.
  void addAlong(const CoordinateMotion& x, double stiffness);

  /// Adds the Hessian of f · d, for a constant f.
  void addPull(const Vec3& f_W) {
    if (canTurn_) {
      addOwnTurns(-turningHessian(f_W, lever0_W_), turningHessian(f_W, lever1_W_));
    }
  }

  /// Adds the Hessian of a · b, for a fixed to the first node and b to the second.
  void addDotProduct(const Vec3& a_W, const Vec3& b_W);

  /// Adds the Hessian of a · d, for a fixed to the first node.
  void addProjection(const Vec3& a_W, const Vec3& d_W);

  /// Adds `weight` times the Hessian of an angle, or of a joint's coordinate.
  void addAngle(double weight, const PolarAngle& angle);
  void addFreedom(double weight, const Freedom& freedom, const FrameMotion& a,
                  const FrameMotion& b);

 private:
  void addLeveredStretch(const Mat3& stiffness);

  /// Adds a Hessian in the rotation of each node alone.
  void addOwnTurns(const Mat3& ofFirst, const Mat3& ofSecond);

  BlockMatrix& matrix_;
  LinkedNodes nodes_;
  bool canTurn_;  // Either node.
  Vec3 lever0_W_;
  Vec3 lever1_W_;
};

}  // namespace pivotry::items
