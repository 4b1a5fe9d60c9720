#include <cmath>
#include <csignal>
#include <limits>
#include <thread>

#include "support/subroutines.h"

namespace pivotry::test {
namespace {

namespace fs = std::filesystem;

const std::string adamsHeader = "#include \"slv_c_utils.h\"\n";
const std::string motionSolveHeader = "#include \"msolve_c_api.h\"\n";

struct Libraries : testing::Test, RoutineBench {
  std::unique_ptr<Routines> built(const std::string& name, const std::string& text,
                                  const std::string& options = {}) {
    return load(folder.build(name, text, options));
  }

  // The call's inputs, as `routines` return them in turn.
  void expectEchoes(Routines& routines) {
    setup.par = {2.5, -4};
    setup.joints.push_back({13, 'R'});
    const RoutinePoint point{0.25, {1, 2, 3}};
    EXPECT_EQ(phi(routines, point), 7.25);
    EXPECT_EQ(call(routines, GradientRoutine, point), (RoutineResult{1, 2, 3}));
    EXPECT_EQ(call(routines, CurvatureRoutine, point), (RoutineResult{2, -4, 3}));
  }
};

using LibrariesDeathTest = Libraries;

TEST_F(Libraries, MotionSolvesFormGetsItsArguments) {
  const auto routines = built(
      "gear.c", routineInC("COUSUB", "*out = *id + *time + *iflag;") +
                    routineInC("COUXX", "for (int i = 0; i < *ndisp; ++i) out[i] = disp[i];") +
                    routineInC("couxx2", "out[0] = *npar; out[1] = par[1]; out[2] = *ndisp;"));
  expectEchoes(*routines);
  EXPECT_EQ(routines->nameOf(CurvatureRoutine), "couxx2");
}

TEST_F(Libraries, FortranGetsItsArguments) {
  const std::string text =
      routineInFortran("cousub", "if (.not. iflag) out(1) = id + time") +
      routineInFortran("couxx", "out(1:ndisp) = disp(1:ndisp)") +
      routineInFortran("couxx2", "out(1) = npar\nout(2) = par(2)\nout(3) = ndisp");
  const auto routines = built("gear.f90", text);
  expectEchoes(*routines);
  EXPECT_EQ(routines->nameOf(ValueRoutine), "COUSUB");
}

TEST_F(Libraries, AdamsFormGetsItsStructure) {
  const auto routines = built(
      "gear.c",
      adamsHeader + routineForAdams("Cousub", "*out = coupler->ID + time + iflag;") +
          routineForAdams("Couxx",
                          "for (int i = 0; i < 3; ++i)"
                          "  if (coupler->JOINTS[i] == 11 + i && coupler->TYPE[i] == \"RTR\"[i])"
                          "    out[i] = disp[i];") +
          routineForAdams("Couxx2",
                          "out[0] = coupler->NPAR; out[1] = coupler->PAR[1];"
                          "out[2] = coupler->NJOINT;"));
  expectEchoes(*routines);
}

TEST_F(Libraries, TheInitialFlagIsOneOrForAdamsThree) {
  const auto routines =
      built("gear.c", adamsHeader + "static int first, second;\n" +
                          routineInC("COUSUB", "first += *iflag; out[0] = first;") +
                          routineForAdams("Couxx", "second += iflag; out[0] = second;"));
  callInitially(*routines, ValueRoutine);
  callInitially(*routines, GradientRoutine);
  EXPECT_EQ(phi(*routines), 1);
  EXPECT_EQ(call(*routines, GradientRoutine)[0], 3);
  EXPECT_EQ(routines->nameOf(CurvatureRoutine), "");
}

TEST_F(Libraries, EachPointGetsFreshInputsAndNineZeros) {
  const auto routines = built("gear.c", routineInC("COUSUB", R"(
      double sum = *id + *time + par[0] + *npar + disp[0] + *ndisp + *iflag;
      for (int i = 0; i < 9; ++i) sum += out[i];
      *out = sum;
      *id = *npar = *ndisp = *iflag = 99;
      *time = par[0] = disp[0] = 99;)"));
  setup.par = {100};
  const std::vector<RoutinePoint> points = {{0.5, {20}}, {0.25, {30}}};
  std::vector<RoutineResult> results(2, {5, 5, 5});
  routines->call({ValueRoutine, setup, false, points, results, messages});
  EXPECT_EQ(results[0][0], 7 + 0.5 + 100 + 1 + 20 + 2);
  EXPECT_EQ(results[1][0], 7 + 0.25 + 100 + 1 + 30 + 2);
}

TEST_F(Libraries, ResultsBeyondTheWantedOnesGiveAWarning) {
  const auto routines = built("gear.c", routineInC("COUSUB", "out[0] = out[1] = 1;") +
                                            routineInC("COUXX", "out[0] = out[2] = 1;") +
                                            routineInC("COUXX2", "out[8] = 1;"));
  callInitially(*routines, GradientRoutine);
  EXPECT_TRUE(messages.empty());
  for (const Routine routine : allRoutines) {
    call(*routines, routine);
  }
  EXPECT_TRUE(mentions(linesOf(messages), {"warning: 'gear': COUSUB returned 2 values",
                                           "COUXX returned 3", "2, one", "COUXX2 returned 9"}));
}

TEST_F(Libraries, ARenamedRoutineIsFoundInAnyLetterCase) {
  setup.names = {"MyCam", "MYSLOPE", ""};
  const auto routines = built("gear.f90", routineInFortran("mycam", "out(1) = id") +
                                              routineInFortran("myslope", "out(2) = ndisp"));
  EXPECT_EQ(phi(*routines), 7);
  EXPECT_EQ(call(*routines, GradientRoutine)[1], 2);
}

TEST_F(Libraries, ARenamedRoutineTakesItsFormFromItsLetterCaseAndHeader) {
  const std::string ownStructure = "struct sAdamsCoupler { int ID; };\n";
  const auto pointers = [](const std::string& name) { return routineInC(name, "*out = *time;"); };
  const auto adams = [](const std::string& name) { return routineForAdams(name, "*out = time;"); };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"MYCAM", adamsHeader + pointers("MYCAM")},       {"myCam", adamsHeader + adams("myCam")},
      {"MyCam", motionSolveHeader + pointers("MyCam")}, {"myCam", pointers("myCam")},
      {"Mycam", ownStructure + adams("Mycam")},
  };
  for (const auto& [name, text] : cases) {
    setup.names[ValueRoutine] = name;
    EXPECT_EQ(phi(*built("gear.c", text), {1.5}), 1.5) << text;
  }
}

TEST_F(Libraries, CppNeedsNoExternC) {
  const auto routines = built("gear.cpp", adamsHeader + routineInC("COUSUB", "*out = *time;") +
                                              routineForAdams("Couxx", "out[1] = time;"));
  EXPECT_EQ(phi(*routines, {1.5}), 1.5);
  EXPECT_EQ(call(*routines, GradientRoutine, {2.5})[1], 2.5);

  EXPECT_TRUE(failsWith([&] { built("misfit.cpp", "double COUSUB(double q) { return q; }"); },
                        {"COUSUB(double)", "eight pointers"}));
}

TEST_F(Libraries, AnExceptionBecomesAMessage) {
  const auto routines =
      built("gear.cpp", "#include <stdexcept>\n" +
                            routineInC("COUSUB", "throw std::range_error(\"no such tooth\");") +
                            routineInC("COUXX", "throw 5;"));
  EXPECT_TRUE(failsWith([&] { phi(*routines); }, {"COUSUB threw", "no such tooth"}));
  EXPECT_TRUE(failsWith([&] { call(*routines, GradientRoutine); }, {"COUXX threw"}));
}

TEST_F(Libraries, AMissingRoutineIsNamedWithWhatThereIs) {
  const fs::path library =
      folder.build("gear.c", "#include <math.h>\n" + routineInC("COUSUBB", "*out = sin(*time);"));
  EXPECT_TRUE(failsWith([&] { load(library); }, {"COUSUB cannot be loaded", "gear.so", "'cousub_'",
                                                 "'Cousub'", "It has 'COUSUBB'", "cousubName"}));
  setup.names = {"COUSUBB", "SLOPE", ""};
  EXPECT_TRUE(failsWith([&] { load(library); }, {"SLOPE cannot be loaded", "couxxName"}));

  // It uses this function, but does not define it.
  setup.names = {"sin", "", ""};
  EXPECT_TRUE(failsWith([&] { load(library); }, {"sin cannot be loaded", "defines no function"}));
}

TEST_F(Libraries, ARoutineInAFortranModuleIsExplained) {
  const std::string text =
      "module gears\ncontains\n" + routineInFortran("cousub", "out(1) = 1") + "end module\n";
  EXPECT_TRUE(failsWith([&] { built("gear.f90", text); }, {"COUSUB", "module", "BIND(C)"}));
}

TEST_F(Libraries, AnUndefinedSymbolIsFoundBeforeAnyCall) {
  EXPECT_TRUE(failsWith(
      [&] { built("gear.c", "void c_impact(void);\n" + routineInC("COUSUB", "c_impact();")); },
      {"COUSUB cannot be loaded", "gear.so' needs 'c_impact'", "Link"}));
  EXPECT_TRUE(failsWith(
      [&] { built("own.cpp", "void c_step(double);\n" + routineInC("COUSUB", "c_step(1);")); },
      {"c_step(double)", "extern \"C\""}));
}

TEST_F(Libraries, WhatIsNoWholeLibraryIsRefused) {
  const fs::path library = folder.build("gear.c", routineInC("COUSUB", ""));
  fs::resize_file(library, fs::file_size(library) / 2);
  EXPECT_TRUE(failsWith([&] { load(library); }, {"COUSUB", "gear.so", "incomplete"}));
  EXPECT_TRUE(failsWith([&] { load(folder.write("empty.so", "")); }, {"incomplete"}));
  EXPECT_TRUE(failsWith([&] { load(folder.write("gear.txt", "text")); }, {"no shared library"}));
  EXPECT_TRUE(
      failsWith([&] { built("object.c", routineInC("COUSUB", ""), "-c"); }, {"without -c"}));
}

// The C library has both names, and `step` is one of our utilities too.
TEST_F(Libraries, ALibrarysOwnNamesComeFirst) {
  const auto routines =
      built("gear.c", "double daylight = 40;\ndouble step(double x) { return 2 * x; }\n" +
                          routineInC("COUSUB", "*out = daylight + step(*time);"));
  EXPECT_EQ(phi(*routines, {1}), 42);
}

TEST_F(Libraries, ItFindsTheLibrariesBesideIt) {
  folder.build("libteeth.c", "double teeth(void) { return 17; }");
  const std::string text = "double teeth(void);\n" + routineInC("COUSUB", "*out = teeth();");
  EXPECT_TRUE(failsWith([&] { built("lost.c", text, "-L. -lteeth"); },
                        {"COUSUB", "libteeth.so", "LD_LIBRARY_PATH"}));
  EXPECT_EQ(phi(*built("gear.c", text, "-L. -lteeth '-Wl,-rpath,$ORIGIN'")), 17);

  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "")) {
    EXPECT_TRUE(entry.path().extension() == ".c" || entry.path().extension() == ".so") << entry;
  }
}

