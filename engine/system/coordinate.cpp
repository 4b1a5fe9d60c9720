#include "engine/system/coordinate.h"

#include "engine/system/rotation_measure.h"

namespace pivotry {

bool Coordinate::followsGradient() const {
  return !rotation || rotation->direction == RotationMeasure::Direction::Gradient;
}

Coordinate Coordinate::withTrueGradient() const {
  Coordinate exact = *this;
  if (!followsGradient()) {
    RotationMeasure measure = *rotation;
    measure.direction = RotationMeasure::Direction::Gradient;
    exact.rotation = std::make_shared<RotationMeasure>(std::move(measure));
  }
  return exact;
}

Mat3 Coordinate::slopeOfTorque(const Kinematics& kinematics) const {
  if (rotation) {
    return rotation->slopeOfAxis(kinematics);
  }
  return isAngle() ? Mat3::Zero()
                   : Mat3(skew(direction_W) * skew(kinematics.point(origin).lever_W));
}

double Coordinate::valueOfRotation(const Kinematics& kinematics) const {
  return rotation->value(kinematics);
}

Vec3 Coordinate::axisOfRotation(const Kinematics& kinematics) const {
  return rotation->axisInWorld(kinematics);
}

}  // namespace pivotry
