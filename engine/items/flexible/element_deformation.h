#pragma once

#include "engine/items/flexible/half_way.h"

// The formulas of the element of beam_elements.h, for a Pack of them.

namespace pivotry::items {

/// A translation or a force, and a rotation or a moment. Of strains: (λ, Γy, Γz), and φ.
struct PackPair {
  Vec3Pack linear;
  Vec3Pack angular;

  PackPair operator-(const PackPair& other) const {
    return {linear - other.linear, angular - other.angular};
  }
  PackPair times(const PackPair& other) const {
    return {linear.cwiseProduct(other.linear), angular.cwiseProduct(other.angular)};
  }
  Pack dot(const PackPair& other) const {
    return linear.dot(other.linear) + angular.dot(other.angular);
  }
};

struct ElementPoses {
  QuatPack q_WA;
  QuatPack q_WB;     ///< With the sign that is nearer to that.
  Vec3Pack chord_W;  ///< From A to B.
  Vec3Pack armA_W;   ///< From each node's centre to the middle of the chord.
  Vec3Pack armB_W;
};

/// The loads that belong to some stress, which is what works on each strain.
struct ElementResponse {
  Pack tensionPerLength;
  Vec3Pack onHelix_M;  ///< What works on Γ,
  Vec3Pack onTurn_M;   ///< and on φ at a fixed chord.
  PackPair load_W;     ///< As in ElementLoad.
};

class ElementDeformation {
 public:
  /// The weights are 1, cy and cz.
  ElementDeformation(const ElementPoses& poses, const Vec3Pack& lengthWeights)
      : middle(poses.q_WA, poses.q_WB),
        chord_M(middle.R_WM.transpose() * poses.chord_W),
        strain{middle.timesP(middle.turn_M, chord_M), middle.turn_M} {
    const Vec3Pack weighted = lengthWeights.cwiseProduct(strain.linear);
    strain.linear.x() = sqrt(strain.linear.dot(weighted));
    inverseLength_ = 1 / strain.linear.x();
    lengthGradient_M = inverseLength_ * weighted;
  }

  /// The slip is the motion of B against A at the middle of the chord.
  PackPair rateOfStrain(const PackPair& slip_W) const {
    const Vec3Pack& turn = middle.turn_M;
    const Vec3Pack spin = middle.R_WM.transpose() * slip_W.angular;
    const Vec3Pack turnRate = middle.timesP(turn, spin);
    const Vec3Pack chordRate =
        middle.R_WM.transpose() * slip_W.linear - middle.tau * chord_M.cross(turn.cross(spin));
    Vec3Pack rate = middle.timesP(turn, chordRate) + middle.timesD(turn, chord_M, turnRate);
    rate.x() = lengthGradient_M.dot(rate);
    return {rate, turnRate};
  }

  /// The transpose of that.
  ElementResponse responseTo(const PackPair& stress) const {
    const Vec3Pack& turn = middle.turn_M;
    Vec3Pack onHelix = stress.linear.x() * lengthGradient_M;
    onHelix.tail<2>() += stress.linear.tail<2>();
    const Vec3Pack onTurn = stress.angular + middle.timesDTransposed(turn, chord_M, onHelix);
    const Vec3Pack force = middle.timesP(turn, onHelix);
    const Vec3Pack moment =
        middle.timesP(turn, onTurn) + middle.tau * turn.cross(force.cross(chord_M));
    return {stress.linear.x() * inverseLength_,
            onHelix,
            onTurn,
            {middle.R_WM * force, middle.R_WM * moment}};
  }

  HalfWay middle;
  Vec3Pack chord_M;
  PackPair strain;
  Vec3Pack lengthGradient_M;  ///< ∂λ/∂Γ

 private:
  Pack inverseLength_;
};

}  // namespace pivotry::items
