#include "engine/items/connectors/spring_law.h"

#include <fmt/core.h>

#include "engine/expr/user_function.h"
#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

struct LawNames {
  explicit LawNames(const LawSpec& spec)
      : stiffness(spec.prefix.empty() ? "stiffness" : spec.prefix + "Stiffness"),
        damping(spec.prefix.empty() ? "damping" : spec.prefix + "Damping"),
        preload(spec.forceUnit == "N*m" ? "torque" : "force"),
        function(spec.forceUnit == "N*m" ? "springTorqueUserFunction" : "springForceUserFunction") {
  }

  std::string stiffness;
  std::string damping;
  std::string preload;
  std::string function;
};

}  // namespace

void warnIfNegative(const ResolvedItem& item, SystemBuilder& builder, const std::string& name,
                    double value) {
  if (value < 0) {
    builder.warn(item, fmt::format("its {} is negative, so it drives the motion that it should "
                                   "resist. If that is not meant, change the sign.",
                                   name));
  }
}

// All that the plain law lacks, so that the plain law pays nothing for it.
struct SpringLaw::Nonlinear {
  int axisCount = 1;
  std::string item;
  TablePointer stiffnessTable;
  TablePointer dampingTable;
  FunctionPointer function;
  std::vector<FunctionPointer> derivatives;  // By each deflection, and then by each rate.
  Vec3 velocityOffset = Vec3::Zero();
};

ParameterTable LawSpec::parameters() const {
  const LawNames names(*this);
  const bool isScalar = axisCount == 1;
  const std::vector<std::string> axes =
      isScalar ? std::vector<std::string>{""} : std::vector<std::string>{"x", "y", "z"};
  const auto values = [&](const std::string& name, const std::string& unit, double value,
                          const std::string& help) {
    return isScalar ? Parameter::number(name, unit, value, help)
                    : Parameter::vector(name, unit, {value, value, value}, help);
  };
  const auto table = [&](const std::string& name, const std::string& argument,
                         const std::string& unit) {
    std::vector<std::string> columns = {argument, names.preload};
    if (!isScalar) {
      columns = {argument, "x", "y", "z"};
    }
    return Parameter::table(
        name + "Table", unit, forceUnit, columns,
        fmt::format("Replaces {}: the {} that resists each {}. The end slopes go on.", name,
                    names.preload, argument));
  };
  const auto unitOr = [&](const std::string& unit) { return forceUnit.empty() ? "" : unit; };

  std::vector<std::string> variables = {"t", "x", "v", "stiffness", "damping"};
  std::string variablesHelp = "the deflection x, its rate v, stiffness and damping";
  if (!isScalar) {
    variables = {"t", "x", "y", "z", "vx", "vy", "vz"};
    variablesHelp = "the deflections x, y and z, and their rates vx, vy and vz";
  }
  const std::string labelStart = prefix.empty() ? "" : labelFromName(prefix) + " ";
  ParameterTable rows = {
      values(names.stiffness, unitOr(forceUnit + "/" + deflectionUnit), defaultStiffness,
             "How much it resists each unit of deflection."),
      values(names.damping, unitOr(forceUnit + "*s/" + deflectionUnit), 0,
             "How much it resists each unit of the deflection's rate."),
      values(names.preload, forceUnit, 0, "A constant resistance, added to the rest.")
          .labelled(prefix.empty() ? "Preload" : labelStart + "preload"),
      table(names.stiffness, "deflection", deflectionUnit),
      table(names.damping, "rate", unitOr(deflectionUnit + "/s")),
      Parameter::function(
          names.function, forceUnit, variables, axes,
          fmt::format("Replaces the spring and the damper. It may use the time t, {}.",
                      variablesHelp))
          .labelled(prefix.empty() ? "Function" : labelStart + "function")};
  if (isScalar) {
    rows.insert(rows.begin() + 3,
                Parameter::number("velocityOffset", unitOr(deflectionUnit + "/s"), 0,
                                  "The rate at which the damper gives no resistance."));
  }
  return rows;
}

