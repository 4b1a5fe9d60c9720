#pragma once

#include <span>
#include <vector>

#include "engine/core/cross_section.h"
#include "engine/system/appearance.h"
#include "engine/system/readout.h"

namespace pivotry {

class ResolvedItem;
class SystemBuilder;

/// How a section S moves. Rates are in world axes: first those of its centre, then of its turning.
struct SectionMotion {
  Pose X_WS;
  Vec6 velocity_W = Vec6::Zero();
  Vec6 acceleration_W = Vec6::Zero();

  /// That of a frame that is fixed to the section.
  SectionMotion shifted(const Pose& X_SF) const;
};

/// A slender flexible body. Its sections are known by their station s, the length from its start
/// while it is unstrained, and their x axes run along it. So its point (s, y, z) lies at y and z in
/// the section at s. It is immutable once the system is compiled, and any thread may read it.
class Strand {
 public:
  /// A section that has a node. Between each two lies an element.
  struct Knot {
    double station = 0;
    Anchor section;
    Pose X_BS;  ///< At rest, in any one frame B.
  };

  virtual ~Strand() = default;

  double length() const { return knots.back().station; }

  /// The element that begins with the knot of this index. A knot belongs to the one that it begins.
  int elementAt(double station) const;
  const Knot& knotNear(double station) const;

  // The stations of these must lie on it.

  /// From the poses of the system's nodes.
  virtual Pose poseAt(double station, std::span<const Pose> X_WN) const = 0;

  /// The accelerations are by node. If there are none, the result's mean nothing.
  virtual SectionMotion motionAt(double station, const Kinematics& kinematics,
                                 std::span<const Vec6> accelerations_W) const = 0;

  /// At a knot where a point load makes it jump, it is the value just beyond.
  virtual SectionLoad loadAt(double station, const Readout& now) const = 0;

  /// While the system is built: the section, on some node, for a marker to lie on.
  virtual Anchor carry(const ResolvedItem& marker, double station,
                       SystemBuilder& builder) const = 0;

  /// For statics. `step` leads from one pose to the other, and to first order gives other strains
  /// than it really does. This adds the forces of that difference, as they act in the first pose.
  virtual void addForcesOfUnforeseenStrain(const Kinematics& /*from*/, const Kinematics& /*to*/,
                                           std::span<const Vec6> /*step*/,
                                           std::span<Vec6> /*forces_W*/) const {}

  /// Of any point (s, y, z). Beyond an end, it is rigidly tied to that.
  SectionMotion motionOf(const Vec3& point, const Kinematics& kinematics,
                         std::span<const Vec6> accelerations_W) const;

  /// The frame in which the points of this section have their (s, y, z) as coordinates.
  Pose frameAt(double station, std::span<const Pose> X_WN) const;

  /// That of the section whose centre is nearest.
  double stationNear(const Vec3& p_W, std::span<const Pose> X_WN) const;

  ItemId item;
  std::vector<Knot> knots;     ///< At least two, from the station 0 on.
  bool hasRigidKnots = false;  ///< The pose of each knot is all that its strain depends on.
  CrossSection section;
  bool hasStress = false;  ///< Otherwise the section is only its look.
  Color color;
  bool isShown = true;
  std::vector<int> distributedLoads;  ///< The indices of the loads in proportion to its mass.
};

}  // namespace pivotry
