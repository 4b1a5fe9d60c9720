#pragma once

#include <span>
#include <vector>

#include "engine/system/batch.h"

// The element between two sections A and B of a geometrically exact beam. Its strains are those of
// the helix through the two frames, in the axes M that lie half-way between them:
//
//   φ = log(R_AB),   Γ = P(φ) R_WMᵀ (p_WB - p_WA),   P = s I - g φ φᵀ,
//
// with s = (θ/2) / sin(θ/2), g = (s - 1) / θ² and θ = |φ|. They depend on the relative pose alone,
// so rigid motion leaves them unchanged, and a circle has no spurious stretch or shear.
//
// A helix cannot bend into an S. So Γy and Γz stand for that bending as well as for shear, and take
// its flexibility: 1/GA + L²/(12 EI). That gives Timoshenko's exact stiffness, with no locking.
// The S is longer than its chord, so the length is  λ² = Γx² + cy Γy² + cz Γz²,  where
// c = 1 + b²/5 - (1 - b)² for the share b that is bending. That gives a cubic's geometric
// stiffness, and tends to Reissner's λ = Γx as elements get short.

namespace pivotry::items {

struct SectionStiffness {
  Vec3 force;              ///< EA, and GA along y and z.
  Vec3 moment;             ///< GJ, and EI about y and z.
  double dampingTime = 0;  ///< Stress = modulus · (strain + this · its rate).
};

/// What B and all beyond it apply to an element.
struct ElementLoad {
  Vec3 force_W;
  Vec3 moment_W;  ///< About the middle of the chord.
};

/// Of the helix from A to B.
double lengthOfElement(const Pose& X_AB);

/// The elements of one beam. They are worked on several at a time, in Packs.
class BeamElements {
 public:
  /// They are unstrained between these sections, each two of which must lie apart.
  BeamElements(std::span<const Pose> X_BS, const SectionStiffness& stiffness);
  ~BeamElements();
  BeamElements(const BeamElements&) = delete;
  BeamElements& operator=(const BeamElements&) = delete;

  /// `links` are the matrix links from the node of each section to that of the next.
  void join(std::span<const Attachment> sections, std::span<const int> links);

  ElementLoad loadOf(int element, const Kinematics& kinematics) const;

  // As in Batch.
  void apply(const Kinematics& kinematics, Equations& equations) const;
  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const;
  void report(const Kinematics& kinematics, Effort& effort) const;

  /// See Strand.
  void addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                   std::span<const Vec6> step, std::span<Vec6> forces_W) const;

 private:
  class Group;

  std::vector<Group> groups_;
};

}  // namespace pivotry::items
