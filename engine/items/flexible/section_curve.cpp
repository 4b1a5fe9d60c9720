#include "engine/items/flexible/section_curve.h"

#include <array>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"

namespace pivotry::items {
namespace {

// A shorter element, as a share of the whole, is lost in the round-off of its ends.
constexpr double shortestShare = 1e-9;

// Of the angle between one element and the next, at 120 degrees.
constexpr double leastCosine = -0.5;

// The least turn from one unit vector to another. It is about z if they are opposite.
Mat3 turnBetween(const Vec3& from, const Vec3& to) {
  const Vec3 axis = from.cross(to);
  const Quat turn(1 + from.dot(to), axis.x(), axis.y(), axis.z());
  return (turn.norm() > 1e-12 ? turn.normalized() : Quat(0, 0, 0, 1)).toRotationMatrix();
}

// Weights on the centre and the x axis of A, and then on those of B.
struct Cubic {
  // The tangents are so long that the middle of a circular arc lies on it.
  Cubic(const Pose& X_WA, const Pose& X_WB, double share) {
    const double cosineOfHalf = (X_WA.rotation.col(0) + X_WB.rotation.col(0)).norm() / 2;
    const double reach = 2 * (X_WB.position - X_WA.position).norm() / (1 + cosineOfHalf);
    const double rest = 1 - share;
    point = {rest * rest * (1 + 2 * share), reach * share * rest * rest,
             share * share * (1 + 2 * rest), -reach * share * share * rest};
    tangent = {-6 * share * rest, reach * rest * (1 - 3 * share), 6 * share * rest,
               reach * share * (1 - 3 * rest)};
  }

  Eigen::Vector4d point;
  Eigen::Vector4d tangent;
};

using Ends = Eigen::Matrix<double, 3, 4>;

Ends endsOf(const Vec3& centreA, const Vec3& axisA, const Vec3& centreB, const Vec3& axisB) {
  Ends ends;
  ends << centreA, axisA, centreB, axisB;
  return ends;
}

Ends endsOf(const Pose& X_WA, const Pose& X_WB) {
  return endsOf(X_WA.position, X_WA.rotation.col(0), X_WB.position, X_WB.rotation.col(0));
}

Vec3 rateOfAxis(const SectionMotion& section) {
  return section.velocity_W.tail<3>().cross(section.X_WS.rotation.col(0));
}

Vec3 accelerationOfAxis(const SectionMotion& section) {
  return section.acceleration_W.tail<3>().cross(section.X_WS.rotation.col(0)) +
         section.velocity_W.tail<3>().cross(rateOfAxis(section));
}

Vec3 mirrored(const Vec3& vector, const Vec3& line) {
  const Vec3 along = line.normalized();
  return 2 * along.dot(vector) * along - vector;
}

std::vector<Vec3> checkedChords(std::span<const Vec3> points) {
  if (points.size() < 2) {
    throw InputError(fmt::format("it has {} {}, but needs at least two. Give it more points.",
                                 points.size(), points.size() == 1 ? "point" : "points"));
  }
  std::vector<Vec3> chords;
  double length = 0;
  for (std::size_t next = 1; next < points.size(); ++next) {
    length += chords.emplace_back(points[next] - points[next - 1]).norm();
  }
  for (std::size_t index = 0; index < chords.size(); ++index) {
    if (!(chords[index].norm() > shortestShare * length)) {
      throw InputError(
          fmt::format("its points {} and {}, counted from 0, coincide, but an element must have a "
                      "length. Remove one of them.",
                      index, index + 1));
    }
    if (index > 0 && chords[index].normalized().dot(chords[index - 1].normalized()) < leastCosine) {
      throw InputError(
          fmt::format("it turns back by more than 120 degrees at its point {}, counted from 0, but "
                      "must be smooth. Add points there, or weld two beams for a corner.",
                      index));
    }
  }
  return chords;
}

}  // namespace

Pose poseBetween(const Pose& X_WA, const Pose& X_WB, double share) {
  const Cubic cubic(X_WA, X_WB, share);
  const Ends ends = endsOf(X_WA, X_WB);
  const Vec3 turn_A = vectorFromRotation(Quat(X_WA.rotation.transpose() * X_WB.rotation));
  const Mat3 even = X_WA.rotation * rotationFromVector(share * turn_A).toRotationMatrix();
  return {ends * cubic.point, turnBetween(even.col(0), (ends * cubic.tangent).normalized()) * even};
}

SectionMotion motionBetween(const SectionMotion& A, const SectionMotion& B, double share) {
  const Cubic cubic(A.X_WS, B.X_WS, share);
  const Ends velocities =
      endsOf(A.velocity_W.head<3>(), rateOfAxis(A), B.velocity_W.head<3>(), rateOfAxis(B));
  const Ends accelerations = endsOf(A.acceleration_W.head<3>(), accelerationOfAxis(A),
                                    B.acceleration_W.head<3>(), accelerationOfAxis(B));

  // The tangent gives the turning across it, and the ends give that about it.
  const Vec3 tangent = endsOf(A.X_WS, B.X_WS) * cubic.tangent;
  const Vec3 x = tangent.normalized();
  const Vec3 rate = velocities * cubic.tangent / tangent.norm();
  const Vec3 acceleration = accelerations * cubic.tangent / tangent.norm();
  const Vec3 meanW = (1 - share) * A.velocity_W.tail<3>() + share * B.velocity_W.tail<3>();
  const Vec3 meanAlpha =
      (1 - share) * A.acceleration_W.tail<3>() + share * B.acceleration_W.tail<3>();
  const Vec3 w_W = x.cross(rate) + x.dot(meanW) * x;
  const Vec3 alpha_W = x.cross(acceleration) - 2 * x.dot(rate) * x.cross(rate) +
                       x.dot(meanW) * w_W.cross(x) + x.dot(meanAlpha) * x;
  return {poseBetween(A.X_WS, B.X_WS, share), stack(velocities * cubic.point, w_W),
          stack(accelerations * cubic.point, alpha_W)};
}

std::vector<Pose> sectionsOnArc(double length, double angle, int partCount) {
  std::vector<Pose> sections;
  for (int index = 0; index <= partCount; ++index) {
    const double station = length * index / partCount;
    const double half = angle * index / partCount / 2;
    const double chord = half == 0 ? station : station * std::sin(half) / half;
    sections.push_back(
        {chord * Vec3(std::cos(half), std::sin(half), 0), rotationFromAngles({0, 0, 2 * half})});
  }
  return sections;
}

std::vector<Pose> sectionsThrough(std::span<const Vec3> points) {
  const std::vector<Vec3> chords = checkedChords(points);
  std::vector<Vec3> tangents(points.size(), chords.front().normalized());
  for (std::size_t index = 1; index < chords.size(); ++index) {
    tangents[index] = (chords[index - 1] / chords[index - 1].squaredNorm() +
                       chords[index] / chords[index].squaredNorm())
                          .normalized();
  }
  tangents.front() = mirrored(tangents[1], chords.front());
  tangents.back() = mirrored(tangents[tangents.size() - 2], chords.back());

  std::vector<Pose> sections;
  Mat3 axes = Mat3::Identity();
  for (std::size_t index = 0; index < points.size(); ++index) {
    axes = Quat(turnBetween(axes.col(0), tangents[index]) * axes).normalized().toRotationMatrix();
    sections.push_back({points[index], axes});
  }
  return sections;
}

}  // namespace pivotry::items
