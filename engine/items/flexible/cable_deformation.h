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

  /// Adds the Hessian times a factor. Its rows are the span's numbers, column by column.
  void addHessian(Kind kind, const Number& factor, Eigen::Matrix<Number, 6, 6>& sum) const {
    const auto& [growth, turn] = gradients_;
    if (kind == Kind::Axial) {
      addBlocks(ofSlope_, ofSlope_, (factor * stretch() * turn).eval() * turn.transpose(), sum);
      return;
    }
    const Square mixed = factor * gradients_.hessianOfAngle();  // In r' and r''.
    const Square difference = growth * growth.transpose() - turn * turn.transpose();
    addBlocks(ofSlope_, ofSlope_,
              2 * factor * turn.dot(bend_) * difference - 2 * growth.dot(bend_) * mixed, sum);
    addBlocks(ofSlope_, ofBend_, mixed, sum);
    addBlocks(ofBend_, ofSlope_, mixed, sum);
  }

 private:
  using Planar = Eigen::Matrix<Number, 2, 1>;
  using Square = Eigen::Matrix<Number, 2, 2>;

  // |r'|
  Number stretch() const {
    using std::sqrt;
    return sqrt(slope_.dot(slope_));
  }

  static void addBlocks(const Weights& ofRows, const Weights& ofColumns, const Square& block,
                        Eigen::Matrix<Number, 6, 6>& sum) {
    for (Eigen::Index row = 0; row < 3; ++row) {
      for (Eigen::Index column = 0; column < 3; ++column) {
        sum.template block<2, 2>(2 * row, 2 * column) += ofRows[row] * ofColumns[column] * block;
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
