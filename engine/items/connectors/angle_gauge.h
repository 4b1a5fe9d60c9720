#pragma once

#include "engine/items/connectors/spring.h"

namespace pivotry::items {

/// The angles of R_AB = Rx(α) Ry(β) Rz(γ) between two frames, less an offset. γ counts whole turns.
/// They are singular where β is a right angle, and measure() throws SolverError near there.
class AngleGauge final : public Gauge {
 public:
  /// With `isTwistOnly` it measures γ alone, as its first deflection. `offset` is in that order.
  AngleGauge(const ResolvedItem& item, SystemBuilder& builder, const MarkerPair& markers,
             bool isTwistOnly, const Vec3& offset);

  Deflection measure(const Kinematics& kinematics, const FrameMotion& a,
                     const FrameMotion& b) const override;
  void addCurvature(const Kinematics& kinematics, const FrameMotion& a, const FrameMotion& b,
                    const Vec3& force, PairStiffness& stiffness) const override;

 private:
  std::string item_;
  bool isTwistOnly_;
  Vec3 offset_;
  int twist_;  // In Kinematics::angles.
};

}  // namespace pivotry::items
