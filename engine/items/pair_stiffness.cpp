#include "engine/items/pair_stiffness.h"

#include "engine/sparse/lanes.h"

// A marker with the lever r moves by δp - skew(r) θ.

namespace pivotry::items {
namespace {

// Calls add(corner, part) for all but the first corner of [I, -skew(a)]ᵀ K [I, -skew(b)].
template <class Add>
void addLevered(const Vec3& a, const Mat3& stiffness, const Vec3& b, const Add& add) {
  const Mat3 right = -stiffness * skew(b);
  add(topRight, right);
  add(bottomLeft, skew(a) * stiffness);
  add(bottomRight, skew(a) * right);
}

}  // namespace

[[gnu::flatten]] void PairStiffness::addLeveredStretch(const Mat3& stiffness) {
  addLevered(lever0_W_, stiffness, lever0_W_, [this](Corner corner, const Mat3& part) {
    matrix_.addToDiagonal(nodes_.first, corner, part);
  });
  addLevered(lever1_W_, stiffness, lever1_W_, [this](Corner corner, const Mat3& part) {
    matrix_.addToDiagonal(nodes_.second, corner, part);
  });
  addLevered(lever0_W_, -stiffness, lever1_W_, [this](Corner corner, const Mat3& part) {
    matrix_.addToLink(nodes_.link, corner, part);
  });
}

void PairStiffness::addTurn(const Mat3& stiffness) {
  addOwnTurns(stiffness, stiffness);
  matrix_.addToLink(nodes_.link, bottomRight, -stiffness);
}

[[gnu::flatten]] void PairStiffness::addAlong(const Gradients& onFirst, const Gradients& onSecond,
                                              const Mat3& stiffness) {
  const Gradients first = onFirst * stiffness;
  const Gradients second = onSecond * stiffness;
  matrix_.addToDiagonal(nodes_.first, timesTransposed(first, onFirst));
  matrix_.addToDiagonal(nodes_.second, timesTransposed(second, onSecond));
  matrix_.addToLink(nodes_.link, timesTransposed(first, onSecond));
}

[[gnu::flatten]] void PairStiffness::addAlong(const CoordinateMotion& x, double stiffness) {
  const Vec6 first = stiffness * x.onFirst;
  const Vec6 second = stiffness * x.onSecond;
  matrix_.addToDiagonal(nodes_.first, timesTransposed(first, x.onFirst));
  matrix_.addToDiagonal(nodes_.second, timesTransposed(second, x.onSecond));
  matrix_.addToLink(nodes_.link, timesTransposed(first, x.onSecond));
}

void PairStiffness::addOwnTurns(const Mat3& ofFirst, const Mat3& ofSecond) {
  matrix_.addToDiagonal(nodes_.first, bottomRight, ofFirst);
  matrix_.addToDiagonal(nodes_.second, bottomRight, ofSecond);
}

void PairStiffness::addDotProduct(const Vec3& a_W, const Vec3& b_W) {
  const Mat3 own = turningHessian(a_W, b_W);
  addOwnTurns(own, own);
  matrix_.addToLink(nodes_.link, bottomRight, -skew(a_W) * skew(b_W));
}

// With r0 and r1 the levers and c from the first centre to the second, a · d = a · c + a · r1 - a ·
// r0. The last term is constant.
void PairStiffness::addProjection(const Vec3& a_W, const Vec3& d_W) {
  addDotProduct(a_W, lever1_W_);
  matrix_.addToDiagonal(nodes_.first, bottomRight,
                        turningHessian(d_W + lever0_W_ - lever1_W_, a_W));
  matrix_.addToDiagonal(nodes_.first, bottomLeft, -skew(a_W));
  matrix_.addToDiagonal(nodes_.first, topRight, skew(a_W));
  matrix_.addToLink(nodes_.link, bottomLeft, skew(a_W));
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

}  // namespace pivotry::items
