#pragma once

#include <array>

#include "engine/system/slope.h"

// The cubic r(s) of a planar cable element, through the positions and slopes of its two ends:
//
//   r = r₀ + S · w(s),   with the span  S = (r₀', r₁ - r₀, r₁').
//
// Strains depend on the span alone, so they lose no digits far from the origin.

namespace pivotry::items {

using CableSpan = Eigen::Matrix<double, 2, 3>;

/// The nodes of the system that hold r₀, r₀', r₁ and r₁'.
using CableNodes = std::array<int, 4>;

/// By node: its column of the span, and its sign in that.
constexpr std::array columnInSpan = {1, 0, 1, 2};
constexpr std::array signInSpan = {-1.0, 1.0, 1.0, 1.0};

/// `read` gives a node's position, velocity or acceleration.
template <class Read>
CableSpan spanOf(const CableNodes& nodes, const Read& read) {
  CableSpan span;
  span.col(0) = read(nodes[1]).template head<2>();
  span.col(1) = read(nodes[2]).template head<2>() - read(nodes[0]).template head<2>();
  span.col(2) = read(nodes[3]).template head<2>();
  return span;
}

/// w, w' and w'', at the share x of the length.
struct SpanWeights {
  SpanWeights(double x, double length)
      : position(length * x * (1 - x) * (1 - x), x * x * (3 - 2 * x), length * x * x * (x - 1)),
        slope((1 - x) * (1 - 3 * x), 6 * x * (1 - x) / length, x * (3 * x - 2)),
        bend(Vec3(6 * x - 4, (6 - 12 * x) / length, 6 * x - 2) / length) {}

  Vec3 position;
  Vec3 slope;
  Vec3 bend;
};

}  // namespace pivotry::items