TEST_F(Libraries, FastMathLeavesOurArithmeticAlone) {
  const auto routines = built("gear.c", routineInC("COUSUB", ""), "-ffast-math");
  const volatile double least = std::numeric_limits<double>::min();
  EXPECT_EQ(std::fpclassify(least / 4), FP_SUBNORMAL);
}

TEST_F(Libraries, CouplersShareALibraryUntilItIsRebuilt) {
  const auto counter = [](const std::string& start) {
    return "inline int& count() { static int n = " + start + "; return n; }\n" +
           routineInC("COUSUB", "*out = ++count();");
  };
  const fs::path library = folder.build("gear.cpp", counter("0"));
  auto first = load(library);
  auto second = load(library);
  EXPECT_EQ(phi(*first), 1);
  EXPECT_EQ(phi(*second), 2);
  EXPECT_FALSE(first->isStale());

  // In place, as `cp` does it.
  folder.write("gear.so", textOf(folder.build("other.cpp", counter("100"))));
  EXPECT_TRUE(first->isStale());
  first = load(library);
  EXPECT_EQ(phi(*first), 101);
  EXPECT_EQ(phi(*second), 3);
  EXPECT_TRUE(second->isStale());
  second = load(library);
  EXPECT_EQ(phi(*second), 102);
  EXPECT_FALSE(second->isStale());
}

