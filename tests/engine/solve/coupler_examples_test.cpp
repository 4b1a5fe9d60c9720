#include <numbers>

#include "engine/core/triangle_mesh.h"
#include "support/checks.h"
#include "support/joints.h"
#include "support/problems.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;
constexpr double degree = pi / 180;

TriangleMesh meshInWorld(Simulation& simulation, const std::string& shape) {
  const System& system = simulation.system();
  const Surface& surface =
      *std::ranges::find(system.appearance.surfaces, system.model.at(shape).id, &Surface::item);
  const Pose X_WS = simulation.snapshot().poseOf(surface.anchor);
  TriangleMesh mesh = *surface.mesh;
  for (Vec3& point : mesh.points) {
    point = X_WS * point;
  }
  return mesh;
}

bool rayHits(const TriangleMesh& mesh, const Vec3& origin, const Vec3& direction) {
  return std::ranges::any_of(mesh.triangles, [&](const std::array<int, 3>& corners) {
    const Vec3& first = mesh.points[corners[0]];
    Mat3 sides;
    sides << mesh.points[corners[1]] - first, mesh.points[corners[2]] - first, -direction;
    if (std::abs(sides.determinant()) < 1e-14) {
      return false;
    }
    const Vec3 shares = sides.inverse() * (origin - first);
    return shares.minCoeff() > 0 && shares[0] + shares[1] < 1;
  });
}

// As seen from `eye`: the apex of bevel gears, or a far point on the axes of spur gears.
bool overlap(Simulation& simulation, const std::string& first, const std::string& second,
             const Vec3& eye) {
  const auto covers = [&](const TriangleMesh& cover, const TriangleMesh& other) {
    return std::ranges::any_of(other.points, [&](const Vec3& point) {
      return rayHits(cover, eye, (point - eye).normalized());
    });
  };
  const TriangleMesh a = meshInWorld(simulation, first);
  const TriangleMesh b = meshInWorld(simulation, second);
  return covers(a, b) || covers(b, a);
}

struct Meshing {
  const char* first;
  const char* second;
  const char* coupler;
};

// The teeth clear each other all through the run, but clash if their coupler is a little off.
void expectTeethToMesh(const std::string& example, const std::vector<Meshing>& meshings,
                       const Vec3& eye) {
  const SystemPointer system = loadProblem(example, {});
  Simulation simulation(system);
  for (int sample = 0; sample < 12; ++sample) {
    advanceTo(simulation, 0.37 * sample);
    for (const Meshing& meshing : meshings) {
      EXPECT_FALSE(overlap(simulation, meshing.first, meshing.second, eye))
          << meshing.first << " and " << meshing.second << " at " << simulation.time();
    }
  }
  for (const Meshing& meshing : meshings) {
    const Item& coupler = system->model.at(meshing.coupler);
    const bool isRack = std::string(meshing.second) == "rack teeth";
    ModelEdit edit(system->model);
    edit.set(coupler.id, "offset", 0.2 * 2 * pi * (isRack ? 0.005 : 1));  // A fifth of a tooth.
    Simulation shifted(compile(edit.result()));
    EXPECT_TRUE(overlap(shifted, meshing.first, meshing.second, eye)) << meshing.coupler;
  }
}

TEST(CouplerExamples, TheGearTrainFollowsWillisAndNeedsTheTorqueOfItsReducedInertia) {
  // For each radian of the sun. A planet turns in space at half its speed, against it.
  constexpr double carrier = 12.0 / (12 + 36);
  constexpr double pinion = -carrier * 44 / 16;
  constexpr double rack = 0.08 * pinion;
  constexpr double planetCentre = 0.12 * carrier;
  constexpr double inertia = 0.004 + 3 * (0.004 / 4 + 2 * planetCentre * planetCentre) +
                             0.3 * carrier * carrier + 0.012 * pinion * pinion + 20 * rack * rack;
  constexpr double swing = 240 * degree;
  constexpr double rate = 2 * pi / 8;

  Simulation simulation(loadProblem("gear-train", {}));
  for (const double time : {0.7, 2.0, 3.3, 6.5}) {
    advanceTo(simulation, time);
    const double angle = swing * std::sin(rate * time);
    const double speed = swing * rate * std::cos(rate * time);
    EXPECT_NEAR(sense(simulation, "carrier angle").x(), carrier * angle, 1e-7);
    EXPECT_NEAR(sense(simulation, "rack travel").x(), rack * angle, 1e-7);
    EXPECT_NEAR(vectorOf(simulation, "planet 2", "AngularVelocity").z(), -speed / 2, 1e-6);
    EXPECT_NEAR(sense(simulation, "motor torque").x(),
                -inertia * rate * rate * angle + 50 * rack * rack * speed, 1e-6);
  }
}

TEST(CouplerExamples, TheTeethOfTheGearTrainMesh) {
  expectTeethToMesh("gear-train",
                    {{"sun teeth", "planet 1 teeth", "sun mesh"},
                     {"sun teeth", "planet 2 teeth", "sun mesh"},
                     {"ring gear", "planet 1 teeth", "ring mesh 1"},
                     {"ring gear", "planet 3 teeth", "ring mesh 3"},
                     {"carrier teeth", "pinion teeth", "pinion mesh"},
                     {"pinion teeth", "rack teeth", "rack mesh"}},
                    {0, 0, 1000});
}

