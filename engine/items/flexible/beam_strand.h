#pragma once

#include "engine/items/flexible/beam_section.h"
#include "engine/system/strand.h"
#include "engine/system/system_builder.h"

namespace pivotry::items {

/// A beam of BeamElements, with a rigid node at each knot.
class BeamStrand final : public Strand {
 public:
  BeamStrand(std::vector<Knot> sections, const BeamSection& material);

  /// Its mass, as it lies on the nodes.
  std::vector<BodyDescription::Lump> lumps() const;

  /// Once the nodes' centres of mass are known. `links` are by element.
  void join(const System& system, const std::vector<int>& links);

  const BeamElements& elements() const { return elements_; }

  Pose poseAt(double station, std::span<const Pose> X_WN) const override;
  SectionMotion motionAt(double station, const Kinematics& kinematics,
                         std::span<const Vec6> accelerations_W) const override;
  SectionLoad loadAt(double station, const Readout& now) const override;
  Anchor carry(const ResolvedItem& marker, double station, SystemBuilder& builder) const override;
  void addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                   std::span<const Vec6> step,
                                   std::span<Vec6> forces_W) const override;

 private:
  double shareOf(int element, double station) const;
  MassProperties massAt(std::size_t knot) const;
  Vec3 loadPerLengthAt(int knot, const Readout& now) const;

  double massPerLength_;
  Vec3 inertiaPerLength_;
  BeamElements elements_;
  std::vector<Attachment> sections_;  // By knot.
};

}  // namespace pivotry::items
