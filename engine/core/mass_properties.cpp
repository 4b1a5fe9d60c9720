#include "engine/core/mass_properties.h"

#include <Eigen/Eigenvalues>

namespace pivotry {
namespace {

// The parallel-axis theorem.
Mat3 inertiaAbout(const MassProperties& part, const Vec3& point) {
  const Mat3 offset = skew(part.centre - point);
  return part.inertia + part.mass * offset.transpose() * offset;
}

}  // namespace

MassProperties MassProperties::transformed(const Pose& X_AB) const {
  return {mass, X_AB * centre, X_AB.rotation * inertia * X_AB.rotation.transpose()};
}

MassProperties MassProperties::scaled(double factor) const {
  return {factor * mass, centre, factor * inertia};
}

MassProperties MassProperties::operator+(const MassProperties& other) const {
  MassProperties sum;
  sum.mass = mass + other.mass;
  const double share = sum.mass > 0 ? other.mass / sum.mass : 0;
  sum.centre = (1 - share) * centre + share * other.centre;
  sum.inertia = inertiaAbout(*this, sum.centre) + inertiaAbout(other, sum.centre);
  return sum;
}

PrincipalInertia principalInertia(const Mat3& inertia) {
  const Eigen::SelfAdjointEigenSolver<Mat3> solver(inertia);
  PrincipalInertia principal{solver.eigenvalues(), solver.eigenvectors()};
  principal.axes.col(2) = principal.axes.col(0).cross(principal.axes.col(1));
  return principal;
}

}  // namespace pivotry
