#include "engine/items/flexible/cable_element.h"

#include <cmath>

#include <fmt/core.h>

#include "engine/sparse/block_matrix.h"
#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

using P = Parameter;

// By node: its column of the span, and its sign in that.
constexpr std::array columnOf = {1, 0, 1, 2};
constexpr std::array signOf = {-1.0, 1.0, 1.0, 1.0};

// On [-1, 1]. Each point but the middle stands for its mirror image too.
struct RulePoint {
  double place = 0;
  double weight = 0;
};
using Rule = std::vector<RulePoint>;

// The axial rule and the bending rule, by useReducedOrderIntegration.
const std::array<Rule, 2>& rulesFor(int reduction) {
  using std::sqrt;
  static const Rule gauss2 = {{sqrt(1.0 / 3), 1}};
  static const Rule gauss3 = {{0, 8.0 / 9}, {sqrt(0.6), 5.0 / 9}};
  static const Rule gauss4 = {{sqrt((3 - 2 * sqrt(1.2)) / 7), (18 + sqrt(30)) / 36},
                              {sqrt((3 + 2 * sqrt(1.2)) / 7), (18 - sqrt(30)) / 36}};
  static const Rule gauss5 = {{0, 128.0 / 225},
                              {sqrt(5 - 2 * sqrt(10.0 / 7)) / 3, (322 + 13 * sqrt(70)) / 900},
                              {sqrt(5 + 2 * sqrt(10.0 / 7)) / 3, (322 - 13 * sqrt(70)) / 900}};
  static const Rule lobatto3 = {{0, 4.0 / 3}, {1, 1.0 / 3}};
  static const std::array<std::array<Rule, 2>, 3> rules = {
      {{gauss5, gauss3}, {gauss4, gauss2}, {lobatto3, gauss2}}};
  return rules.at(reduction);
}

CableSpan readReference(const ResolvedItem& item, const CableNodes& nodes,
                        const SystemBuilder& builder) {
  const std::vector<double>& numbers = item.list("referenceShape");
  if (numbers.empty()) {
    return spanOf(nodes, [&](int node) { return builder.startOf(node).X_WN.position; });
  }
  if (numbers.size() != 2 * nodes.size()) {
    item.fail(
        fmt::format("referenceShape has {} rows. Give one for each of its two nodes, or none.",
                    numbers.size() / nodes.size()));
  }
  return spanOf({0, 2, 4, 6}, [&](int first) { return Vec2(&numbers[first]); });
}

}  // namespace

struct CableElement::Shape {
  double time = 0;
  CableSpan span;
  CableSpan rate;
};

// The strains at one sample, and their derivatives in the span.
class CableElement::Deformation {
 public:
  Deformation(const Sample& sample, const Shape& shape)
      : sample_(sample),
        shape_(shape),
        slope_(shape.span * sample.at.slope),
        bend_(shape.span * sample.at.bend),
        gradients_(slope_) {}

  double value(Kind kind) const {
    return kind == Kind::Axial ? slope_.norm() - 1 : gradients_.turn.dot(bend_);
  }

  CableSpan gradient(Kind kind) const {
    const SpanWeights& at = sample_.at;
    if (kind == Kind::Axial) {
      return (slope_.norm() * gradients_.growth) * at.slope.transpose();
    }
    const Vec2 bySlope = gradients_.hessianOfAngle() * bend_;
    return bySlope * at.slope.transpose() + gradients_.turn * at.bend.transpose();
  }

  Kind otherKind() const { return sample_.kind == Kind::Axial ? Kind::Bending : Kind::Axial; }

  Strain strain(Kind kind) const {
    return {value(kind), gradient(kind).cwiseProduct(shape_.rate).sum(),
            kind == Kind::Axial ? sample_.restStrain : sample_.restCurvature};
  }

  CableLaw::Section section(bool withOther) const {
    return {shape_.time, sample_.share, strain(sample_.kind),
            withOther ? strain(otherKind()) : Strain()};
  }

  // Adds that of the sample's own strain, times a factor.
  void addHessian(double factor, Mat6& sum) const {
    const auto& [growth, turn] = gradients_;
    const SpanWeights& at = sample_.at;
    Mat2 bySlopes = slope_.norm() * turn * turn.transpose();
    Mat2 mixed = Mat2::Zero();  // In r' and r''.
    if (sample_.kind == Kind::Bending) {
      mixed = gradients_.hessianOfAngle();
      bySlopes = 2 * turn.dot(bend_) * (growth * growth.transpose() - turn * turn.transpose()) -
                 2 * growth.dot(bend_) * mixed;
    }
    for (Eigen::Index row = 0; row < 3; ++row) {
      for (Eigen::Index column = 0; column < 3; ++column) {
        const double crossed = at.slope[row] * at.bend[column] + at.bend[row] * at.slope[column];
        sum.block<2, 2>(2 * row, 2 * column) +=
            factor * at.slope[row] * at.slope[column] * bySlopes + factor * crossed * mixed;
      }
    }
  }

