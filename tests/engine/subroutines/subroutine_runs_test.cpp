#include <array>

#include "engine/model/subroutine.h"
#include "support/joints.h"
#include "support/subroutines.h"

namespace pivotry::test {
namespace {

namespace fs = std::filesystem;

enum class Dialect { MotionSolveC, AdamsC, Fortran, Octave };

// The bodies of the three routines, in statements that suit every language. They use q(i) for the
// displacements, p(i) for the parameters and r(i) for the results, and may count in `starts`.
using Bodies = std::array<std::string, 3>;

std::string inC(const Bodies& bodies) {
  std::string text = "#define q(i) disp[i - 1]\n#define p(i) par[i - 1]\n#define r(i) out[i - 1]\n";
  for (const Routine routine : allRoutines) {
    text += routineInC(usualRoutineNames[routine],
                       "static int starts; starts += *iflag;" + bodies[routine]);
  }
  return text;
}

std::string forAdams(const Bodies& bodies) {
  constexpr std::array names = {"Cousub", "Couxx", "Couxx2"};
  std::string text =
      "#include \"slv_c_utils.h\"\n"
      "#define q(i) disp[i - 1]\n#define p(i) coupler->PAR[i - 1]\n#define r(i) out[i - 1]\n";
  for (const Routine routine : allRoutines) {
    text += routineForAdams(names[routine],
                            "static int starts; starts += iflag == 3;" + bodies[routine]);
  }
  return text;
}

std::string inFortran(const Bodies& bodies) {
  std::string text = "#define q disp\n#define p par\n#define r out\n";
  for (const Routine routine : allRoutines) {
    text += routineInFortran(
        usualRoutineNames[routine],
        "integer, save :: starts = 0\nif (iflag) starts = starts + 1\n" + bodies[routine]);
  }
  return text;
}

std::string inOctave(const std::string& name, const std::string& body) {
  return routineInOctave(
      name, "persistent starts = 0; starts += iflag; q = disp; p = par;\n" + body + "\nout = r;");
}

struct SubroutineRuns : testing::TestWithParam<Dialect> {
  fs::path write(const Bodies& bodies) const {
    switch (GetParam()) {
      case Dialect::MotionSolveC: return folder.build("gear.c", inC(bodies));
      case Dialect::AdamsC: return folder.build("gear.c", forAdams(bodies));
      case Dialect::Fortran: return folder.build("gear.F90", inFortran(bodies));
      case Dialect::Octave: break;
    }
    folder.write("COUSUBXX.m", inOctave("COUSUBXX", bodies[GradientRoutine]));
    folder.write("COUSUBXX2.m", inOctave("COUSUBXX2", bodies[CurvatureRoutine]));
    return folder.write("COUSUB.m", inOctave("COUSUB", bodies[ValueRoutine]));
  }

  fs::path shippedExample() const {
    if (GetParam() == Dialect::Octave) {
      return sourcePath("assets/subroutines/gears_matlab/COUSUB.m");
    }
    constexpr std::array sources = {"gears.c", "gears_adams.c", "gears.f90"};
    const std::string source = sources[static_cast<std::size_t>(GetParam())];
    buildLibrary(sourcePath("assets/subroutines/" + source), folder / "gears.so");
    return folder / "gears.so";
  }

  static Assignments subroutine(const fs::path& file, const std::string& par) {
    return {{"form", "subroutine"}, {"subroutine", trustedSubroutine(file)}, {"par", par}};
  }

  // Inertias 1 and 2, and a torque of 1.9 on the first.
  static SystemPointer twoWheels(Assignments coupler) {
    JointBench bench(steps);
    coupler.emplace_back("joint1", bench.wheel("first", {}, 1));
    coupler.emplace_back("joint2", bench.wheel("second", {}, 2));
    bench.torque("first", 1.9);
    bench.add("Coupler", "gear", coupler);
    return bench.compiled();
  }

