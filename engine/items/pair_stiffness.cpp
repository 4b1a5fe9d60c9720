#include "engine/items/pair_stiffness.h"

#include "engine/sparse/block_matrix.h"

// A marker with the lever r moves by δp - skew(r) θ.

namespace pivotry::items {
namespace {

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

void PairStiffness::addTurn(const Mat3& stiffness) {
  addOwnTurns(stiffness, stiffness);
  block01_.bottomRightCorner<3, 3>() -= stiffness;
}

void PairStiffness::addAlong(const Gradients& onFirst, const Gradients& onSecond,
                             const Mat3& stiffness) {
  const Gradients first = onFirst * stiffness;
  block00_ += first.lazyProduct(onFirst.transpose());
  block01_ += first.lazyProduct(onSecond.transpose());
  block11_ += (onSecond * stiffness).eval().lazyProduct(onSecond.transpose());
}

void PairStiffness::addAlong(const CoordinateMotion& x, double stiffness) {
  block00_ += stiffness * x.onFirst * x.onFirst.transpose();
  block01_ += stiffness * x.onFirst * x.onSecond.transpose();
  block11_ += stiffness * x.onSecond * x.onSecond.transpose();
}

void PairStiffness::addOwnTurns(const Mat3& ofFirst, const Mat3& ofSecond) {
  block00_.bottomRightCorner<3, 3>() += ofFirst;
  block11_.bottomRightCorner<3, 3>() += ofSecond;
}

void PairStiffness::addPull(const Vec3& f_W) {
  addOwnTurns(-turningHessian(f_W, lever0_W_), turningHessian(f_W, lever1_W_));
}

void PairStiffness::addDotProduct(const Vec3& a_W, const Vec3& b_W) {
  const Mat3 own = turningHessian(a_W, b_W);
  addOwnTurns(own, own);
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

// θ'' = (X Y'' - Y X'') / r² - 2 sym(θ' (ln r)'ᵀ)
void PairStiffness::addAngle(double weight, const PolarAngle& angle) {
  const double scale = weight / angle.squaredRadius();
  addDotProduct(scale * angle.x.value() * angle.y.u, angle.y.v);
  addDotProduct(-scale * angle.y.value() * angle.x.u, angle.x.v);
  const Mat3 outer = weight * angle.gradient() * angle.radialGradient().transpose();
  addTurn(-outer - outer.transpose());
}

void PairStiffness::addFreedom(double weight, const Freedom& freedom, const FrameMotion& a,
                               const FrameMotion& b) {
  if (freedom.isTurn) {
    addAngle(weight, freedom.angle(a.R_WM, b.R_WM));
  } else {
    addProjection(weight * a.R_WM.col(freedom.axis), b.p_WM - a.p_WM);
  }
}

void PairStiffness::addTo(BlockMatrix& matrix, int node0, int node1, int link) const {
  matrix.addToDiagonal(node0, block00_);
  matrix.addToDiagonal(node1, block11_);
  matrix.addToLink(link, block01_);
}

}  // namespace pivotry::items
