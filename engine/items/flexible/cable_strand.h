#pragma once

#include "engine/items/flexible/cable_element.h"
#include "engine/system/strand.h"

namespace pivotry::items {

/// One planar cable element, with a knot on the position of each of its slope nodes.
class CableStrand final : public Strand {
 public:
  /// `effort` is its place in Readout::efforts.
  CableStrand(CableElement element, int effort);

  const CableElement& element() const { return element_; }

  /// Fills its effort.
  void report(const Kinematics& kinematics, Readout& readout) const;

  /// r' at a station.
  Vec2 slopeAt(double station, const Kinematics& kinematics) const;
  double kineticEnergy(const Kinematics& kinematics) const;

  Pose poseAt(double station, std::span<const Pose> X_WN) const override;
  SectionMotion motionAt(double station, const Kinematics& kinematics,
                         std::span<const Vec6> accelerations_W) const override;
  SectionLoad loadAt(double station, const Readout& now) const override;
  Anchor carry(const ResolvedItem& marker, double station, SystemBuilder& builder) const override;
  void addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                   std::span<const Vec6> step,
                                   std::span<Vec6> forces_W) const override {
    element_.addForcesOfUnforeseenStrain(from, to, step, forces_W);
  }

 private:
  double loadOf(CableLaw::Kind kind, double share, const Readout& now) const;

  CableElement element_;
  int effort_;
};

}  // namespace pivotry::items
