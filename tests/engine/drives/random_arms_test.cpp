// Spatial arms with limits, friction and capped motors on every joint, in no pattern.

#include <fmt/core.h>

#include "engine/solve/scatter.h"
#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

constexpr int jointCount = 4;

SystemPointer randomArm(Scatter& scatter, const Integrator& integrator) {
  const auto between = [&](double low, double high) {
    return low + (high - low) * (1 + scatter.next()) / 2;
  };
  const auto oneOf = [&](const std::vector<const char*>& choices) {
    return choices[static_cast<int>(between(0, static_cast<double>(choices.size())))];
  };
  const auto anyVector = [&] { return Vec3{scatter.next(), scatter.next(), scatter.next()}; };
  JointBench bench(integrator);
  ItemId parent = bench.ground;
  Vec3 place = Vec3::Zero();
  for (int index = 0; index < jointCount; ++index) {
    const Vec3 reach = 0.3 * anyVector();
    const ItemId link =
        createRigidBody(bench, fmt::format("link {}", index),
                        {{{"referencePosition", Vec3(place + reach / 2)}},
                         {{"mass", between(0.3, 3)}, {"inertia", {0.02, 0.03, 0.04}}},
                         {0, -g, 0}});
    const Assignments values = {{"limits", {between(-0.4, -0.05), between(0.05, 0.4)}},
                                {"restitution", oneOf({"0", "0.5"})},
                                {"friction", between(0, 2)},
                                {"control", oneOf({"force", "velocity", "position", "spring"})},
                                {"target", oneOf({"0", "sin(5*t)", "sign(sin(9*t))"})},
                                {"stiffness", 50},
                                {"maxEffort", between(1, 20)}};
    const char* type = oneOf({"JointRevolute", "JointRevolute", "JointPrismatic", "JointScrew"});
    createJoint(bench, type, fmt::format("joint {}", index), {parent, link, place, anyVector()},
                values);
    parent = link;
    place += reach;
  }
  return bench.compiled();
}

void expectLawsKept(const System& system, const Readout& now) {
  for (const Drive& drive : system.drives) {
    const Joint& joint = system.joints[drive.joint];
    const CoordinateMotion q = joint.measure(now.kinematics);
    const Effort& effort = now.efforts[joint.effort];
    EXPECT_NEAR(q.value, std::clamp(q.value, drive.lower, drive.upper), 1e-9);
    EXPECT_LE(std::abs(effort.drive[0]), drive.motor.maxEffort + 1e-6);
    EXPECT_LE(std::abs(effort.friction), drive.friction + 1e-6);
    if (std::abs(q.rate) > 1e-6) {
      EXPECT_EQ(effort.friction, std::copysign(drive.friction, -q.rate));
    }
    if (std::abs(effort.limit) > 1e-6) {
      EXPECT_NEAR(q.value, effort.limit > 0 ? drive.lower : drive.upper, 1e-9);
    }
  }
}

class RandomArms : public EachIntegrator {};

TEST_P(RandomArms, KeepTheirLimitsCapsFrictionAndEnergy) {
  Scatter scatter;
  for (int arm = 0; arm < 12 && !HasFailure(); ++arm) {
    SCOPED_TRACE(arm);
    Simulation simulation(randomArm(scatter, GetParam()));
    for (int sample = 1; sample <= 100 && !HasFailure(); ++sample) {
      advanceTo(simulation, 0.01 * sample);
      expectLawsKept(simulation.system(), simulation.readout());
    }
    EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-3);
    EXPECT_EQ(linesOf(simulation.takeMessages()), "");
  }
}

INSTANTIATE_TEST_SUITE_P(With, RandomArms, testing::ValuesIn(integrators()), nameOfIntegrator);

}  // namespace
}  // namespace pivotry::test
