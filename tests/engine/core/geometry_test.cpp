#include <numbers>

#include "support/checks.h"

namespace pivotry::test {
namespace {

constexpr double rightAngle = std::numbers::pi / 2;

TEST(Geometry, AnglesTurnAboutZFirst) {
  EXPECT_TRUE(
      isNear(rotationFromAngles({rightAngle, 0, rightAngle}) * Vec3::UnitX(), {0, 0, 1}, 1e-15));
}

TEST(Geometry, AnglesGiveBackTheRotationEvenWhereTheyLock) {
  for (const double middle : {0.4, -1.2, rightAngle, -rightAngle, rightAngle - 1e-9}) {
    const Mat3 rotation = rotationFromAngles({0.3, middle, -2.5});
    EXPECT_LT((rotationFromAngles(anglesFromRotation(rotation)) - rotation).norm(), 1e-14)
        << middle;
  }
}

TEST(Geometry, ExponentialMapIsExactOnBothSidesOfItsSeries) {
  const Vec3 axis = Vec3(1, -2, 2) / 3;
  for (const double angle : {0.0, 1e-9, 0.0099, 0.0101, 3.0}) {
    const Quat expected(Eigen::AngleAxisd(angle, axis));
    EXPECT_LT((rotationFromVector(angle * axis).coeffs() - expected.coeffs()).norm(), 4e-16)
        << angle;
  }
}

TEST(Geometry, ZCanBeTurnedAlongAnyAxis) {
  for (const Vec3& axis : {Vec3(0, 0, 2), Vec3(0, 0, -1), Vec3(1, 2, -3), Vec3(1e-9, 0, -1)}) {
    EXPECT_TRUE(isNear(rotationWithZAlong(axis).col(2), axis.normalized(), 1e-15));
  }
}

}  // namespace
}  // namespace pivotry::test
