#include "engine/core/rotation_rates.h"

#include <algorithm>
#include <cmath>

namespace pivotry {
namespace {

// ψ̇ = (I - Ψ / 2 + c Ψ²) ω, with Ψ = skew(ψ). This is c, and its derivative in |ψ|².
struct SquareFactor {
  explicit SquareFactor(double square)
      : value(1.0 / 12 + square * (1.0 / 720 + square / 30240)),
        slope(1.0 / 720 + square * (1.0 / 15120 + square / 403200)) {
    if (square > 1e-3) {
      const double half = std::sqrt(square) / 2;
      const double ratio = half / std::tan(half);
      value = (1 - ratio) / square;
      slope = (0.125 - value * (1 + ratio / 2)) / square;
    }
  }

  double value;
  double slope;
};

}  // namespace

Mat3 ratesOfAngles(const Mat3& rotation) {
  const double cosine = std::max(std::hypot(rotation(1, 2), rotation(2, 2)), 1e-12);
  const Vec3 ofBeta = Vec3(0, rotation(2, 2), -rotation(1, 2)) / cosine;
  const Vec3 ofGamma = Vec3::UnitX().cross(ofBeta) / cosine;
  Mat3 rates;
  rates.row(0) = Vec3::UnitX() - rotation(0, 2) * ofGamma;
  rates.row(1) = ofBeta;
  rates.row(2) = ofGamma;
  return rates;
}

Mat3 ratesOfRotationVector(const Vec3& turn) {
  const Mat3 cross = skew(turn);
  return Mat3::Identity() - cross / 2 + SquareFactor(turn.squaredNorm()).value * cross * cross;
}

Mat3 slopeOfRotationVectorRates(const Vec3& turn, const Vec3& w) {
  const SquareFactor factor(turn.squaredNorm());
  return skew(w) / 2 + 2 * factor.slope * turn.cross(turn.cross(w)) * turn.transpose() -
         factor.value * (skew(turn.cross(w)) + skew(turn) * skew(w));
}

}  // namespace pivotry
