// Motors whose target is a table.

#include <cmath>
#include <numbers>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

// q = t³, which a spline with not-a-knot ends follows exactly.
constexpr const char* cube = "0, 0; 0.2, 0.008; 0.5, 0.125; 0.6, 0.216; 1, 1";

class TargetTables : public EachIntegrator {
 protected:
  double at(double time, const char* output, const char* joint = "joint") {
    if (!simulation_) {
      simulation_.emplace(bench.compiled());
    }
    advanceTo(*simulation_, time);
    EXPECT_EQ(linesOf(simulation_->takeMessages()), "");
    return valueOf(*simulation_, joint, output);
  }

  JointBench bench{GetParam()};

 private:
  std::optional<Simulation> simulation_;
};

TEST_P(TargetTables, AMotionTakesTheEffortOfItsSplineAndThenHoldsOrGoesOn) {
  bench.setSetting("timeIntegration.endTime", 2);
  bench.wheel("joint", {{"control", "motion"}, {"targetTable", cube}}, 2);
  bench.wheel("on", {{"control", "motion"}, {"targetTable", cube}, {"targetEnds", "extend"}});
  for (const double time : {0.1, 0.5, 0.77, 1.0}) {
    EXPECT_NEAR(at(time, "JointPosition"), time * time * time, 1e-8);
    EXPECT_NEAR(at(time, "JointEffort"), 12 * time, 1e-8);
  }
  EXPECT_NEAR(at(1.5, "JointPosition"), 1, 1e-8);
  EXPECT_NEAR(at(1.5, "JointVelocity"), 0, 1e-8);
  EXPECT_NEAR(at(1.5, "JointEffort"), 0, 1e-8);
  EXPECT_NEAR(at(1.5, "JointPosition", "on"), 2.5, 1e-8);
}

// With 64 pieces, a periodic spline's curvature is off by h² / 12 = 8e-4 of a sine's.
TEST_P(TargetTables, AMotionRepeatsSmoothly) {
  Scalars rows;
  for (int row = 0; row <= 64; ++row) {
    rows.insert(rows.end(), {0.4 * row / 64, 0.01 * std::cos(2 * pi * row / 64)});
  }
  bench.wheel("joint", {{"control", "motion"}, {"targetTable", rows}, {"targetEnds", "repeat"}});
  const double w = 2 * pi / 0.4;
  for (const double time : {0.39, 0.4, 0.41, 0.93}) {
    EXPECT_NEAR(at(time, "JointEffort") / (0.01 * w * w), -std::cos(w * time), 1e-3);
  }
}

TEST_P(TargetTables, OtherControlsGoByLinesOrSteps) {
  bench.wheel("joint", {{"control", "force"}, {"targetTable", "0.3, 0; 0.301, 1000; 0.302, 0"}});
  bench.wheel("ramp", {{"control", "velocity"}, {"targetTable", "0, 0; 0.5, 2; 0.75, 0"}});
  bench.wheel("steps", {{"control", "force"},
                        {"targetTable", "0, 2; 0.1, -1; 0.3, 2"},
                        {"targetInterpolation", "steps"},
                        {"targetEnds", "repeat"}});
  EXPECT_NEAR(at(0.25, "JointEffort", "ramp"), 4, 1e-8);
  EXPECT_NEAR(at(0.6, "JointEffort", "ramp"), -8, 1e-8);
  EXPECT_NEAR(at(1, "JointPosition", "ramp"), 0.75, 1e-6);
  EXPECT_NEAR(at(1, "JointVelocity"), 1, 1e-4);
  EXPECT_NEAR(at(1, "JointVelocity", "steps"), 0.2, 1e-6);
}

TEST_P(TargetTables, AnIndexerAdvancesAndRestsInItsDwells) {
  bench.wheel("joint",
              {{"control", "motion"},
               {"targetTable", "0, 0; 0.05, 0; 0.1, 0; 0.2, 60 deg; 0.25, 60 deg; 0.3, 60 deg"},
               {"targetInterpolation", "akima"},
               {"targetEnds", "advance"}});
  EXPECT_NEAR(at(0.68, "JointPosition"), 2 * pi / 3, 1e-8);
  EXPECT_NEAR(at(0.68, "JointEffort"), 0, 1e-8);
  EXPECT_NEAR(at(0.75, "JointPosition"), 2.5 * pi / 3, 1e-8);
}

INSTANTIATE_TEST_SUITE_P(, TargetTables, testing::ValuesIn(integrators()), nameOfIntegrator);

// A zigzag between 0 and 2 N m has a mean of 1.
TEST(TargetTable, ThousandsOfRowsMayLieInOneStep) {
  Scalars rows;
  for (int row = 0; row <= 2000; ++row) {
    rows.insert(rows.end(), {row * 1e-4, 2 * (row % 2)});
  }
  JointBench bench;
  bench.setSetting("timeIntegration.stepSize", 0.2);
  bench.wheel("joint", {{"control", "force"}, {"targetTable", rows}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.2);
  EXPECT_NEAR(valueOf(simulation, "joint", "JointVelocity"), 0.2, 1e-6);
}

TEST(TargetTable, WhatCannotBeMeantIsRefusedOrWarnedOf) {
  const auto compiled = [](Assignments values) {
    JointBench bench;
    values.emplace_back("control", "motion");
    bench.wheel("joint", values);
    return bench.compiled();
  };
  const auto refusesJoint = [&](const Assignments& values, const std::vector<std::string>& parts) {
    return refuses([&] { compiled(values); }, parts);
  };
  EXPECT_TRUE(refusesJoint({{"targetTable", "0, 0; 1, 5 mm"}}, {"joint", "a length", "rad"}));
  EXPECT_TRUE(refusesJoint({{"targetTable", cube}, {"targetEnds", "repeat"}}, {"advance"}));
  EXPECT_TRUE(refusesJoint({{"targetTable", cube}, {"targetInterpolation", "steps"}}, {"jump"}));
  EXPECT_TRUE(mentions(linesOf(compiled({{"targetTable", cube}, {"target", "t"}})->warnings),
                       {"replaces its target"}));
}

}  // namespace
}  // namespace pivotry::test
