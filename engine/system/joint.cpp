#include "engine/system/joint.h"

namespace pivotry {

PolarAngle Freedom::angle(const Mat3& R_WA, const Mat3& R_WB) const {
  if (axis == 0) {
    return {{R_WA.col(2), R_WB.col(1)}, {R_WA.col(1), R_WB.col(1)}};
  }
  if (axis == 1) {
    return {{R_WA.col(0), R_WB.col(2)}, {R_WA.col(0), R_WB.col(0)}};
  }
  return {{R_WA.col(1), R_WB.col(0)}, {R_WA.col(0), R_WB.col(0)}};
}

CoordinateMotion Freedom::measure(const FrameMotion& a, const FrameMotion& b) const {
  if (isTurn) {
    const PolarAngle turn = angle(a.R_WM, b.R_WM);
    const Vec3 gradient = turn.gradient();
    return {turn.value(), gradient.dot(b.w_WM - a.w_WM), fromTorque(-gradient),
            fromTorque(gradient)};
  }
  const Vec3 u = a.R_WM.col(axis);
  const Vec3 d = b.p_WM - a.p_WM;
  return {u.dot(d), u.dot(b.v_WM - a.v_WM - a.w_WM.cross(d)), -stack(u, (a.lever_W + d).cross(u)),
          b.fromForce(u)};
}

double Freedom::bias(const FrameMotion& a, const FrameMotion& b) const {
  if (isTurn) {
    return angle(a.R_WM, b.R_WM).bias(a.w_WM, b.w_WM);
  }
  const Vec3 u = a.R_WM.col(axis);
  const Vec3 uRate = a.w_WM.cross(u);
  return a.w_WM.cross(uRate).dot(b.p_WM - a.p_WM) + 2 * uRate.dot(b.v_WM - a.v_WM) +
         u.dot(b.centripetal() - a.centripetal());
}

Pose Joint::displacement(const Vec3& coordinates) const {
  Pose X_AB{{0, 0, pitch * coordinates[0]}};
  for (int index = 0; index < size(); ++index) {
    const Vec3 along = coordinates[index] * Vec3::Unit(freedoms[index].axis);
    X_AB = X_AB *
           (freedoms[index].isTurn ? Pose{Vec3::Zero(), rotationFromAngles(along)} : Pose{along});
  }
  return X_AB;
}

Vec3 Joint::coordinatesFrom(const Pose& X_AB, double turn) const {
  if (isBall()) {
    return anglesFromRotation(X_AB.rotation);
  }
  Vec3 values = Vec3::Zero();
  for (int index = 0; index < size(); ++index) {
    const Freedom& freedom = freedoms[index];
    if (!freedom.isTurn) {
      values[index] = X_AB.position[freedom.axis];
    } else {
      values[index] =
          countsTurns(index) ? turn : freedom.angle(Mat3::Identity(), X_AB.rotation).value();
    }
  }
  return values + Vec3::Zero();  // No negative zeros.
}

Vec3 Joint::coordinates(const Kinematics& kinematics) const {
  const FrameMotion a = kinematics.frame(first);
  const FrameMotion b = kinematics.frame(second);
  return coordinatesFrom(Pose{a.p_WM, a.R_WM}.inverse() * Pose{b.p_WM, b.R_WM},
                         angle == noAngle ? 0 : -kinematics.angles[angle]);
}

Vec3 Joint::rates(const Kinematics& kinematics) const {
  if (isBall()) {
    const FrameMotion a = kinematics.frame(first);
    return a.R_WM.transpose() * (kinematics.nodes[second.node].w_WN - a.w_WM);
  }
  Vec3 values = Vec3::Zero();
  for (int index = 0; index < size(); ++index) {
    values[index] = measure(kinematics, index).rate;
  }
  return values;
}

CoordinateMotion Joint::measure(const Kinematics& kinematics, int index) const {
  CoordinateMotion motion =
      freedoms[index].measure(kinematics.frame(first), kinematics.frame(second));
  if (countsTurns(index)) {
    motion.value = -kinematics.angles[angle];
  }
  return motion;
}

}  // namespace pivotry
