#pragma once

#include <array>
#include <cmath>

#include "engine/core/geometry.h"

namespace pivotry::items {

/// The turn φ from axes A to axes B, and the axes M half-way between them. With the small rotations
/// α of A and β of B, and all in the same axes,
///
///   M turns by  (α + β)/2 - τ φ × (β - α),  and as M sees it, φ changes by  P (β - α),
///
/// where P = s I - g φ φᵀ. A prime is a derivative in θ² = φ · φ.
class HalfWay {
 public:
  HalfWay(const Quat& q_WA, Quat q_WB) {
    if (q_WA.dot(q_WB) < 0) {
      q_WB.coeffs() = -q_WB.coeffs();
    }
    const Quat q_AB = q_WA.conjugate() * q_WB;
    R_WM = Quat(q_WA.coeffs() + q_WB.coeffs()).normalized().toRotationMatrix();
    const double sineSquared = q_AB.vec().squaredNorm();
    const double cosine = q_AB.w();
    if (sineSquared < largestSmallSineSquared) {
      expand(sineSquared);
    } else {
      evaluate(std::sqrt(sineSquared), cosine);
    }
    turn_M = 2 * s_ * q_AB.vec();
    tau = 1 / (4 * s_ * (1 + cosine));
    tau1 = -4 * tau * tau * (s1_ * (1 + cosine) - 1.0 / 8);
  }

  // These take φ in the axes of their vectors.

  Vec3 timesP(const Vec3& turn, const Vec3& v) const { return s_ * v - g_ * turn.dot(v) * turn; }
  Mat3 P(const Vec3& turn) const { return s_ * Mat3::Identity() - g_ * turn * turn.transpose(); }

  /// D = ∂(P v)/∂φ, and its products with a vector.
  Mat3 D(const Vec3& turn, const Vec3& v) const {
    return rise(turn, v) * turn.transpose() - g_ * turn * v.transpose() -
           g_ * turn.dot(v) * Mat3::Identity();
  }
  Vec3 timesD(const Vec3& turn, const Vec3& v, const Vec3& x) const {
    return turn.dot(x) * rise(turn, v) - g_ * (v.dot(x) * turn + turn.dot(v) * x);
  }
  Vec3 timesDTransposed(const Vec3& turn, const Vec3& v, const Vec3& x) const {
    return rise(turn, v).dot(x) * turn - g_ * (turn.dot(x) * v + turn.dot(v) * x);
  }

  /// ∂²(u · P v)/∂φ², or any matrix that has it as its symmetric part.
  Mat3 hessian(const Vec3& turn, const Vec3& u, const Vec3& v) const {
    const double s2 = 2 * g1_ + turn.squaredNorm() * g2_;
    const double both = turn.dot(u) * turn.dot(v);
    const Vec3 along =
        (s2 * u.dot(v) - g2_ * both) * turn - g1_ * (turn.dot(v) * u + turn.dot(u) * v);
    return 2 * (s1_ * u.dot(v) - g1_ * both) * Mat3::Identity() + 4 * along * turn.transpose() -
           2 * g_ * u * v.transpose();
  }

  Mat3 R_WM;
  Vec3 turn_M;
  double tau = 0;
  double tau1 = 0;  ///< τ'

 private:
  // Of half the angle. Up to here the series are exact to round-off, and the closed forms are not.
  static constexpr double largestSmallSineSquared = 0.01;

  Vec3 rise(const Vec3& turn, const Vec3& v) const {
    return 2 * (s1_ * v - g1_ * turn.dot(v) * turn);
  }

  template <std::size_t count>
  static double polynomial(const std::array<double, count>& highestFirst, double x) {
    double sum = 0;
    for (const double coefficient : highestFirst) {
      sum = sum * x + coefficient;
    }
    return sum;
  }

  void expand(double sineSquared) {
    constexpr std::array ofArcSine = {143.0 / 10240, 231.0 / 13312, 63.0 / 2816, 35.0 / 1152,
                                      5.0 / 112,     3.0 / 40,      1.0 / 6,     1.0};
    constexpr std::array c = {1.0 / 24, 7.0 / 5760, 31.0 / 967680, 127.0 / 154828800,
                              73.0 / 3503554560};
    s_ = polynomial(ofArcSine, sineSquared);
    const double x = 4 * s_ * s_ * sineSquared;
    g_ = polynomial(std::array{c[4], c[3], c[2], c[1], c[0]}, x);
    g1_ = polynomial(std::array{4 * c[4], 3 * c[3], 2 * c[2], c[1]}, x);
    g2_ = polynomial(std::array{12 * c[4], 6 * c[3], 2 * c[2]}, x);
    s1_ = g_ + x * g1_;
  }

  void evaluate(double sine, double cosine) {
    const double half = std::atan2(sine, cosine);
    const double x = 4 * half * half;
    s_ = half / sine;
    s1_ = s_ * (1 - s_ * cosine) / (2 * x);
    const double s2 = (s1_ * (1 - 2 * s_ * cosine) + s_ / 8 - 2 * s1_) / (2 * x);
    g_ = (s_ - 1) / x;
    g1_ = (s1_ - g_) / x;
    g2_ = (s2 - 2 * g1_) / x;
  }

  double s_ = 1;
  double s1_ = 0;
  double g_ = 0;
  double g1_ = 0;
  double g2_ = 0;
};

}  // namespace pivotry::items
