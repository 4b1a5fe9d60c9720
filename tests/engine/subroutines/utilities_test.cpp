#include "engine/subroutines/utilities.h"

#include <cmath>
#include <numbers>

#include "support/subroutines.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

// From 10 at x = 1 to 18 at x = 5.
double stepAt(StepShape shape, double x, int order) {
  return stepUtility(shape, x, 1, 10, 5, 18, order).values[0];
}

TEST(StepUtilities, HaveTheirClosedForms) {
  // A quarter of the way along.
  EXPECT_DOUBLE_EQ(stepAt(StepShape::Step, 2, 0), 10 + 8 * 5.0 / 32);
  EXPECT_DOUBLE_EQ(stepAt(StepShape::Step5, 2, 0), 10 + 8 * 53.0 / 512);
  EXPECT_DOUBLE_EQ(stepAt(StepShape::Havsin, 2, 0), 10 + 8 * std::pow(std::sin(pi / 8), 2));
}

TEST(StepUtilities, AreLevelOutsideAndAgreeWithDifferences) {
  constexpr double h = 1e-5;
  for (const StepShape shape : {StepShape::Step, StepShape::Step5, StepShape::Havsin}) {
    EXPECT_EQ(stepAt(shape, -3, 0), 10);
    EXPECT_EQ(stepAt(shape, 7, 0), 18);
    for (const double x : {0.0, 1.3, 2.9, 4.6, 6.0}) {
      for (const int order : {1, 2}) {
        const double rise = stepAt(shape, x + h, order - 1) - stepAt(shape, x - h, order - 1);
        EXPECT_NEAR(stepAt(shape, x, order), rise / (2 * h), 1e-8);
      }
    }
  }
}

// The same routines in each language. par[0] chooses the utility, and par[1] its order or id.
// COUSUB returns the result and COUXX the error flag. COUXX2 sends messages.
struct Language {
  std::string name;
  std::string file;
  std::string text;
  std::string options;
};

std::string inC() {
  const std::string body = R"(
    double x = disp[0], y[3];
    int order = par[1], failed = -1;
    switch ((int)par[0]) {
      case 0: c_step(x, 1, 10, disp[1], 18, order, y, &failed); break;
      case 1: c_step5(x, 1, 10, disp[1], 18, order, y, &failed); break;
      case 2: c_havsin(x, 1, 10, disp[1], 18, order, y, &failed); break;
      case 3: c_cubspl(x, 0, disp[1], order, y, &failed); break;
      case 4: c_akispl(x, 0, disp[1], order, y, &failed); break;
    }
  )";
  return "#include \"msolve_c_api.h\"\n" + routineInC("COUSUB", body + "*out = y[0];") +
         routineInC("COUXX", body + R"(*out = failed; c_errmes(*time, "no luck", 0, "STOP");)") +
         routineInC("COUXX2", R"(
    static int passed;
    c_errmes(par[0] == 1, "tooth broken", *id, "STOP");
    c_errmes(par[0] == 2, "tooth worn", *id, "CONTINUE");
    c_usrmes(par[0] == 2, "oil is low", 0, "WARN");
    c_usrmes(par[0] == 2, "all is well", 0, "info_nopad");
    c_usrmes(par[0] == 3, "seized", 0, "FAULT");
    if (par[0] == 4) c_sysfnc("VX", id, 1, out, iflag);
    if (par[0] == 5) c_sysary("VEL", id, 1, out, npar, iflag);
    *out = ++passed;)");
}

