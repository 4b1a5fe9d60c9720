#pragma once

#include <cmath>

#include "engine/core/geometry.h"

namespace pivotry {

/// One number of each of several items, in the lanes of a vector register. Formulas on Eigen's
/// small types then serve all those items at once, and each lane's result is its own.
class Pack {
 public:
#if defined(__AVX512F__)
  static constexpr int width = 8;
#elif defined(__AVX__)
  static constexpr int width = 4;
#else
  static constexpr int width = 2;
#endif

  Pack() = default;
  Pack(double each) : lanes_(each - Register{}) {}

  double operator[](int lane) const {
    return lanes_[lane];
  }
  void set(int lane, double value) {
    lanes_[lane] = value;
  }

  friend Pack operator+(const Pack& a, const Pack& b) {
    return Pack(a.lanes_ + b.lanes_);
  }
  friend Pack operator-(const Pack& a, const Pack& b) {
    return Pack(a.lanes_ - b.lanes_);
  }
  friend Pack operator*(const Pack& a, const Pack& b) {
    return Pack(a.lanes_ * b.lanes_);
  }
  friend Pack operator/(const Pack& a, const Pack& b) {
    return Pack(a.lanes_ / b.lanes_);
  }
  Pack operator-() const {
    return Pack(-lanes_);
  }
  Pack& operator+=(const Pack& other) {
    return *this = *this + other;
  }
  Pack& operator-=(const Pack& other) {
    return *this = *this - other;
  }
  Pack& operator*=(const Pack& other) {
    return *this = *this * other;
  }

  friend Pack sqrt(Pack square) {
    for (int lane = 0; lane < width; ++lane) {
      square.set(lane, std::sqrt(square[lane]));
    }
    return square;
  }

 private:
  using Register [[gnu::vector_size(width * sizeof(double))]] = double;

  explicit Pack(const Register& lanes) : lanes_(lanes) {}

  Register lanes_;
};

}  // namespace pivotry

// NOLINTBEGIN(readability-identifier-naming): Eigen's names.
template <>
struct Eigen::NumTraits<pivotry::Pack> : NumTraits<double> {
  using Real = pivotry::Pack;
  using NonInteger = Real;
  using Nested = Real;
  using Literal = Real;
};
// NOLINTEND(readability-identifier-naming)

namespace pivotry {

using Vec3Pack = Eigen::Matrix<Pack, 3, 1>;
using Vec6Pack = Eigen::Matrix<Pack, 6, 1>;
using Mat3Pack = Eigen::Matrix<Pack, 3, 3>;
using QuatPack = Eigen::Quaternion<Pack>;

template <int Rows, int Columns>
Eigen::Matrix<double, Rows, Columns> laneOf(const Eigen::Matrix<Pack, Rows, Columns>& packed,
                                            int lane) {
  return packed.unaryExpr([lane](const Pack& each) { return each[lane]; });
}

template <int Rows, class Values>
void setLane(Eigen::Matrix<Pack, Rows, 1>& packed, int lane, const Values& values) {
  for (int row = 0; row < Rows; ++row) {
    packed[row].set(lane, values[row]);
  }
}

}  // namespace pivotry