 private:
  const Sample& sample_;
  const Shape& shape_;
  Vec2 slope_;
  Vec2 bend_;
  SlopeGradients gradients_;
};

ParameterTable CableElement::parameters() {
  const ParameterTable extent = {
      P::number("length", "m", 1, "Its length while it is unstrained.").positive(),
      P::number("massPerLength", "kg/m", 1, "Its mass for each metre.").atLeast(0)};
  const ParameterTable refinements = {
      P::number("strainIsRelativeToReference", "", 0,
                "The share of its reference shape's strains that adds to those at rest. With 1, "
                "that shape has no stress.")
          .labelled("Share of reference strain"),
      P::list("referenceShape", "", Scalars(), {"x", "y", "slope x", "slope y"},
              "A row for each of its two nodes, in metres. With none, it is their start."),
      P::integer(
          "useReducedOrderIntegration", 0,
          "Stretching and bending have 5 and 3 Gauss points with 0, and 4 and 2 with 1. With "
          "2, stretching is taken at the ends and the middle, which locks least.")
          .between(0, 2)
          .labelled("Reduced integration")};
  return extent + CableLaw::parameters(Kind::Axial) + CableLaw::parameters(Kind::Bending) +
         refinements;
}

CableElement::CableElement(const ResolvedItem& item, const CableNodes& nodes,
                           SystemBuilder& builder)
    : nodes_(nodes),
      length_(item.number("length")),
      mass_(item.number("massPerLength") * length_),
      axial_(item, Kind::Axial),
      bending_(item, Kind::Bending),
      restStrain_(item.number("referenceAxialStrain")),
      restCurvature_(item.number("referenceCurvature")),
      shareOfReference_(item.number("strainIsRelativeToReference")),
      reference_(readReference(item, nodes, builder)) {
  const auto& [axialRule, bendingRule] = rulesFor(item.integer("useReducedOrderIntegration"));
  for (const Kind kind : {Kind::Axial, Kind::Bending}) {
    for (const auto& [place, weight] : kind == Kind::Axial ? axialRule : bendingRule) {
      samples_.push_back(sampleAt(kind, (1 - place) / 2, weight * length_ / 2));
      if (place != 0) {
        samples_.push_back(sampleAt(kind, (1 + place) / 2, weight * length_ / 2));
      }
    }
  }
  if (std::ranges::any_of(samples_,
                          [](const Sample& each) { return std::isnan(each.restCurvature); })) {
    item.fail("its reference shape has a cusp. Give it slopes that point along the element.");
  }

  const Eigen::Matrix4d masses = massMatrix();
  for (int row = 0, pair = 0; row < masses.rows(); ++row) {
    for (int column = row + 1; column < masses.cols(); ++column, ++pair) {
      links_.at(pair) = builder.linkNodes(nodes.at(row), nodes.at(column));
      builder.coupleMasses({nodes.at(row), nodes.at(column), links_.at(pair), masses(row, column)});
    }
  }
}

// ∫ ρA wᵢ wⱼ ds, for Hermite's cubics.
Eigen::Matrix4d CableElement::massMatrix() const {
  const Eigen::Matrix4d numbers{
      {156, 22, 54, -13}, {22, 4, 13, -3}, {54, 13, 156, -22}, {-13, -3, -22, 4}};
  const Eigen::Vector4d scales(1, length_, 1, length_);
  return mass_ / 420 * scales.asDiagonal() * numbers * scales.asDiagonal();
}

CableElement::Sample CableElement::sampleAt(Kind kind, double share, double weight) const {
  Sample sample{kind, share, weight, {share, length_}, restStrain_, restCurvature_};
  if (shareOfReference_ != 0) {
    const Shape shape{0, reference_, CableSpan::Zero()};
    const Deformation reference(sample, shape);
    sample.restStrain += shareOfReference_ * reference.value(Kind::Axial);
    sample.restCurvature += shareOfReference_ * reference.value(Kind::Bending);
  }
  return sample;
}

CableElement::Shape CableElement::shapeIn(const Kinematics& kinematics) const {
  return {kinematics.time, spanOf(nodes_, [&](int node) { return kinematics.nodes[node].p_WC; }),
          spanOf(nodes_, [&](int node) { return kinematics.nodes[node].v_WC; })};
}

CableLaw::Section CableElement::sectionAt(Kind kind, double share,
                                          const Kinematics& kinematics) const {
  return Deformation(sampleAt(kind, share, 0), shapeIn(kinematics)).section(true);
}