  static constexpr Integrator steps = {"", "dormandPrince", 0.04};
  SubroutineFolder folder;
};

const Bodies linearGears = {"r(1) = q(2) - p(1)*q(1);", "r(1) = -p(1); r(2) = 1;", "r(2) = 0;"};

TEST_P(SubroutineRuns, GearsShareATorque) {
  Simulation simulation(twoWheels(subroutine(write(linearGears), "USER(3.)")));
  advanceTo(simulation, 0.5);
  EXPECT_NEAR(valueOf(simulation, "first", "JointVelocity"), 0.1 * 0.5, 1e-10);
  EXPECT_NEAR(valueOf(simulation, "second", "JointVelocity"), 0.3 * 0.5, 1e-10);
  EXPECT_TRUE(isNear(vectorOf(simulation, "gear", "JointEffort"), {-1.8, 0.6, 0}, 1e-9));
}

// COUXX2 gives only zeros here, so all of the curvature comes from the mixed derivative.
TEST_P(SubroutineRuns, AProductOfTwoTravelsGivesAThird) {
  JointBench bench(steps);
  Assignments coupler = subroutine(
      write({"r(1) = q(3) - q(1)*q(2);", "r(1) = -q(2); r(2) = -q(1); r(3) = 1;", "r(3) = 0;"}),
      "USER()");
  for (const int i : {1, 2, 3}) {
    const std::string name = "joint" + std::to_string(i);
    const Vec3 velocity(0, 0, i == 3 ? 2 : 1);
    const ItemId body =
        createRigidBody(bench, name + " body",
                        {{{"initialVelocity", velocity}}, {{"mass", 1}, {"inertia", {1, 1, 1}}}});
    coupler.emplace_back(name, createJoint(bench, "JointPrismatic", name, {bench.ground, body},
                                           {{"coordinate", 1}}));
  }
  bench.add("Coupler", "gear", coupler);
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);

  // The masses follow the parabola q3 = q1² = q2² at a constant speed of √6.
  EXPECT_TRUE(
      isNear(vectorOf(simulation, "gear", "JointPosition"), {1.782942, 1.782942, 3.178882}, 1e-6));
}

TEST_P(SubroutineRuns, TheShippedExampleMovesAsItsExpressionDoes) {
  Simulation expected(twoWheels({{"form", "expression"}, {"phi", "q2 - 1.5*q1 - 0.4*sin(q1)"}}));
  const fs::path example = shippedExample();
  Simulation simulation(twoWheels(subroutine(example, "USER(1.5, .4)")));
  advanceTo(expected, 2);
  advanceTo(simulation, 2);
  for (const char* output : {"JointPosition", "JointVelocity", "JointEffort"}) {
    EXPECT_TRUE(
        isNear(vectorOf(simulation, "gear", output), vectorOf(expected, "gear", output), 1e-9));
  }

  // The torque's work has become kinetic energy.
  const Vec3 speeds = vectorOf(simulation, "gear", "JointVelocity");
  EXPECT_NEAR(speeds[0] * speeds[0] / 2 + speeds[1] * speeds[1],
              1.9 * valueOf(simulation, "first", "JointPosition"), 1e-8);

  EXPECT_TRUE(mentions(messagesOfRun(twoWheels(subroutine(example, "USER(1.5)")), 0.1),
                       {"'gear'", "Give USER(mean ratio, swing)"}));
}

// Each routine scales its part by the number of its own initial calls. A count that differed from
// the others would be refused as a wrong derivative.
TEST_P(SubroutineRuns, TheFlagIsSetOnceForEachRoutineBeforeEachRun) {
  const Bodies counting = {"r(1) = q(2) - starts*(q(1) + q(1)*q(1));",
                           "r(1) = -starts*(1 + 2*q(1)); r(2) = 1;", "r(1) = -2*starts; r(2) = 0;"};
  Simulation simulation(twoWheels(subroutine(write(counting), "USER()")));
  for (const int run : {1, 2, 3}) {
    advanceTo(simulation, 0.2);
    const Vec3 q = vectorOf(simulation, "gear", "JointPosition");
    EXPECT_NEAR(q[1] / (q[0] + q[0] * q[0]), run, 1e-6);
    simulation.reset();
  }
}

TEST_P(SubroutineRuns, TheNextRunTakesAChangedFile) {
  Simulation simulation(twoWheels(subroutine(write(linearGears), "USER(3.)")));
  advanceTo(simulation, 0.1);
  write({"r(1) = q(2) + p(1)*q(1);", "r(1) = p(1); r(2) = 1;", "r(2) = 0;"});
  advanceTo(simulation, 0.2);
  EXPECT_NEAR(valueOf(simulation, "second", "JointVelocity"), 0.3 * 0.2, 1e-10);

  simulation.reset();
  advanceTo(simulation, 0.2);
  EXPECT_NEAR(valueOf(simulation, "second", "JointVelocity"), -0.3 * 0.2, 1e-10);
}

std::string nameOfDialect(const testing::TestParamInfo<Dialect>& info) {
  constexpr std::array names = {"MotionSolveC", "AdamsC", "Fortran", "Octave"};
  return names[static_cast<std::size_t>(info.param)];
}

INSTANTIATE_TEST_SUITE_P(Languages, SubroutineRuns,
                         testing::Values(Dialect::MotionSolveC, Dialect::AdamsC, Dialect::Fortran,
                                         Dialect::Octave),
                         nameOfDialect);

}  // namespace
}  // namespace pivotry::test
