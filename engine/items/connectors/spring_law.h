#pragma once

#include <memory>
#include <string>

#include "engine/model/resolved_item.h"
#include "engine/system/state.h"

namespace pivotry {
class SystemBuilder;
}

namespace pivotry::items {

/// For a stiffness or a damping.
void warnIfNegative(const ResolvedItem& item, SystemBuilder& builder, const std::string& name,
                    double value);

/// Names the parameters of a spring's law.
struct LawSpec {
  int axisCount = 1;  ///< 1 or 3.
  std::string deflectionUnit;
  std::string forceUnit;
  double defaultStiffness = 0;
  std::string prefix;  ///< For an item with two laws: "rotation" makes "rotationStiffness".

  ParameterTable parameters() const;
};

/// The force with which a spring resists the deflection x, on one axis or three:
///
///   force = preload + stiffness · x + damping · (ẋ - velocityOffset)
///
/// A table may replace either product, and a user function both. Unused axes are zero. Only a
/// law on one axis has a velocityOffset.
class SpringLaw {
 public:
  struct Response {
    Vec3 force;
    Power power;
  };

  /// ∂force/∂x and ∂force/∂ẋ
  struct Slopes {
    Mat3 stiffness;
    Mat3 damping;
  };

  /// Throws InputError if a function and a table are both given.
  SpringLaw(const ResolvedItem& item, SystemBuilder& builder, const LawSpec& spec);

  bool isLinear() const { return !nonlinear_; }

  /// Throws SolverError if a user function gives no finite number.
  Response respond(double time, const Vec3& x, const Vec3& rate) const {
    if (nonlinear_) {
      return copyOf(respondNonlinearly(time, copyOf(x), copyOf(rate)));
    }
    const Vec3 viscous = damping_.cwiseProduct(rate);
    return {preload_ + stiffness_.cwiseProduct(x) + viscous, {0, viscous.dot(rate)}};
  }

  Slopes slopes(double time, const Vec3& x, const Vec3& rate) const {
    return nonlinear_ ? copyOf(nonlinearSlopes(time, copyOf(x), copyOf(rate)))
                      : Slopes{stiffness_.asDiagonal(), damping_.asDiagonal()};
  }

  /// A user function has no known potential: what it does counts as work.
  double potential(const Vec3& x) const;

  /// The gradient of that.
  Vec3 storedForce(const Vec3& x) const;

 private:
  struct Nonlinear;

  // What a call may see the address of must stay in memory, and with it all of the caller's object.
  // That would double the cost of a linear spring too.
  template <class Value>
  static Value copyOf(const Value& value) {
    return value;
  }

  Vec3 elasticForce(const Vec3& x) const;
  Response respondNonlinearly(double time, const Vec3& x, const Vec3& rate) const;
  Slopes nonlinearSlopes(double time, const Vec3& x, const Vec3& rate) const;
  Vec3 call(const UserFunction& function, double time, const Vec3& x, const Vec3& rate) const;

  Vec3 stiffness_;
  Vec3 damping_;
  Vec3 preload_;
  std::shared_ptr<const Nonlinear> nonlinear_;
};

}  // namespace pivotry::items
