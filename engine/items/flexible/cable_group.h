#pragma once

#include <optional>

#include "engine/core/pack.h"
#include "engine/items/flexible/cable_element.h"

namespace pivotry::items {

/// Up to Pack::width planar cable elements with the same quadratures, which are worked on at once.
class CableGroup {
 public:
  /// The elements must outlive it.
  explicit CableGroup(const CableElement& first);

  bool isFull() const { return std::ssize(elements_) == Pack::width; }
  void add(const CableElement& element);

  // As in Batch.
  void apply(const Kinematics& kinematics, Equations& equations) const;
  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const;

 private:
  using Kind = CableLaw::Kind;
  using SpanPack = Eigen::Matrix<Pack, 2, 3>;
  using SpanHessian = Eigen::Matrix<Pack, 6, 6>;

  // One point of the quadrature of each element. Lanes beyond the last element repeat the first.
  struct Sample {
    Kind kind = Kind::Axial;
    double share = 0;
    Vec3Pack ofSlope = Vec3Pack::Zero();
    Vec3Pack ofBend = Vec3Pack::Zero();
    Pack weight = 0;
    Pack rest = 0;

    // Of the linear law, and zero in the lanes that have a user function.
    Pack stiffness = 0;
    Pack damping = 0;
    std::vector<int> lanesWithFunction;
  };

  // What a user function adds to the tangent, for each of the two strains.
  struct FunctionSlopes {
    Pack own = 0;
    Pack other = 0;
  };

  void fillLane(int lane, const CableElement& element);
  SpanPack spansOf(const Kinematics& kinematics, Vec3 NodeMotion::*part) const;
  SpanPack ratesOf(const Kinematics& kinematics) const;
  Pack loadsOfFunctions(const Sample& sample, const Kinematics& kinematics) const;
  FunctionSlopes slopesOfFunctions(const Sample& sample, const Kinematics& kinematics,
                                   const TangentRequest& request) const;
  static void addOuterProduct(const SpanPack& first, const SpanPack& second,
                              std::optional<SpanHessian>& sum);
  void distribute(const SpanHessian& onSpans, BlockMatrix& matrix) const;
  void listSkewPart(const SpanHessian& onSpans, std::vector<SkewBlock>& blocks) const;

  std::vector<const CableElement*> elements_;
  std::vector<Sample> samples_;
  bool usesRates_ = false;  // Some element has damping or a user function.
};

}  // namespace pivotry::items