// The difference d of the wheels' speeds obeys J d' + c d = brake(t), and a spider turns at 0.8 d.
TEST(CouplerExamples, TheDifferentialGivesOneWheelWhatTheBrakeTakesFromTheOther) {
  constexpr double inertia = 0.05 + 4 * 0.0005 * 0.8 * 0.8;
  constexpr double decay = 0.2 / inertia;
  constexpr double rate = 2 * pi / 10;
  constexpr double cage = 24 * 2 * pi / 60 * 18 / 36;

  Simulation simulation(loadProblem("differential", {}));
  for (const double time : {0.5, 3.0, 5.0, 8.0}) {
    advanceTo(simulation, time);
    const double fading = std::exp(-decay * time);
    const double ofCosine =
        (decay * (std::cos(rate * time) - fading) + rate * std::sin(rate * time)) /
        (decay * decay + rate * rate);
    const double difference = -0.25 / inertia * ((1 - fading) / decay - ofCosine);
    EXPECT_NEAR(sense(simulation, "left speed").x(), cage + difference / 2, 1e-5);
    EXPECT_NEAR(sense(simulation, "right speed").x(), cage - difference / 2, 1e-5);
    const double brake = 0.25 * (1 - std::cos(rate * time));
    EXPECT_NEAR(sense(simulation, "motor torque").x(), (brake + 2 * 0.2 * cage) / 2, 1e-6);
  }
}

TEST(CouplerExamples, TheTeethOfTheDifferentialMesh) {
  expectTeethToMesh("differential",
                    {{"pinion teeth", "crown teeth", "crown mesh"},
                     {"left wheel gear", "spider 1 teeth", "spider mesh 1"},
                     {"right wheel gear", "spider 1 teeth", "spider mesh 1"},
                     {"right wheel gear", "spider 2 teeth", "spider mesh 2"}},
                    {0, 0.2, 0});
}

// A spline through 12 points of a wave has its curvature to (2π/12)²/12, which is 2.3 %.
TEST(CouplerExamples, TheCamLiftsCycloidallyAndWouldLoseItsFollowerAtSpeed) {
  constexpr double rise = 120 * degree;
  constexpr double lift = 0.04;
  for (const int rpm : {20, 400}) {
    const double speed = rpm * 2 * pi / 60;
    const double peakForce = 0.5 * speed * speed * lift * 2 * pi / (rise * rise);
    Simulation simulation(loadProblem("cam", {"speed=" + std::to_string(rpm) + " rpm"}));
    for (const double share : {0.3, 0.55, 0.75}) {
      advanceTo(simulation, (2 * pi + share * rise) / speed);  // In its second turn.
      const double height = lift * (share - std::sin(2 * pi * share) / (2 * pi));
      const double force = 10 + 400 * height + peakForce * std::sin(2 * pi * share);
      EXPECT_NEAR(sense(simulation, "follower lift").x(), height, 1e-4 * lift);
      EXPECT_NEAR(sense(simulation, "contact force").x(), force, 0.002 + 0.025 * peakForce);
    }
    EXPECT_EQ(sense(simulation, "contact force").x() < 0, rpm == 400);
  }
}

TEST(CouplerExamples, TheCamsProfileTouchesItsFollower) {
  for (const char* lift : {"lift=40 mm", "lift=15 mm"}) {
    Simulation simulation(loadProblem("cam", {lift}));
    for (int sample = 0; sample < 30; ++sample) {
      advanceTo(simulation, 0.103 * sample);
      EXPECT_NEAR(boundsOf(meshInWorld(simulation, "cam profile")).max().y(),
                  vectorOf(simulation, "follower", "Position").y(), 1.5e-4);
    }
  }
}

// With r = a + b v, the torque is (I1 + I2 r (r v)') v', whose integral is a cubic in v.
TEST(CouplerExamples, TheVariableSpeedDriveTakesUpTheImpulseOfItsTorque) {
  constexpr double a = 0.5;
  constexpr double b = 0.25;
  constexpr double rate = 2 * pi / 10;
  Simulation simulation(loadProblem("variable-speed-drive", {}));
  for (const double time : {2.0, 5.0, 7.5, 13.0}) {
    advanceTo(simulation, time);
    const Vec3 speeds = sense(simulation, "speeds");
    const double v = speeds[0];
    const double impulse = 0.02 * v + 0.04 * v * (a * a + 1.5 * a * b * v + 2 * b * b * v * v / 3);
    EXPECT_NEAR(impulse, 0.25 * (1 - std::cos(rate * time)) / rate, 1e-5);
    EXPECT_NEAR(speeds[1], (a + b * v) * v, 1e-6);

    // The ball lags a little behind the place where the radii have that ratio.
    const double gain = vectorOf(simulation, "ball", "Position").x() * 0.07 / 0.36;
    EXPECT_NEAR((0.07 + gain) / (0.07 - gain), a + b * v, 0.01);
  }
}

}  // namespace
}  // namespace pivotry::test
