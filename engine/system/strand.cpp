#include "engine/system/strand.h"

#include <algorithm>
#include <limits>

namespace pivotry {

SectionMotion SectionMotion::shifted(const Pose& X_SF) const {
  const Vec3 lever_W = X_WS.rotation * X_SF.position;
  const Vec3 w_W = velocity_W.tail<3>();
  SectionMotion moved{X_WS * X_SF, velocity_W, acceleration_W};
  moved.velocity_W.head<3>() += w_W.cross(lever_W);
  moved.acceleration_W.head<3>() +=
      acceleration_W.tail<3>().cross(lever_W) + w_W.cross(w_W.cross(lever_W));
  return moved;
}

int Strand::elementAt(double station) const {
  const auto beyond =
      std::ranges::upper_bound(knots.begin() + 1, knots.end() - 1, station, {}, &Knot::station);
  return static_cast<int>(beyond - knots.begin()) - 1;
}

const Strand::Knot& Strand::knotNear(double station) const {
  const int element = elementAt(station);
  const bool isNearStart = station - knots[element].station <= knots[element + 1].station - station;
  return knots[isNearStart ? element : element + 1];
}

SectionMotion Strand::motionOf(const Vec3& point, const Kinematics& kinematics,
                               std::span<const Vec6> accelerations_W) const {
  const double station = std::clamp(point.x(), 0.0, length());
  return motionAt(station, kinematics, accelerations_W).shifted({point - station * Vec3::UnitX()});
}

Pose Strand::frameAt(double station, std::span<const Pose> X_WN) const {
  const double onIt = std::clamp(station, 0.0, length());
  return poseAt(onIt, X_WN) * Pose{-onIt * Vec3::UnitX()};
}

// The nearest chord gives a start, from which the section is slid until its plane holds the point.
double Strand::stationNear(const Vec3& p_W, std::span<const Pose> X_WN) const {
  constexpr int slides = 8;
  const auto centreOf = [&](const Knot& knot) {
    return X_WN[knot.section.node] * knot.section.X_NA.position;
  };
  double station = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t next = 1; next < knots.size(); ++next) {
    const Vec3 from_W = centreOf(knots[next - 1]);
    const Vec3 chord_W = centreOf(knots[next]) - from_W;
    const double share = std::clamp(chord_W.dot(p_W - from_W) / chord_W.squaredNorm(), 0.0, 1.0);
    const double distance = (from_W + share * chord_W - p_W).norm();
    if (distance < least) {
      least = distance;
      station = std::lerp(knots[next - 1].station, knots[next].station, share);
    }
  }
  for (int slide = 0; slide < slides; ++slide) {
    const double ahead = (poseAt(station, X_WN).inverse() * p_W).x();
    station = std::clamp(station + ahead, 0.0, length());
  }
  return station;
}

}  // namespace pivotry
