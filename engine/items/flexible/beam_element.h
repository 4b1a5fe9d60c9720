#pragma once

#include <span>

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

/// A section, fixed to a node.
struct ElementEnd {
  ElementEnd() = default;
  explicit ElementEnd(const Attachment& section);

  int node = groundNode;
  bool isNodesOwn = true;  ///< It has the node's centre and axes.
  Vec3 lever_N = Vec3::Zero();
  Quat q_NS = Quat::Identity();
};

/// What B and all beyond it apply to the element.
struct ElementLoad {
  Vec3 force_W;
  Vec3 moment_W;  ///< About the middle of the chord.
  double energy = 0;
  double power = 0;  ///< That the element gives to its nodes.
};

class BeamElement {
 public:
  /// It is unstrained at the relative pose X_AB, whose sections must lie apart.
  BeamElement(const Pose& X_AB, const SectionStiffness& stiffness);

  /// Of the helix from A to B.
  static double lengthOf(const Pose& X_AB);

  /// `link` is the matrix link from the node of A to that of B.
  void join(const Attachment& A, const Attachment& B, int link);

  ElementLoad load(const Kinematics& kinematics) const;
  void apply(const Kinematics& kinematics, Equations& equations) const;
  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const;

  /// See Strand.
  void addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                   std::span<const Vec6> step, std::span<Vec6> forces_W) const;

 private:
  struct Deformation;
  struct Response;
  struct CoreTangent;

  Vec6 slipOf(const Deformation& shape, const Kinematics& kinematics) const;
  Response respond(const Deformation& shape, const Kinematics& kinematics) const;
  void applyLoad(const Deformation& shape, const ElementLoad& load, std::span<Vec6> forces_W) const;
  CoreTangent coreTangent(const Deformation& shape, const Response& response,
                          const TangentRequest& request) const;

  ElementEnd A_;
  ElementEnd B_;
  int link_ = 0;
  Vec3 lengthWeights_;  // 1, cy and cz.
  Vec6 restStrain_;     // λ, Γy, Γz and φ,
  Vec6 stiffness_;      // and what resists each.
  double dampingTime_;
};

}  // namespace pivotry::items
