#include "engine/items/flexible/cable_group.h"

#include "engine/items/flexible/cable_deformation.h"
#include "engine/sparse/block_matrix.h"

namespace pivotry::items {
namespace {

using Deformation = CableDeformation<Pack>;

// The part of a matrix on the span that lies between two of an element's nodes.
template <class Matrix>
auto blockBetween(int row, int column, const Matrix& onSpan) {
  using Number = typename Matrix::Scalar;
  const Number sign = signInSpan.at(row) * signInSpan.at(column);
  return (sign *
          onSpan.template block<2, 2>(2L * columnInSpan.at(row), 2L * columnInSpan.at(column)))
      .eval();
}

}  // namespace

CableGroup::CableGroup(const CableElement& first) {
  for (const CableElement::Sample& sample : first.samples()) {
    samples_.push_back({.kind = sample.kind, .share = sample.share});
  }
  for (int lane = 0; lane < Pack::width; ++lane) {
    fillLane(lane, first);
  }
  add(first);
}

void CableGroup::add(const CableElement& element) {
  const auto lane = static_cast<int>(elements_.size());
  elements_.push_back(&element);
  fillLane(lane, element);
  for (Sample& sample : samples_) {
    if (!element.law(sample.kind).isLinear()) {
      sample.lanesWithFunction.push_back(lane);
    }
  }
}

void CableGroup::fillLane(int lane, const CableElement& element) {
  for (std::size_t index = 0; index < samples_.size(); ++index) {
    const CableElement::Sample& own = element.samples().at(index);
    const CableLaw& law = element.law(own.kind);
    const CableLaw::Slopes linear = law.isLinear() ? law.slopes({}) : CableLaw::Slopes();
    Sample& sample = samples_[index];
    setLane(sample.ofSlope, lane, own.at.slope);
    setLane(sample.ofBend, lane, own.at.bend);
    sample.weight.set(lane, own.weight);
    sample.rest.set(lane, own.rest(own.kind));
    sample.stiffness.set(lane, linear.stiffness);
    sample.damping.set(lane, linear.damping);
    usesRates_ = usesRates_ || linear.damping != 0 || !law.isLinear();
  }
}

CableGroup::SpanPack CableGroup::spansOf(const Kinematics& kinematics,
                                         Vec3 NodeMotion::*part) const {
  SpanPack spans;
  for (int lane = 0; lane < Pack::width; ++lane) {
    const CableElement& element = *elements_[lane < std::ssize(elements_) ? lane : 0];
    const CableSpan span = spanOf(
        element.nodes(), [&](int node) -> const Vec3& { return kinematics.nodes[node].*part; });
    for (int number = 0; number < span.size(); ++number) {
      spans(number).set(lane, span(number));
    }
  }
  return spans;
}

CableGroup::SpanPack CableGroup::ratesOf(const Kinematics& kinematics) const {
  return usesRates_ ? spansOf(kinematics, &NodeMotion::v_WC) : SpanPack::Zero();
}

[[gnu::noinline]] Pack CableGroup::loadsOfFunctions(const Sample& sample,
                                                    const Kinematics& kinematics) const {
  Pack loads = 0;
  for (const int lane : sample.lanesWithFunction) {
    const CableElement& element = *elements_[lane];
    loads.set(
        lane,
        element.law(sample.kind).load(element.sectionAt(sample.kind, sample.share, kinematics)));
  }
  return loads;
}

[[gnu::flatten]] void CableGroup::apply(const Kinematics& kinematics, Equations& equations) const {
  const SpanPack spans = spansOf(kinematics, &NodeMotion::p_WC);
  const SpanPack rates = ratesOf(kinematics);
  SpanPack resistance = SpanPack::Zero();
  Pack supplied = 0;
  Pack dissipated = 0;
  for (const Sample& sample : samples_) {
    const Deformation deformation(spans, sample.ofSlope, sample.ofBend);
    const SpanPack gradient = deformation.gradient(sample.kind);
    const Pack rate = gradient.cwiseProduct(rates).sum();
    const Pack viscous = sample.damping * rate;
    Pack load = sample.stiffness * (deformation.value(sample.kind) - sample.rest) + viscous;
    if (!sample.lanesWithFunction.empty()) {
      const Pack ofFunctions = loadsOfFunctions(sample, kinematics);
      load += ofFunctions;
      supplied -= sample.weight * ofFunctions * rate;
    }
    resistance += sample.weight * load * gradient;
    dissipated += sample.weight * viscous * rate;
  }
  for (int lane = 0; lane < std::ssize(elements_); ++lane) {
    elements_[lane]->resist(laneOf(resistance, lane), equations.forces_W);
    equations.power += {supplied[lane], dissipated[lane]};
  }
}

// How the strains' rates depend on the pose is left out, since that vanishes at rest.
[[gnu::flatten]] void CableGroup::addTangent(const Kinematics& kinematics,
                                             const TangentRequest& request,
                                             BlockMatrix& matrix) const {
  const SpanPack spans = spansOf(kinematics, &NodeMotion::p_WC);
  const SpanPack rates = ratesOf(kinematics);
  SpanHessian upper = SpanHessian::Zero();
  std::optional<SpanHessian> crossTerms;  // Only a function can use the other strain.
  for (const Sample& sample : samples_) {
    const Deformation deformation(spans, sample.ofSlope, sample.ofBend);
    Pack load = sample.stiffness * (deformation.value(sample.kind) - sample.rest);
    if (usesRates_) {
      load += sample.damping * deformation.gradient(sample.kind).cwiseProduct(rates).sum();
    }
    Pack modulus = request.stiffness * sample.stiffness + request.damping * sample.damping;
    if (!sample.lanesWithFunction.empty()) {
      const FunctionSlopes slopes = slopesOfFunctions(sample, kinematics, request);
      load += loadsOfFunctions(sample, kinematics);
      modulus += slopes.own;
      addOuterProduct(sample.weight * slopes.other * deformation.gradient(sample.kind),
                      deformation.gradient(otherKind(sample.kind)), crossTerms);
    }
    deformation.addStiffness(sample.kind, sample.weight * modulus,
                             request.stiffness * sample.weight * load, upper);
  }
  SpanHessian onSpans = upper.selfadjointView<Eigen::Upper>();
  if (crossTerms) {
    onSpans += 0.5 * (*crossTerms + crossTerms->transpose());
    if (request.skewPart != nullptr) {
      listSkewPart(onSpans + 0.5 * (*crossTerms - crossTerms->transpose()), *request.skewPart);
    }
  }
  distribute(onSpans, matrix);
}

[[gnu::noinline]] void CableGroup::addOuterProduct(const SpanPack& first, const SpanPack& second,
                                                   std::optional<SpanHessian>& sum) {
  sum = sum.value_or(SpanHessian::Zero()) +
        first.reshaped().lazyProduct(second.reshaped().transpose());
}

[[gnu::noinline]] CableGroup::FunctionSlopes CableGroup::slopesOfFunctions(
    const Sample& sample, const Kinematics& kinematics, const TangentRequest& request) const {
  FunctionSlopes packed;
  for (const int lane : sample.lanesWithFunction) {
    const CableElement& element = *elements_[lane];
    const CableLaw::Slopes slopes =
        element.law(sample.kind).slopes(element.sectionAt(sample.kind, sample.share, kinematics));
    packed.own.set(lane, request.stiffness * slopes.stiffness + request.damping * slopes.damping);
    packed.other.set(
        lane, request.stiffness * slopes.crossStiffness + request.damping * slopes.crossDamping);
  }
  return packed;
}

void CableGroup::distribute(const SpanHessian& onSpans, BlockMatrix& matrix) const {
  constexpr int nodeCount = std::tuple_size_v<CableNodes>;
  int pair = 0;
#pragma GCC unroll 4
  for (int row = 0; row < nodeCount; ++row) {
    const auto diagonals = blockBetween(row, row, onSpans);
    for (int lane = 0; lane < std::ssize(elements_); ++lane) {
      matrix.addPlanarToDiagonal(elements_[lane]->nodes()[row], laneOf(diagonals, lane));
    }
#pragma GCC unroll 3
    for (int column = row + 1; column < nodeCount; ++column, ++pair) {
      const auto blocks = blockBetween(row, column, onSpans);
      for (int lane = 0; lane < std::ssize(elements_); ++lane) {
        matrix.addPlanarToLink(elements_[lane]->links()[pair], laneOf(blocks, lane));
      }
    }
  }
}

[[gnu::noinline]] void CableGroup::listSkewPart(const SpanHessian& onSpans,
                                                std::vector<SkewBlock>& blocks) const {
  constexpr double roundOff = 1e-13;
  for (int lane = 0; lane < std::ssize(elements_); ++lane) {
    const Mat6 whole = laneOf(onSpans, lane);
    const Mat6 skew = (whole - whole.transpose()) / 2;
    if (skew.isZero(roundOff * whole.cwiseAbs().maxCoeff())) {
      continue;
    }
    const CableNodes& nodes = elements_[lane]->nodes();
    for (int row = 0; row < std::ssize(nodes); ++row) {
      for (int column = row; column < std::ssize(nodes); ++column) {
        blocks.push_back({nodes.at(row), nodes.at(column), Mat6::Zero()});
        blocks.back().block.topLeftCorner<2, 2>() = blockBetween(row, column, skew);
      }
    }
  }
}

}  // namespace pivotry::items
