#pragma once

#include <array>

#include "engine/core/pack.h"

namespace pivotry::items {

/// The turn φ from axes A to axes B, and the axes M half-way between them. With the small rotations
/// α of A and β of B, and all in the same axes,
///
///   M turns by  (α + β)/2 - τ φ × (β - α),  and as M sees it, φ changes by  P (β - α),
///
/// where P = s I - g φ φᵀ. A 1 or a 2 in a name counts derivatives in θ² = φ · φ.
class HalfWay {
 public:
  /// The quaternions must have such signs that their dot product is not negative.
  HalfWay(const QuatPack& q_WA, const QuatPack& q_WB) {
    const QuatPack q_AB = q_WA.conjugate() * q_WB;
    const Pack sineSquared = q_AB.vec().dot(q_AB.vec());
    const Pack cosine = q_AB.w();
    const auto sum = (q_WA.coeffs() + q_WB.coeffs()).eval();
    R_WM = QuatPack(sum * (1 / sqrt(sum.dot(sum)))).toRotationMatrix();
    expand(sineSquared);
    for (int lane = 0; lane < Pack::width; ++lane) {
      if (sineSquared[lane] > largestSmallSineSquared) {
        evaluate(lane, std::sqrt(sineSquared[lane]), cosine[lane]);
      }
    }
    turn_M = 2 * s_ * q_AB.vec();
    tau = 1 / (4 * s_ * (1 + cosine));
    tau1 = -4 * tau * tau * (s1_ * (1 + cosine) - 1.0 / 8);
  }

  // These take φ in the axes of their vectors.

  Vec3Pack timesP(const Vec3Pack& turn, const Vec3Pack& v) const {
    return s_ * v - g_ * turn.dot(v) * turn;
  }

  /// P times a matrix.
  Mat3Pack timesP(const Vec3Pack& turn, const Mat3Pack& matrix) const {
    return s_ * matrix - (g_ * turn) * (turn.transpose() * matrix).eval();
  }

  /// D = ∂(P v)/∂φ, and its products with a vector.
  Mat3Pack matrixD(const Vec3Pack& turn, const Vec3Pack& v) const {
    Mat3Pack slope = rise(turn, v) * turn.transpose() - (g_ * turn).eval() * v.transpose();
    slope.diagonal().array() -= g_ * turn.dot(v);
    return slope;
  }
  Vec3Pack timesD(const Vec3Pack& turn, const Vec3Pack& v, const Vec3Pack& x) const {
    return turn.dot(x) * rise(turn, v) - g_ * (v.dot(x) * turn + turn.dot(v) * x);
  }
  Vec3Pack timesDTransposed(const Vec3Pack& turn, const Vec3Pack& v, const Vec3Pack& x) const {
    return rise(turn, v).dot(x) * turn - g_ * (turn.dot(x) * v + turn.dot(v) * x);
  }

  /// A matrix whose symmetric part is ∂²(u · P v)/∂φ².
  Mat3Pack hessian(const Vec3Pack& turn, const Vec3Pack& u, const Vec3Pack& v) const {
    const Pack s2 = 2 * g1_ + turn.dot(turn) * g2_;
    const Pack both = turn.dot(u) * turn.dot(v);
    const Vec3Pack along =
        4 * ((s2 * u.dot(v) - g2_ * both) * turn - g1_ * (turn.dot(v) * u + turn.dot(u) * v));
    Mat3Pack matrix = along * turn.transpose() - (2 * g_ * u).eval() * v.transpose();
    matrix.diagonal().array() += 2 * (s1_ * u.dot(v) - g1_ * both);
    return matrix;
  }

  Mat3Pack R_WM;
  Vec3Pack turn_M;
  Pack tau = 0;
  Pack tau1 = 0;

 private:
  // Of half the angle. Up to here the series are exact to round-off.
  static constexpr double largestSmallSineSquared = 0.1;

  // Of s in sin²(θ/2), which is that of asin(u) / u.
  static constexpr std::array<double, 15> seriesInSine() {
    std::array<double, 15> terms = {1};
    for (int k = 1; k < std::ssize(terms); ++k) {
      terms.at(k) = terms.at(k - 1) * (2 * k - 1) * (2 * k - 1) / (2 * k * (2 * k + 1));
    }
    return terms;
  }

  // Of s in θ², as the reciprocal of that of sin(θ/2) / (θ/2).
  static constexpr std::array<double, 9> seriesInAngle() {
    std::array<double, 9> terms = {1};
    for (int k = 1; k < std::ssize(terms); ++k) {
      double ofSine = 1;
      for (int j = 1; j <= k; ++j) {
        ofSine /= -8 * j * (2 * j + 1);
        terms.at(k) -= ofSine * terms.at(k - j);
      }
    }
    return terms;
  }

  Vec3Pack rise(const Vec3Pack& turn, const Vec3Pack& v) const {
    return 2 * (s1_ * v - g1_ * turn.dot(v) * turn);
  }

  // By Horner's scheme, which gives the derivatives too.
  void expand(const Pack& sineSquared) {
    static constexpr auto inSine = seriesInSine();
    static constexpr auto inAngle = seriesInAngle();
    for (std::size_t power = inSine.size(); power-- > 0;) {
      s_ = s_ * sineSquared + inSine[power];
    }
    const Pack x = 4 * s_ * s_ * sineSquared;
    for (std::size_t power = inAngle.size() - 1; power > 0; --power) {
      g2_ = g2_ * x + 2 * g1_;
      g1_ = g1_ * x + g_;
      g_ = g_ * x + inAngle[power];
    }
    s1_ = g_ + x * g1_;
  }

  void evaluate(int lane, double sine, double cosine) {
    const double half = std::atan2(sine, cosine);
    const double x = 4 * half * half;
    const double s = half / sine;
    const double s1 = s * (1 - s * cosine) / (2 * x);
    const double s2 = (s / 8 - s1 * (1 + 2 * s * cosine)) / (2 * x);
    s_.set(lane, s);
    s1_.set(lane, s1);
    g_.set(lane, (s - 1) / x);
    g1_.set(lane, (s1 - g_[lane]) / x);
    g2_.set(lane, (s2 - 2 * g1_[lane]) / x);
  }

  Pack s_ = 0;
  Pack s1_ = 0;
  Pack g_ = 0;
  Pack g1_ = 0;
  Pack g2_ = 0;
};

}  // namespace pivotry::items
