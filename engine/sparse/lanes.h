#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "engine/core/geometry.h"

// The columns of small blocks, held in vector registers. Compilers and Eigen take six numbers two
// at a time, and pass them through memory between one product and the next.

namespace pivotry {

#ifdef __AVX__
constexpr int widestRegister = 4;
#else
constexpr int widestRegister = 2;
#endif

/// An even count of numbers: one register, and then the rest.
template <int Count>
struct Lanes {
  static constexpr int width = std::min(Count, widestRegister);
  using Register [[gnu::vector_size(width * sizeof(double)), gnu::aligned(sizeof(double))]] =
      double;
  using Rest = Lanes<Count - width>;

  Register first;
  [[no_unique_address]] Rest rest;

  static Lanes load(const double* from) {
    return {*reinterpret_cast<const Register*>(from), Rest::load(from + width)};
  }

  /// Lane i is number(i).
  template <class Source>
  static Lanes gather(const Source& number, int lane = 0) {
    if constexpr (width == 4) {
      return {Register{number(lane), number(lane + 1), number(lane + 2), number(lane + 3)},
              Rest::gather(number, lane + width)};
    } else {
      return {Register{number(lane), number(lane + 1)}, Rest::gather(number, lane + width)};
    }
  }

  void store(double* to) const {
    *reinterpret_cast<Register*>(to) = first;
    rest.store(to + width);
  }

  Lanes operator+(const Lanes& other) const { return {first + other.first, rest + other.rest}; }
  Lanes operator-(const Lanes& other) const { return {first - other.first, rest - other.rest}; }
  Lanes operator*(const Lanes& other) const { return {first * other.first, rest * other.rest}; }
  Lanes operator*(double factor) const { return {first * factor, rest * factor}; }
};

template <>
struct Lanes<0> {
  static Lanes load(const double* /*from*/) { return {}; }
  static Lanes gather(const auto& /*number*/, int /*lane*/) { return {}; }
  void store(double* /*to*/) const {}
  Lanes operator+(const Lanes& /*other*/) const { return {}; }
  Lanes operator-(const Lanes& /*other*/) const { return {}; }
  Lanes operator*(const auto& /*other*/) const { return {}; }
};

/// `Columns` columns of `Count` lanes each.
template <int Count, int Columns>
struct LaneBlock {
  std::array<Lanes<Count>, Columns> columns;

  static LaneBlock load(const double* from) {
    LaneBlock block;
    for (int column = 0; column < Columns; ++column) {
      block.columns[column] = Lanes<Count>::load(from + std::ptrdiff_t{Count} * column);
    }
    return block;
  }

  void store(double* to) const {
    for (int column = 0; column < Columns; ++column) {
      columns[column].store(to + std::ptrdiff_t{Count} * column);
    }
  }

  /// The product with a vector whose numbers lie `stride` apart.
  Lanes<Count> times(const double* vector, std::ptrdiff_t stride = 1) const {
    Lanes<Count> sum = columns[0] * vector[0];
    for (int column = 1; column < Columns; ++column) {
      sum = sum + columns[column] * vector[column * stride];
    }
    return sum;
  }

  /// What is left when that product is taken away.
  Lanes<Count> takenFrom(Lanes<Count> left, const double* vector, std::ptrdiff_t stride = 1) const {
    for (int column = 0; column < Columns; ++column) {
      left = left - columns[column] * vector[column * stride];
    }
    return left;
  }

  void subtractFrom(double* target, const double* vector, std::ptrdiff_t stride = 1) const {
    takenFrom(Lanes<Count>::load(target), vector, stride).store(target);
  }
};

/// sum += a x
inline void addProduct(Vec6& sum, const Mat6& a, const Vec6& x) {
  (Lanes<6>::load(sum.data()) + LaneBlock<6, 6>::load(a.data()).times(x.data())).store(sum.data());
}

/// sum -= a x
inline void subtractProduct(Vec6& sum, const Mat6& a, const Vec6& x) {
  (Lanes<6>::load(sum.data()) - LaneBlock<6, 6>::load(a.data()).times(x.data())).store(sum.data());
}

/// a diag(scales)
inline Mat6 withColumnsScaled(const Mat6& a, const Vec6& scales) {
  Mat6 product;
  for (int column = 0; column < 6; ++column) {
    (Lanes<6>::load(&a(0, column)) * scales[column]).store(&product(0, column));
  }
  return product;
}

/// a bᵀ
template <int Columns>
Mat6 timesTransposed(const Eigen::Matrix<double, 6, Columns>& a,
                     const Eigen::Matrix<double, 6, Columns>& b) {
  const auto left = LaneBlock<6, Columns>::load(a.data());
  Mat6 product;
  for (int column = 0; column < 6; ++column) {
    left.times(&b(column, 0), 6).store(&product(0, column));
  }
  return product;
}

}  // namespace pivotry