TEST_F(Libraries, ExitAndStopEndOnlyTheRun) {
  const auto inC = built("gear.c", "#include <stdlib.h>\n" + routineInC("COUSUB", "exit(4);"));
  EXPECT_TRUE(failsWith([&] { phi(*inC); }, {"COUSUB called exit(4)", "ERRMES"}));

  const auto inFortran = built("cam.f90", routineInFortran("cousub", "stop") +
                                              routineInFortran("couxx", "stop 'no cam'") +
                                              routineInFortran("couxx2", "error stop 3"));
  EXPECT_TRUE(failsWith([&] { phi(*inFortran); }, {"COUSUB reached STOP."}));
  EXPECT_TRUE(failsWith([&] { call(*inFortran, GradientRoutine); }, {"COUXX reached", "no cam"}));
  EXPECT_TRUE(failsWith([&] { call(*inFortran, CurvatureRoutine); }, {"COUXX2 reached STOP 3"}));
}

TEST_F(LibrariesDeathTest, ACrashNamesTheCouplerAndTheRoutine) {
  const auto routines = built(
      "gear.c",
      "#include <assert.h>\nint deeper(int n) { return n < 0 ? 0 : 1 + deeper(n + 1); }\n" +
          routineInC("COUSUB", "*(volatile double *)0 = 1;") +
          routineInC("COUXX", "assert(*npar == 1);") + routineInC("COUXX2", "*out = deeper(0);"));
  EXPECT_EXIT(phi(*routines), testing::KilledBySignal(SIGSEGV),
              "'gear': COUSUB in gear.so.*segmentation fault");
  EXPECT_EXIT(call(*routines, GradientRoutine), testing::KilledBySignal(SIGABRT),
              "'gear': COUXX in gear.so.*abort");

  // A thread's stack has a limit, even where the main one has none.
  const auto overflow = [&] { call(*routines, CurvatureRoutine); };
  EXPECT_EXIT(std::thread(overflow).join(), testing::KilledBySignal(SIGSEGV),
              "'gear': COUXX2 in gear.so");

  // Between calls, nobody is blamed.
  EXPECT_EXIT(std::raise(SIGSEGV), testing::KilledBySignal(SIGSEGV), "^$");
}

TEST_F(LibrariesDeathTest, AnErrorOfFortransRuntimeNamesThemToo) {
  const auto routines =
      built("gear.f90", routineInFortran("cousub", "open(9, file='/no/cam.txt', status='old')"));
  EXPECT_EXIT(phi(*routines), testing::ExitedWithCode(2), "cam.txt.*'gear': COUSUB in gear.so");
}

TEST_F(Libraries, TheHeadersSuitC89AndCpp) {
  const std::string text = adamsHeader + motionSolveHeader + "adams_c_Couxx Couxx;\n" +
                           "DLLFUNC void STDCALL COUSUB(int *id, double *time, double *par, "
                           "int *npar, double *disp, int *ndisp, int *iflag, double *phi) {\n"
                           "  c_step(*time, 0.0, 0.0, 2.0, 8.0, 0, phi, iflag);\n}\n";
  const std::string strict = " -pedantic -Wall -Werror -fvisibility=hidden";
  EXPECT_EQ(phi(*built("old.c", text, "-std=c89" + strict), {1}), 4);
  EXPECT_EQ(phi(*built("new.cpp", text, "-std=c++20" + strict), {1}), 4);
}

}  // namespace
}  // namespace pivotry::test