std::string inFortran() {
  const std::string body = R"(
    double precision y(3)
    logical failed
    select case (int(par(1)))
      case (0); call step(disp(1), 1d0, 10d0, disp(2), 18d0, int(par(2)), y, failed)
      case (1); call step5(disp(1), 1d0, 10d0, disp(2), 18d0, int(par(2)), y, failed)
      case (2); call havsin(disp(1), 1d0, 10d0, disp(2), 18d0, int(par(2)), y, failed)
      case (3); call cubspl(disp(1), 0d0, int(disp(2)), int(par(2)), y, failed)
      case (4); call akispl(disp(1), 0d0, int(disp(2)), int(par(2)), y, failed)
    end select
  )";
  return routineInFortran("cousub", body + "out(1) = y(1)") +
         routineInFortran("couxx", body +
                                       "out(1) = merge(1, 0, failed)\n"
                                       "call errmes(time > 0, 'no luck', 0, 'STOP')") +
         routineInFortran("couxx2", R"(
    integer, save :: passed = 0
    character(len=40) :: padded = 'tooth broken', action = 'STOP'
    call errmes(par(1) == 1, padded, id, action)
    call errmes(par(1) == 2, 'tooth worn', id, 'CONTINUE')
    call usrmes(par(1) == 2, 'oil is low', 0, 'WARN')
    call usrmes(par(1) == 2, 'all is well', 0, 'INFO_NOPAD')
    call usrmes(par(1) == 3, 'seized', 0, 'FAULT')
    if (par(1) == 4) call sysfnc('VX', id, 1, out, iflag)
    if (par(1) == 5) call sysary('VEL', id, 1, out, npar, iflag)
    passed = passed + 1
    out(1) = passed)");
}

std::string inOctave() {
  const std::string body = R"(
    switch par(1)
      case 0, [y, failed] = m_step(disp(1), 1, 10, disp(2), 18, par(2));
      case 1, [y, failed] = step5(disp(1), 1, 10, disp(2), 18, par(2));
      case 2, [y, failed] = HAVSIN(disp(1), 1, 10, disp(2), 18, int32(par(2)));
      case 3, [y, failed] = m_cubspl(disp(1), 0, disp(2), par(2));
      case 4, [y, failed] = m_akispl(disp(1), 0, disp(2), par(2));
    end
  )";
  return routineInOctave("COUSUB", body + "out = y(1);") +
         routineInOctave("COUSUBXX",
                         body + "out = [failed, 0]; m_errmes(time, 'no luck', 0, 'STOP');") +
         routineInOctave("COUSUBXX2", R"(
    persistent passed = 0;
    m_errmes(par(1) == 1, 'tooth broken', id, 'STOP');
    m_errmes(par(1) == 2, 'tooth worn', id, 'CONTINUE');
    m_usrmes(par(1) == 2, 'oil is low', 0, 'WARN');
    m_usrmes(par(1) == 2, 'all is well', 0, 'INFO_NOPAD');
    m_usrmes(par(1) == 3, 'seized', 0, 'FAULT');
    if par(1) == 4, m_sysfnc('VX', id); end
    if par(1) == 5, m_sysary('VEL', id); end
    passed += 1;
    out = [passed, 0];)");
}

struct Utilities : testing::TestWithParam<Language>, RoutineBench {
  Utilities() {
    // Spline 3 has the points of a cubic, which CUBSPL must give back. Spline 4 has a corner,
    // beside which AKISPL must stay straight.
    const std::vector<double> x = {0, 1, 2, 3, 4, 5, 6};
    const std::vector<double> cube = {0, 1, 8, 27, 64, 125, 216};
    const std::vector<double> corner = {0, 0, 0, 0, 2, 4, 6};
    setup.splines = std::make_shared<Splines>(
        Splines{{3, {Spline::cubic(x, cube), Spline::akima(x, cube)}},
                {4, {Spline::cubic(x, corner), Spline::akima(x, corner)}}});

    const Language& language = GetParam();
    routines = load(language.file.ends_with(".m")
                        ? folder.write(language.file, language.text)
                        : folder.build(language.file, language.text, language.options));
  }

  double result(double utility, double order, double x, double second) {
    setup.par = {utility, order};
    return phi(*routines, {0, {x, second}});
  }

