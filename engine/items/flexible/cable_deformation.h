#pragma once

#include "engine/items/flexible/cable_curve.h"
#include "engine/items/flexible/cable_law.h"

namespace pivotry::items {

/// The strains of cable_element.h at one place, and their derivatives in the span. A Number is a
/// double for one element, or a Pack for several.
template <class Number>
class CableDeformation {
 public:
  using Kind = CableLaw::Kind;
  using Span = Eigen::Matrix<Number, 2, 3>;
  using Weights = Eigen::Matrix<Number, 3, 1>;
  using Stiffness = Eigen::Matrix<Number, 6, 6>;

  /// The weights are those of SpanWeights, and must outlive it.
  CableDeformation(const Span& span, const Weights& ofSlope, const Weights& ofBend)
      : ofSlope_(ofSlope), ofBend_(ofBend), bend_(span * ofBend), slope_(span * ofSlope) {}

  Number value(Kind kind) const {
    return kind == Kind::Axial ? stretch() - 1 : gradients_.turn.dot(bend_);
  }

  Span gradient(Kind kind) const {
    if (kind == Kind::Axial) {
      return (stretch() * gradients_.growth).eval() * ofSlope_.transpose();
    }
    const Planar bySlope = gradients_.hessianOfAngle() * bend_;
    return bySlope * ofSlope_.transpose() + gradients_.turn * ofBend_.transpose();
  }

  /// Adds  modulus · g gᵀ + load · H,  for the strain's gradient g and Hessian H, to the upper
  /// triangle of `sum`. Its rows are the span's numbers, column by column.
  void addStiffness(Kind kind, const Number& modulus, const Number& load, Stiffness& sum) const {
    const auto& [growth, turn] = gradients_;
    if (kind == Kind::Axial) {
      const Square inSlope =
          outer(modulus * slope_.dot(slope_), growth, growth) + outer(load * stretch(), turn, turn);
      addUpper(ofSlope_, widened(inSlope, ofSlope_), sum);
      return;
    }
    const Square ofAngle = gradients_.hessianOfAngle();
    const Planar bySlope = ofAngle * bend_;
    const Number bent = 2 * load * turn.dot(bend_);
    const Square inSlope = outer(modulus, bySlope, bySlope) + outer(bent, growth, growth) -
                           outer(bent, turn, turn) - 2 * load * growth.dot(bend_) * ofAngle;
    const Square mixed = outer(modulus, bySlope, turn) + load * ofAngle;  // In r' and r''.
    const Square inBend = outer(modulus, turn, turn);
    addUpper(ofSlope_, widened(inSlope, ofSlope_) + widened(mixed, ofBend_), sum);
    addUpper(ofBend_, widened(mixed.transpose(), ofSlope_) + widened(inBend, ofBend_), sum);
  }

 private:
  using Planar = Eigen::Matrix<Number, 2, 1>;
  using Square = Eigen::Matrix<Number, 2, 2>;
  using Wide = Eigen::Matrix<Number, 2, 6>;

  // |r'|
  Number stretch() const {
    using std::sqrt;
    return sqrt(slope_.dot(slope_));
  }

  static Square outer(const Number& factor, const Planar& first, const Planar& second) {
    return (factor * first).eval() * second.transpose();
  }

  // From a derivative in r' or r'' to that in the span.
  static Wide widened(const Square& block, const Weights& weights) {
    Wide wide;
#pragma GCC unroll 3
    for (Eigen::Index part = 0; part < 3; ++part) {
      wide.template middleCols<2>(2 * part) = weights[part] * block;
    }
    return wide;
  }

  static void addUpper(const Weights& ofRows, const Wide& wide, Stiffness& sum) {
#pragma GCC unroll 6
    for (Eigen::Index column = 0; column < 6; ++column) {
#pragma GCC unroll 6
      for (Eigen::Index row = 0; row <= column; ++row) {
        sum(row, column) += ofRows[row / 2] * wide(row % 2, column);
      }
    }
  }

  const Weights& ofSlope_;
  const Weights& ofBend_;
  Planar bend_;
  Planar slope_;
  SlopeGradients<Number> gradients_{slope_};
};

}  // namespace pivotry::items
