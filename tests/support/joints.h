#pragma once

#include <gtest/gtest.h>

#include "support/models.h"

namespace pivotry::test {

/// One way to step through time.
struct Integrator {
  const char* name;
  const char* method;
  double stepSize;
};

/// Every method, with fixed steps and with automatic ones. No fixed step divides a round time.
const std::vector<Integrator>& integrators();

/// For tests that must pass with each of integrators().
class EachIntegrator : public testing::TestWithParam<Integrator> {};

inline std::string nameOfIntegrator(const testing::TestParamInfo<Integrator>& info) {
  return info.param.name;
}

/// A workbench for joints.
struct JointBench : Workbench {
  explicit JointBench(const Integrator& integrator = integrators().front());

  /// A body of mass 1 at the origin, with this inertia about every axis, on a joint about z to the
  /// ground. The body is named "NAME body".
  ItemId wheel(const std::string& name, const Assignments& joint, double inertia = 1,
               std::string_view type = "JointRevolute");

  /// "arm": 1 kg at (0.5, 0, 0) under gravity, on the hinge "joint". Its angle counts downwards,
  /// and its inertia about the hinge is 0.25.
  ItemId arm(const Assignments& joint);

  /// A slender bar of mass 1 between two points of the xy plane.
  ItemId bar(const std::string& name, const Vec3& from, const Vec3& to,
             const Vec3& gravity = Vec3::Zero());

  ItemId hinge(const std::string& name, ItemId parent, ItemId child, const Vec3& position,
               const Assignments& values = {});

  /// The bars "crank", "coupler" and "rocker" through A = (0, 0), B, C and D, on the hinges "A" to
  /// "D".
  void fourBar(const Vec3& b, const Vec3& c, const Vec3& d, const Vec3& gravity = Vec3::Zero());

  /// A constant torque about z on the body of a wheel.
  void torque(const std::string& wheel, const Scalar& value);

  ItemId idOf(std::string_view name) { return result().at(name).id; }
  void change(std::string_view name, const Assignments& values);
};

/// An output of any item, now.
Reading readingOf(Simulation& simulation, std::string_view item, std::string_view output);

inline Vec3 vectorOf(Simulation& simulation, std::string_view item, std::string_view output) {
  return readingOf(simulation, item, output).value;
}

inline double valueOf(Simulation& simulation, std::string_view item, std::string_view output) {
  return vectorOf(simulation, item, output).x();
}

/// All messages of a run to `time`, which may fail.
std::string messagesOfRun(const SystemPointer& system, double time);

}  // namespace pivotry::test
