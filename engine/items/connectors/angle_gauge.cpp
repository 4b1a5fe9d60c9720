#include "engine/items/connectors/angle_gauge.h"

namespace pivotry::items {
namespace {

// 87°, so that no plausible step jumps over the singular pose.
constexpr double leastCosineOfBeta = 0.05;

struct CardanAngles {
  CardanAngles(const Mat3& R_WA, const Mat3& R_WB)
      : alpha{{-R_WA.col(1), R_WB.col(2)}, {R_WA.col(2), R_WB.col(2)}},
        sineOfBeta{R_WA.col(0), R_WB.col(2)},
        cosineOfBeta(std::sqrt(alpha.squaredRadius())),
        gamma{{-R_WA.col(0), R_WB.col(1)}, {R_WA.col(0), R_WB.col(0)}} {}

  PolarAngle alpha;
  AxisProduct sineOfBeta;
  double cosineOfBeta;
  PolarAngle gamma;
};

}  // namespace

AngleGauge::AngleGauge(const ResolvedItem& item, SystemBuilder& builder, const MarkerPair& markers,
                       bool isTwistOnly, const Vec3& offset)
    : item_(item.name()),
      isTwistOnly_(isTwistOnly),
      offset_(offset),
      twist_(builder.countAngle(item.id(), builder.attach(markers.first),
                                builder.attach(markers.second), 0)) {
  const CardanAngles start(builder.startPose(markers.first).rotation,
                           builder.startPose(markers.second).rotation);
  if (start.cosineOfBeta < leastCosineOfBeta) {
    item.fail(
        "the z axis of its second marker lies along the x axis of its first, where its angles "
        "have no meaning. Turn the markers so that their z axes agree.");
  }
}

Deflection AngleGauge::measure(const Kinematics& kinematics, const FrameMotion& a,
                               const FrameMotion& b) const {
  const CardanAngles angles(a.R_WM, b.R_WM);
  if (angles.cosineOfBeta < leastCosineOfBeta) {
    throw SolverError(item_,
                      "it has turned by nearly a right angle about y, where its angles have no "
                      "meaning. Turn its markers so that the large rotation is about z.");
  }
  Deflection deflection;
  const int twist = isTwistOnly_ ? 0 : 2;
  deflection.value[twist] = kinematics.angles[twist_];
  deflection.onSecond.col(twist) = fromTorque(angles.gamma.gradient());
  if (!isTwistOnly_) {
    deflection.value[0] = angles.alpha.value();
    deflection.value[1] = std::atan2(angles.sineOfBeta.value(), angles.cosineOfBeta);
    deflection.onSecond.col(0) = fromTorque(angles.alpha.gradient());
    deflection.onSecond.col(1) = fromTorque(angles.sineOfBeta.gradient() / angles.cosineOfBeta);
  }
  deflection.value -= offset_;
  deflection.onFirst = -deflection.onSecond;
  return deflection;
}

void AngleGauge::addCurvature(const Kinematics& /*kinematics*/, const FrameMotion& a,
                              const FrameMotion& b, const Vec3& force,
                              PairStiffness& stiffness) const {
  const CardanAngles angles(a.R_WM, b.R_WM);
  stiffness.addAngle(force[isTwistOnly_ ? 0 : 2], angles.gamma);
  if (!isTwistOnly_) {
    stiffness.addAngle(force[0], angles.alpha);

    // β'' = s'' / c + s s' s'ᵀ / c³, for s = sin β and c = cos β.
    const AxisProduct& sine = angles.sineOfBeta;
    const double cosine = angles.cosineOfBeta;
    stiffness.addDotProduct(force[1] / cosine * sine.u, sine.v);
    stiffness.addTurn(force[1] * sine.value() / std::pow(cosine, 3) * sine.gradient() *
                      sine.gradient().transpose());
  }
}

}  // namespace pivotry::items
