#include <cmath>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// The midpoint rule over the cube of side 1 about the origin.
MassProperties byQuadrature(const std::function<bool(const Vec3&)>& isInside, double density) {
  constexpr int cells = 160;
  const double cellMass = density / (cells * cells * cells);
  double mass = 0;
  Vec3 moment = Vec3::Zero();
  Mat3 second = Mat3::Zero();
  for (int cell = 0; cell < cells * cells * cells; ++cell) {
    const Eigen::Vector3i index(cell % cells, cell / cells % cells, cell / (cells * cells));
    const Vec3 point = (index.cast<double>().array() + 0.5) / cells - 0.5;
    if (isInside(point)) {
      mass += cellMass;
      moment += cellMass * point;
      second += cellMass * point * point.transpose();
    }
  }
  second -= moment * moment.transpose() / mass;
  return {mass, moment / mass, second.trace() * Mat3::Identity() - second};
}

TEST(Bodies, MassFromShapesAgreesWithQuadrature) {
  struct Case {
    const char* type;
    Assignments dimensions;
    std::function<bool(const Vec3&)> isInside;
  };
  const std::vector<Case> cases = {
      {"ShapeBox",
       {{"size", {0.5, 0.3, 0.2}}},
       [](const Vec3& p) { return (p.array().abs() < Eigen::Array3d(0.25, 0.15, 0.1)).all(); }},
      {"ShapeSphere", {{"radius", 0.3}}, [](const Vec3& p) { return p.norm() < 0.3; }},
      {"ShapeCylinder",
       {{"radius", 0.15}, {"length", 0.5}, {"axis", "y"}},
       [](const Vec3& p) { return std::hypot(p.x(), p.z()) < 0.15 && std::abs(p.y()) < 0.25; }},
      {"ShapeCapsule", {{"radius", 0.15}, {"length", 0.3}}, [](const Vec3& p) {
         return (p - std::clamp(p.x(), -0.15, 0.15) * Vec3::UnitX()).norm() < 0.15;
       }}};
  const Vec3 angles(0.3, -0.5, 0.7);
  const Pose X_BS{{0.1, 0.05, -0.05}, rotationFromAngles(angles)};
  const Pose X_SB = X_BS.inverse();
  const Vec3 knob(-0.38, -0.38, 0.38);

  for (const Case& each : cases) {
    Workbench bench;
    const ItemId body =
        createRigidBody(bench, "body", {{}, {{"massFrom", "shapes"}, {"density", "2.7 g/cm^3"}}});
    const ItemId shape = bench.add(each.type, "shape", each.dimensions);
    bench.set(shape, "body", body);
    bench.set(shape, "localPosition", X_BS.position);
    bench.set(shape, "localRotation", angles);
    bench.add("ShapeSphere", "knob", {{"body", body}, {"radius", 0.1}, {"localPosition", knob}});

    const MassProperties expected = byQuadrature(
        [&](const Vec3& p) { return each.isInside(X_SB * p) || (p - knob).norm() < 0.1; }, 2700);
    const MassProperties actual = bench.compiled()->nodes[1].mass_N;
    EXPECT_NEAR(actual.mass, expected.mass, 2e-3 * expected.mass) << each.type;
    EXPECT_TRUE(isNear(actual.centre, expected.centre, 5e-4)) << each.type;
    EXPECT_LT((actual.inertia - expected.inertia).norm(), 3e-3 * expected.inertia.norm())
        << each.type;
  }
}

TEST(Bodies, TheMotionDoesNotDependOnWhereTheBodysFrameIs) {
  const Vec3 spin_W(1, 5, -2);
  const Mat3 inertia = Vec3(0.05, 0.1, 0.13).asDiagonal();
  const auto centreAndTip = [&](const Vec3& origin_W, const Vec3& angles) {
    const Pose X_BW = Pose{origin_W, rotationFromAngles(angles)}.inverse();
    const Mat3 inertia_B = X_BW.rotation * inertia * X_BW.rotation.transpose();
    Workbench bench;
    const ItemId body =
        createRigidBody(bench, "body",
                        {{{"referencePosition", origin_W},
                          {"referenceRotation", angles},
                          {"initialVelocity", Vec3(spin_W.cross(origin_W))},
                          {"initialAngularVelocity", spin_W}},
                         {{"centerOfMass", X_BW.position},
                          {"inertia", Vec3(inertia_B.diagonal())},
                          {"inertiaProducts", {inertia_B(0, 1), inertia_B(0, 2), inertia_B(1, 2)}}},
                         {0, -g, 0}});
    bench.watch(body, "Position", X_BW * Vec3(1, 2, 3));
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 1);
    return sense(simulation, "Position");
  };
  EXPECT_TRUE(
      isNear(centreAndTip({0.3, -1, 2}, {0.4, 1, -2}), centreAndTip({0, 0, 0}, {0, 0, 0}), 1e-8));
}

TEST(Bodies, ImpossibleMassesAreCaught) {
  Workbench bench;
  const ItemId rod = bench.rod();
  bench.set(rod, "inertia", {1, 2, 1});
  EXPECT_EQ(linesOf(bench.compiled()->warnings), "");
  bench.set(rod, "inertia", {1, 3, 1});
  EXPECT_TRUE(mentions(linesOf(bench.compiled()->warnings), {"'rod'", "no real body"}));
  bench.set(rod, "inertiaProducts", {5, 0, 0});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'rod'", "negative"}));
  bench.set(rod, "massFrom", "shapes");
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'rod'", "Add a shape"}));
}

TEST(Sensors, RotationNeedsAnOrientation) {
  Workbench bench;
  bench.watch(bench.point("ball", 1, Vec3::Zero()), "Rotation");
  EXPECT_TRUE(refuses([&] { bench.compiled(); },
                      {"'Rotation'", "'ball' has no such output", "Choose Position"}));
}

TEST(Sensors, AMarkerSensorSeesTheMarkersFrame) {
  Workbench bench;
  createRigidBody(bench, "body", {{{"initialAngularVelocity", {0, 0, 2}}}});
  bench.add("MarkerBodyRigid", "tip",
            {{"body", "body"}, {"localPosition", {1, 0, 0}}, {"localRotation", {0, 0, 0.5}}});
  for (const char* output : {"Velocity", "Acceleration", "Rotation"}) {
    bench.add("SensorMarker", output, {{"marker", "tip"}, {"output", output}});
  }
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.5);
  const Vec3 outward(std::cos(1.0), std::sin(1.0), 0);
  EXPECT_TRUE(isNear(sense(simulation, "Velocity"), Vec3(0, 0, 2).cross(outward), 1e-12));
  EXPECT_TRUE(isNear(sense(simulation, "Acceleration"), -4 * outward, 1e-12));
  EXPECT_TRUE(isNear(sense(simulation, "Rotation"), {0, 0, 1.5}, 1e-12));
}

}  // namespace
}  // namespace pivotry::test
