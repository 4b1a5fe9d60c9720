#include "engine/items/flexible/cable_element.h"

#include <cmath>

#include <fmt/core.h>

#include "engine/items/flexible/cable_deformation.h"
#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

using P = Parameter;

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

// An element as it is at one instant.
class Shape {
 public:
  Shape(const CableNodes& nodes, const Kinematics& kinematics)
      : time_(kinematics.time),
        span_(spanOf(nodes, [&](int node) { return kinematics.nodes[node].p_WC; })),
        rate_(spanOf(nodes, [&](int node) { return kinematics.nodes[node].v_WC; })) {}

  CableDeformation<double> deformationAt(const CableElement::Sample& sample) const {
    return {span_, sample.at.slope, sample.at.bend};
  }

  CableLaw::Section sectionAt(const CableElement::Sample& sample, bool withOther) const {
    const CableDeformation deformation = deformationAt(sample);
    const auto strain = [&](CableLaw::Kind kind) -> Strain {
      return {deformation.value(kind), deformation.gradient(kind).cwiseProduct(rate_).sum(),
              sample.rest(kind)};
    };
    return {time_, sample.share, strain(sample.kind),
            withOther ? strain(otherKind(sample.kind)) : Strain()};
  }

 private:
  double time_;
  CableSpan span_;
  CableSpan rate_;
};

}  // namespace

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
    const CableDeformation<double> reference(reference_, sample.at.slope, sample.at.bend);
    sample.restStrain += shareOfReference_ * reference.value(Kind::Axial);
    sample.restCurvature += shareOfReference_ * reference.value(Kind::Bending);
  }
  return sample;
}

CableLaw::Section CableElement::sectionAt(Kind kind, double share,
                                          const Kinematics& kinematics) const {
  return Shape(nodes_, kinematics).sectionAt(sampleAt(kind, share, 0), true);
}

void CableElement::addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                               std::span<const Vec6> step,
                                               std::span<Vec6> forces_W) const {
  const Shape first(nodes_, from);
  const Shape second(nodes_, to);
  const CableSpan movement = spanOf(nodes_, [&](int node) { return step[node]; });
  CableSpan resistance = CableSpan::Zero();
  for (const Sample& sample : samples_) {
    const CableLaw& own = law(sample.kind);
    const CableDeformation start = first.deformationAt(sample);
    const CableSpan gradient = start.gradient(sample.kind);
    const double unforeseen = second.deformationAt(sample).value(sample.kind) -
                              start.value(sample.kind) - gradient.cwiseProduct(movement).sum();
    const double stiffness = own.slopes(first.sectionAt(sample, !own.isLinear())).stiffness;
    resistance += sample.weight * stiffness * unforeseen * gradient;
  }
  resist(resistance, forces_W);
}

void CableElement::report(const Kinematics& kinematics, Effort& effort) const {
  const Shape shape(nodes_, kinematics);
  effort.potential = effort.power = 0;
  for (const Sample& sample : samples_) {
    const CableLaw& own = law(sample.kind);
    const CableLaw::Section section = shape.sectionAt(sample, !own.isLinear());
    effort.potential += sample.weight * own.potential(section.own);
    effort.power -= sample.weight * own.load(section) * section.own.rate;
  }
}

}  // namespace pivotry::items
