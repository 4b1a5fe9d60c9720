#pragma once

#include <array>
#include <string>

#include "engine/model/resolved_item.h"

namespace pivotry::items {

/// The axial strain or the curvature of one section.
struct Strain {
  double value = 0;
  double rate = 0;
  double rest = 0;  ///< The value at which it carries no load.
};

/// The axial force or the bending moment of a planar cable:
///
///   load = stiffness · (value - rest) + damping · rate
///
/// A user function replaces that, and may use the other strain too.
class CableLaw {
 public:
  enum class Kind { Axial, Bending };

  /// All that a section's load may depend on.
  struct Section {
    double time = 0;
    double share = 0;  ///< Of the element's length.
    Strain own;
    Strain other;
  };

  /// The derivatives of the load in each strain and its rate.
  struct Slopes {
    double stiffness = 0;
    double damping = 0;
    double crossStiffness = 0;
    double crossDamping = 0;
  };

  static ParameterTable parameters(Kind kind);

  CableLaw(const ResolvedItem& item, Kind kind);

  bool isLinear() const { return !function_; }
  bool isSafeOnAnyThread() const;

  /// Throws SolverError if a user function gives no finite number.
  double load(const Section& section) const {
    const Strain& own = section.own;
    return function_ ? loadOfFunction(section)
                     : stiffness_ * (own.value - own.rest) + damping_ * own.rate;
  }

  Slopes slopes(const Section& section) const {
    return function_ ? slopesOfFunction(section) : Slopes{stiffness_, damping_};
  }

  /// For each metre. A user function has no known potential: what it does counts as work.
  double potential(const Strain& own) const {
    return function_ ? 0 : stiffness_ * (own.value - own.rest) * (own.value - own.rest) / 2;
  }

 private:
  double call(const UserFunction& function, const Section& section) const;
  double loadOfFunction(const Section& section) const;
  Slopes slopesOfFunction(const Section& section) const;

  double stiffness_;
  double damping_;
  FunctionPointer function_;
  std::array<FunctionPointer, 4> derivatives_;  // In the order of Slopes.
  std::string item_;
  Kind kind_;
};

inline CableLaw::Kind otherKind(CableLaw::Kind kind) {
  return kind == CableLaw::Kind::Axial ? CableLaw::Kind::Bending : CableLaw::Kind::Axial;
}

}  // namespace pivotry::items