SpringLaw::SpringLaw(const ResolvedItem& item, SystemBuilder& builder, const LawSpec& spec) {
  const LawNames names(spec);
  stiffness_ = item.vector(names.stiffness);
  damping_ = item.vector(names.damping);
  preload_ = item.vector(names.preload);
  warnIfNegative(item, builder, names.stiffness, stiffness_.minCoeff());
  warnIfNegative(item, builder, names.damping, damping_.minCoeff());
  Nonlinear law{spec.axisCount, item.name(), item.table(names.stiffness + "Table"),
                item.table(names.damping + "Table"), item.function(names.function)};
  const bool hasTable = law.stiffnessTable || law.dampingTable;
  if (law.function && hasTable) {
    item.fail(fmt::format("it has a table, but {} replaces the whole law. Clear one of them.",
                          names.function));
  }
  for (int argument = 1; law.function && argument <= 2 * spec.axisCount; ++argument) {
    law.derivatives.push_back(derivativeOf(law.function, argument));
  }
  law.velocityOffset.x() = spec.axisCount == 1 ? item.number("velocityOffset") : 0;
  if (law.function || hasTable || !law.velocityOffset.isZero(0)) {
    nonlinear_ = std::make_shared<Nonlinear>(std::move(law));
  }
}

double SpringLaw::potential(const Vec3& x) const {
  double energy = preload_.dot(x);
  if (nonlinear_ && nonlinear_->stiffnessTable) {
    for (int axis = 0; axis < nonlinear_->axisCount; ++axis) {
      energy += nonlinear_->stiffnessTable->integral(x[axis], axis);
    }
  } else if (!nonlinear_ || !nonlinear_->function) {
    energy += x.dot(stiffness_.cwiseProduct(x)) / 2;
  }
  return energy;
}

Vec3 SpringLaw::storedForce(const Vec3& x) const {
  return nonlinear_ && nonlinear_->function ? preload_ : Vec3(preload_ + elasticForce(x));
}

Vec3 SpringLaw::elasticForce(const Vec3& x) const {
  Vec3 force = stiffness_.cwiseProduct(x);
  for (int axis = 0; nonlinear_ && nonlinear_->stiffnessTable && axis < nonlinear_->axisCount;
       ++axis) {
    force[axis] = nonlinear_->stiffnessTable->value(x[axis], axis);
  }
  return force;
}

SpringLaw::Response SpringLaw::respondNonlinearly(double time, const Vec3& x,
                                                  const Vec3& rate) const {
  const Nonlinear& law = *nonlinear_;
  if (law.function) {
    const Vec3 force = call(*law.function, time, x, rate);
    if (!force.allFinite()) {
      throw SolverError(
          law.item,
          fmt::format("its user function gives no finite number at t = {:g} s, for a deflection of "
                      "{:g}. Look for a division by zero, or a root of a negative number.",
                      time, law.axisCount == 1 ? x.x() : x.norm()));
    }
    return {preload_ + force, {-force.dot(rate), 0}};
  }
  const Vec3 slip = rate - law.velocityOffset;
  Vec3 viscous = damping_.cwiseProduct(slip);
  for (int axis = 0; law.dampingTable && axis < law.axisCount; ++axis) {
    viscous[axis] = law.dampingTable->value(slip[axis], axis);
  }
  return {preload_ + elasticForce(x) + viscous,
          {-viscous.dot(law.velocityOffset), viscous.dot(slip)}};
}

SpringLaw::Slopes SpringLaw::nonlinearSlopes(double time, const Vec3& x, const Vec3& rate) const {
  const Nonlinear& law = *nonlinear_;
  // A law such as a root has no slope at a point where it still has a value.
  const auto slopeBy = [&](int argument) -> Vec3 {
    const Vec3 slope = call(*law.derivatives[argument], time, x, rate);
    return slope.array().isFinite().select(slope, 0);
  };
  Slopes slopes{stiffness_.asDiagonal(), damping_.asDiagonal()};
  for (int axis = 0; axis < law.axisCount; ++axis) {
    if (law.function) {
      slopes.stiffness.col(axis) = slopeBy(axis);
      slopes.damping.col(axis) = slopeBy(law.axisCount + axis);
    }
    if (law.stiffnessTable) {
      slopes.stiffness(axis, axis) = law.stiffnessTable->slope(x[axis], axis);
    }
    if (law.dampingTable) {
      slopes.damping(axis, axis) =
          law.dampingTable->slope(rate[axis] - law.velocityOffset[axis], axis);
    }
  }
  return slopes;
}

Vec3 SpringLaw::call(const UserFunction& function, double time, const Vec3& x,
                     const Vec3& rate) const {
  Vec3 result = Vec3::Zero();
  if (nonlinear_->axisCount == 1) {
    function.evaluate(std::array{time, x.x(), rate.x(), stiffness_.x(), damping_.x()},
                      {result.data(), 1});
  } else {
    function.evaluate(std::array{time, x.x(), x.y(), x.z(), rate.x(), rate.y(), rate.z()},
                      {result.data(), 3});
  }
  return result;
}

}  // namespace pivotry::items