  double flag(double utility, double order, double second, bool stops = false) {
    setup.par = {utility, order};
    return call(*routines, GradientRoutine, {stops ? 1.0 : 0.0, {2, second}})[0];
  }

  double send(double which) {
    setup.par = {which};
    return call(*routines, CurvatureRoutine)[0];
  }

  std::unique_ptr<Routines> routines;
};

TEST_P(Utilities, GiveStepsAndSplinesOrSayWhyNot) {
  EXPECT_DOUBLE_EQ(result(0, 0, 2, 5), 10 + 8 * 5.0 / 32);
  EXPECT_DOUBLE_EQ(result(1, 1, 3, 5), 8 * 1.875 / 4);
  EXPECT_DOUBLE_EQ(result(2, 2, 2, 5), 8 * pi * pi / 2 * std::sqrt(0.5) / 16);
  EXPECT_NEAR(result(3, 0, 2.5, 3), 15.625, 1e-12);
  EXPECT_NEAR(result(3, 1, 2.5, 3), 18.75, 1e-12);
  EXPECT_NEAR(result(3, 2, 2.5, 3), 15, 1e-12);
  EXPECT_NEAR(result(4, 0, 4.5, 4), 3, 1e-12);
  EXPECT_EQ(flag(0, 0, 5), 0);
  EXPECT_EQ(flag(3, 0, 3), 0);
  EXPECT_EQ(linesOf(messages), "");

  EXPECT_TRUE(std::isnan(result(0, 3, 2, 5)));
  EXPECT_EQ(flag(1, 0, 1), 1);
  EXPECT_EQ(flag(4, 0, 9), 1);
  const std::string from = "warning: 'gear': " + routines->nameOf(ValueRoutine);
  EXPECT_TRUE(mentions(linesOf(messages),
                       {from + " asked STEP for the derivative of order 3",
                        "gave STEP5 x0 = 1 and x1 = 1", "asked AKISPL for the spline 9"}));
  EXPECT_TRUE(failsWith([&] { flag(3, 0, 9, true); }, {"no luck", "CUBSPL for the spline 9"}));
}

TEST_P(Utilities, SendMessagesAndStopTheRun) {
  const std::string name = routines->nameOf(CurvatureRoutine);
  EXPECT_EQ(send(0), 1);
  EXPECT_EQ(linesOf(messages), "");

  EXPECT_TRUE(
      failsWith([&] { send(1); }, {name + " stopped the run", "ERRMES: tooth broken (id 7)"}));
  EXPECT_TRUE(failsWith([&] { send(3); }, {name + " stopped the run", "USRMES: seized"}));
  EXPECT_TRUE(failsWith([&] { send(4); }, {name + " called SYSFNC for 'VX'", "ratio form"}));
  EXPECT_TRUE(failsWith([&] { send(5); }, {name + " called SYSARY for 'VEL'", "ratio form"}));

  // None of those has returned into the routine.
  EXPECT_EQ(send(2), 2);
  const std::string from = "'gear': " + name;
  EXPECT_EQ(linesOf(messages), "warning: " + from + " reports an error: tooth worn (id 7)\n" +
                                   "warning: " + from + " says: oil is low\n" +  //
                                   "note: " + from + " says: all is well\n");
}

INSTANTIATE_TEST_SUITE_P(
    Languages, Utilities,
    testing::Values(Language{"C", "gear.c", inC(), "-O2 -fno-asynchronous-unwind-tables"},
                    Language{"CBoundAtOnce", "gear.c", inC(), "-fno-plt -Wl,-z,now -s"},
                    Language{"Fortran", "gear.f90", inFortran()},
                    Language{"FortranWithoutUnderscores", "gear.f90", inFortran(),
                             "-fno-underscoring"},
                    Language{"Octave", "gear.m", inOctave()}),
    [](const testing::TestParamInfo<Language>& info) { return info.param.name; });

}  // namespace
}  // namespace pivotry::test
