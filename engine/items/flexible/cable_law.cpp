#include "engine/items/flexible/cable_law.h"

#include <cmath>

#include <fmt/core.h>

#include "engine/expr/user_function.h"

namespace pivotry::items {
namespace {

using P = Parameter;

// Among a function's arguments: its own strain and that one's rate, and then those of the other.
constexpr std::array strainArguments = {2, 3, 7, 8};

const char* functionName(CableLaw::Kind kind) {
  return kind == CableLaw::Kind::Axial ? "axialForceUserFunction" : "bendingMomentUserFunction";
}

}  // namespace

ParameterTable CableLaw::parameters(Kind kind) {
  if (kind == Kind::Axial) {
    return {
        P::number("axialStiffness", "N", 1e5, "EA, its stiffness in stretching.").atLeast(0),
        P::number("axialDamping", "N*s", 0, "The force for a unit rate of strain.").atLeast(0),
        P::number("referenceAxialStrain", "", 0, "The strain at which it has no force.")
            .labelled("Strain at rest"),
        P::function(functionName(kind), "N",
                    {"t", "share", "strain", "strainRate", "restStrain", "stiffness", "damping",
                     "curvature", "curvatureRate", "restCurvature"},
                    {""}, "Replaces the axial force. Along the element, share goes from 0 to 1.")
            .labelled("Axial force function")};
  }
  return {P::number("bendingStiffness", "N*m^2", 10, "EI, its stiffness in bending. A rope has 0.")
              .atLeast(0),
          P::number("bendingDamping", "N*m^2*s", 0, "The moment for a unit rate of curvature.")
              .atLeast(0),
          P::number("referenceCurvature", "m^-1", 0, "The curvature at which it has no moment.")
              .labelled("Curvature at rest"),
          P::function(functionName(kind), "N*m",
                      {"t", "share", "curvature", "curvatureRate", "restCurvature", "stiffness",
                       "damping", "strain", "strainRate", "restStrain"},
                      {""}, "Replaces the bending moment.")
              .labelled("Bending moment function")};
}

CableLaw::CableLaw(const ResolvedItem& item, Kind kind)
    : stiffness_(item.number(kind == Kind::Axial ? "axialStiffness" : "bendingStiffness")),
      damping_(item.number(kind == Kind::Axial ? "axialDamping" : "bendingDamping")),
      function_(item.function(functionName(kind))),
      kind_(kind) {
  if (function_) {
    item_ = item.name();
    for (std::size_t index = 0; index < derivatives_.size(); ++index) {
      derivatives_.at(index) = derivativeOf(function_, strainArguments.at(index));
    }
  }
}

bool CableLaw::isSafeOnAnyThread() const {
  return !function_ || function_->isSymbolic();
}

double CableLaw::call(const UserFunction& function, const Section& section) const {
  const auto& [time, share, own, other] = section;
  double result = 0;
  function.evaluate(std::array{time, share, own.value, own.rate, own.rest, stiffness_, damping_,
                               other.value, other.rate, other.rest},
                    {&result, 1});
  return result;
}

double CableLaw::loadOfFunction(const Section& section) const {
  const double load = call(*function_, section);
  if (!std::isfinite(load)) {
    throw SolverError(
        item_, fmt::format("its {} gives no finite number at t = {:g} s, for a {} of {:g}. Look "
                           "for a division by zero, or a root of a negative number.",
                           functionName(kind_), section.time,
                           kind_ == Kind::Axial ? "strain" : "curvature", section.own.value));
  }
  return load;
}

// A law such as a root has no slope at a point where it still has a value.
CableLaw::Slopes CableLaw::slopesOfFunction(const Section& section) const {
  const auto slope = [&](int index) {
    const double value = call(*derivatives_.at(index), section);
    return std::isfinite(value) ? value : 0;
  };
  return {slope(0), slope(1), slope(2), slope(3)};
}

}  // namespace pivotry::items
