#include "engine/items/pair_stiffness.h"

#include "engine/sparse/block_matrix.h"

// A vector s fixed to a node that turns by θ becomes s + θ × s + ½ θ × (θ × s).
// A marker with the lever r moves by δp - skew(r) θ.

namespace pivotry::items {
namespace {

// The Hessian of f · s in θ.
Mat3 turningHessian(const Vec3& f, const Vec3& s) {
  return 0.5 * (f * s.transpose() + s * f.transpose()) - f.dot(s) * Mat3::Identity();
}

// Adds [I, -skew(a)]ᵀ K [I, -skew(b)].
void addLevered(Mat6& block, const Vec3& a, const Mat3& stiffness, const Vec3& b) {
  block.topLeftCorner<3, 3>() += stiffness;
  if (!a.isZero(0) || !b.isZero(0)) {
    const Mat3 right = -stiffness * skew(b);
    block.topRightCorner<3, 3>() += right;
    block.bottomLeftCorner<3, 3>() += skew(a) * stiffness;
    block.bottomRightCorner<3, 3>() += skew(a) * right;
  }
}

}  // namespace

void PairStiffness::addStretch(const Mat3& stiffness) {
  addLevered(block00_, lever0_W_, stiffness, lever0_W_);
  addLevered(block01_, lever0_W_, -stiffness, lever1_W_);
  addLevered(block11_, lever1_W_, stiffness, lever1_W_);
}

void PairStiffness::addPull(const Vec3& f_W) {
  block00_.bottomRightCorner<3, 3>() -= turningHessian(f_W, lever0_W_);
  block11_.bottomRightCorner<3, 3>() += turningHessian(f_W, lever1_W_);
}

void PairStiffness::addDotProduct(const Vec3& a_W, const Vec3& b_W) {
  const Mat3 own = turningHessian(a_W, b_W);
  block00_.bottomRightCorner<3, 3>() += own;
  block11_.bottomRightCorner<3, 3>() += own;
  block01_.bottomRightCorner<3, 3>() -= skew(a_W) * skew(b_W);
}

// With r0 and r1 the levers and c from the first centre to the second, a · d = a · c + a · r1 - a ·
// r0. The last term is constant.
void PairStiffness::addProjection(const Vec3& a_W, const Vec3& d_W) {
  addDotProduct(a_W, lever1_W_);
  block00_.bottomRightCorner<3, 3>() += turningHessian(d_W + lever0_W_ - lever1_W_, a_W);
  block00_.bottomLeftCorner<3, 3>() -= skew(a_W);
  block00_.topRightCorner<3, 3>() += skew(a_W);
  block01_.bottomLeftCorner<3, 3>() += skew(a_W);
}

void PairStiffness::addTo(BlockMatrix& matrix, int node0, int node1, int link) const {
  matrix.addToDiagonal(node0, block00_);
  matrix.addToDiagonal(node1, block11_);
  matrix.addToLink(link, block01_);
}

}  // namespace pivotry::items