[[gnu::flatten]] void CableElement::apply(const Kinematics& kinematics,
                                          Equations& equations) const {
  const Shape shape = shapeIn(kinematics);
  CableSpan resistance = CableSpan::Zero();
  for (const Sample& sample : samples_) {
    const CableLaw& own = law(sample.kind);
    const Deformation deformation(sample, shape);
    const CableLaw::Section section = deformation.section(!own.isLinear());
    const double load = sample.weight * own.load(section);
    resistance += load * deformation.gradient(sample.kind);
    equations.power += {own.isLinear() ? 0 : -load * section.own.rate,
                        sample.weight * own.dissipation(section.own)};
  }
  resist(resistance, equations.forces_W);
}

void CableElement::addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                               std::span<const Vec6> step,
                                               std::span<Vec6> forces_W) const {
  const Shape first = shapeIn(from);
  const Shape second = shapeIn(to);
  const CableSpan movement = spanOf(nodes_, [&](int node) { return step[node]; });
  CableSpan resistance = CableSpan::Zero();
  for (const Sample& sample : samples_) {
    const CableLaw& own = law(sample.kind);
    const Deformation start(sample, first);
    const CableSpan gradient = start.gradient(sample.kind);
    const double unforeseen = Deformation(sample, second).value(sample.kind) -
                              start.value(sample.kind) - gradient.cwiseProduct(movement).sum();
    const double stiffness = own.slopes(start.section(!own.isLinear())).stiffness;
    resistance += sample.weight * stiffness * unforeseen * gradient;
  }
  resist(resistance, forces_W);
}

void CableElement::resist(const CableSpan& resistance, std::span<Vec6> forces_W) const {
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    forces_W[nodes_.at(index)].head<2>() -= signOf.at(index) * resistance.col(columnOf.at(index));
  }
}

// How the strains' rates depend on the pose is left out, since that vanishes at rest.
[[gnu::flatten]] void CableElement::addTangent(const Kinematics& kinematics,
                                               const TangentRequest& request,
                                               BlockMatrix& matrix) const {
  const Shape shape = shapeIn(kinematics);
  Mat6 onSpan = Mat6::Zero();
  for (const Sample& sample : samples_) {
    const CableLaw& own = law(sample.kind);
    const Deformation deformation(sample, shape);
    const CableLaw::Section section = deformation.section(!own.isLinear());
    const CableLaw::Slopes slopes = own.slopes(section);
    const Vec6 gradient = deformation.gradient(sample.kind).reshaped();
    Vec6 ofLoad =
        (request.stiffness * slopes.stiffness + request.damping * slopes.damping) * gradient;
    if (!own.isLinear()) {
      ofLoad +=
          (request.stiffness * slopes.crossStiffness + request.damping * slopes.crossDamping) *
          deformation.gradient(deformation.otherKind()).reshaped();
    }
    onSpan.noalias() += (sample.weight * gradient) * ofLoad.transpose();
    deformation.addHessian(request.stiffness * sample.weight * own.load(section), onSpan);
  }
  distribute(onSpan, request, matrix);
}

// Only a function that uses the other strain makes a skew part.
void CableElement::distribute(const Mat6& onSpan, const TangentRequest& request,
                              BlockMatrix& matrix) const {
  constexpr double roundOff = 1e-13;
  const Mat6 symmetric = (onSpan + onSpan.transpose()) / 2;
  const bool isSkew = request.skewPart != nullptr &&
                      !(onSpan - symmetric).isZero(roundOff * onSpan.cwiseAbs().maxCoeff());
  for (std::size_t row = 0, pair = 0; row < nodes_.size(); ++row) {
    for (std::size_t column = row; column < nodes_.size(); ++column) {
      const auto blockOf = [&](const Mat6& whole) {
        return inSpace(Mat2(signOf.at(row) * signOf.at(column) *
                            whole.block<2, 2>(2L * columnOf.at(row), 2L * columnOf.at(column))));
      };
      if (row == column) {
        matrix.addToDiagonal(nodes_.at(row), topLeft, blockOf(symmetric));
      } else {
        matrix.addToLink(links_.at(pair++), topLeft, blockOf(symmetric));
      }
      if (isSkew) {
        request.skewPart->push_back({nodes_.at(row), nodes_.at(column), Mat6::Zero()});
        request.skewPart->back().block.topLeftCorner<3, 3>() = blockOf(onSpan - symmetric);
      }
    }
  }
}

void CableElement::report(const Kinematics& kinematics, Effort& effort) const {
  const Shape shape = shapeIn(kinematics);
  effort.potential = effort.power = 0;
  for (const Sample& sample : samples_) {
    const CableLaw& own = law(sample.kind);
    const CableLaw::Section section = Deformation(sample, shape).section(!own.isLinear());
    effort.potential += sample.weight * own.potential(section.own);
    effort.power -= sample.weight * own.load(section) * section.own.rate;
  }
}

}  // namespace pivotry::items
