#pragma once

#include <array>
#include <vector>

#include "engine/items/flexible/cable_curve.h"
#include "engine/items/flexible/cable_law.h"

// The planar cable element in absolute nodal coordinates, with the strains of Gerstmayr and
// Irschik:
//
//   ε = |r'| - 1,   K = (r' × r'') / |r'|²,   δW = ∫ (N δε + M δK) ds.
//
// Each of the two terms has its own quadrature. A CableGroup works out the forces and the tangent.

namespace pivotry {
class SystemBuilder;
}

namespace pivotry::items {

class CableElement {
 public:
  using Kind = CableLaw::Kind;

  /// A point of a quadrature.
  struct Sample {
    Kind kind = Kind::Axial;
    double share = 0;
    double weight = 0;  ///< In metres.
    SpanWeights at;
    double restStrain = 0;
    double restCurvature = 0;

    double rest(Kind wanted) const { return wanted == Kind::Axial ? restStrain : restCurvature; }
  };

  static ParameterTable parameters();

  /// Adds its links, and the masses on them. Throws InputError.
  CableElement(const ResolvedItem& item, const CableNodes& nodes, SystemBuilder& builder);

  const CableNodes& nodes() const { return nodes_; }
  const std::array<int, 6>& links() const { return links_; }
  const std::vector<Sample>& samples() const { return samples_; }
  double length() const { return length_; }
  double mass() const { return mass_; }
  const CableLaw& law(Kind kind) const { return kind == Kind::Axial ? axial_ : bending_; }

  /// Its mass matrix is this times I, by pairs of its nodes.
  Eigen::Matrix4d massMatrix() const;

  /// With the strain of that kind as its own.
  CableLaw::Section sectionAt(Kind kind, double share, const Kinematics& kinematics) const;

  /// Takes a force on the span away from those on its nodes.
  void resist(const CableSpan& resistance, std::span<Vec6> forces_W) const {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      forces_W[nodes_[index]].head<2>() -= signInSpan[index] * resistance.col(columnInSpan[index]);
    }
  }

  /// See Strand.
  void addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                   std::span<const Vec6> step, std::span<Vec6> forces_W) const;

  /// Sets the potential and the power.
  void report(const Kinematics& kinematics, Effort& effort) const;

 private:
  Sample sampleAt(Kind kind, double share, double weight) const;

  CableNodes nodes_;
  std::array<int, 6> links_{};  // Between the nodes (0, 1), (0, 2), ... (2, 3).
  double length_;
  double mass_;
  CableLaw axial_;
  CableLaw bending_;
  double restStrain_;
  double restCurvature_;
  double shareOfReference_;  // So much of the strains of this span adds to those at rest.
  CableSpan reference_;
  std::vector<Sample> samples_;
};

}  // namespace pivotry::items
