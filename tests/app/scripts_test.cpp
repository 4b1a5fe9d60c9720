#include <csignal>

#include "app/program.h"
#include "engine/io/files.h"

namespace pivotry::test {
namespace {

const std::string withDisplay = "'" + sourcePath("tests/with_display").string() + "' 1440x900";

// A free unit mass under the force 6t is at x = t³.
const char* const cubicScript = R"(import exudyn as exu
from exudyn.utilities import *

RATE = 6

def push(mbs, t, loadVector):
    open("called", "w").close()
    return [RATE * t, 0, 0]

SC = exu.SystemContainer()
mbs = SC.AddSystem()
ball = mbs.CreateMassPoint(name="ball", physicsMass=1)
force = mbs.CreateForce(name="ramp", bodyNumber=ball, loadVectorUserFunction=push)
mbs.AddSensor(SensorBody(name="place", bodyNumber=ball, storeInternal=True,
                         outputVariableType=exu.OutputVariableType.Position))
mbs.Assemble()
settings = exu.SimulationSettings()
)";

const char* const solveAndPrint = R"(mbs.SolveDynamic(settings)
print(f"x = {mbs.GetSensorValues(0)[0]:.3f}")
)";

const char* const waitsForUser = R"(SC.renderer.Start()
SC.renderer.DoIdleTasks()
mbs.SolveDynamic(settings)
mbs.WaitForUserToContinue()
SC.renderer.Stop()
mbs.SolutionViewer()
print("the end")
)";

// It sends itself Ctrl-C once the solve is under way.
const char* const endlessSolve = R"(import os, signal, threading
mbs.SetLoadParameter(force, "loadVectorUserFunction", 0)
settings.timeIntegration.endTime = 1e9
settings.timeIntegration.numberOfSteps = 10**9
settings.solutionSettings.writeSolutionToFile = False
settings.solutionSettings.sensorsWritePeriod = 1e8
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
)";

class Scripts : public Program {
 protected:
  void write(const std::string& rest) { writeFile(folder / "cubic.py", cubicScript + rest); }
  bool wasCalled() { return std::filesystem::remove(folder / "called"); }
};

TEST_F(Scripts, RunAsUnderPython) {
  std::filesystem::create_directory(folder / "lib");
  writeFile(folder / "lib/neighbour.py", "VALUE = 42\n");
  writeFile(folder / "lib/main.py", R"(import atexit, sys
import exudyn, neighbour, pivotry, numpy, scipy.linalg
import matplotlib.pyplot as plt
atexit.register(print, "goodbye")
plt.plot(scipy.linalg.eigvalsh(numpy.eye(2)))
plt.savefig("plot.png")
plt.show()
print(__name__, sys.argv, neighbour.VALUE, exudyn is pivotry, input())
sys.exit(7)
)");
  writeFile(folder / "typed", "hello\n");
  EXPECT_EQ(pivotry("run lib/main.py -- --end 'a b' -- <typed"), 7) << errors;
  EXPECT_EQ(output, "__main__ ['lib/main.py', '--end', 'a b', '--'] 42 True hello\ngoodbye\n");
  EXPECT_EQ(sizeOfPng("plot.png"), std::pair(640, 480));
}

TEST_F(Scripts, SolveWithAPythonFunctionAlsoInChildProcesses) {
  write(std::string(R"(import multiprocessing
if __name__ == "__main__":
    for method in ("fork", "spawn"):
        child = multiprocessing.get_context(method).Process(target=int)
        child.start()
        child.join()
        assert child.exitcode == 0
)") + solveAndPrint);
  ASSERT_EQ(pivotry("run cubic.py"), 0) << errors;
  EXPECT_EQ(output, "x = 1.000\nx = 1.000\n");
}

TEST_F(Scripts, AnExceptionIsStatus1WithItsTracebackAndItem) {
  write(std::string("RATE = None\n") + solveAndPrint);
  EXPECT_EQ(pivotry("run cubic.py"), 1);
  EXPECT_TRUE(mentions(errors, {"'ramp'", "TypeError", "cubic.py\", line 8, in push"}));
}

TEST_F(Scripts, CtrlCStopsASolve) {
  write(std::string(endlessSolve) + R"(try:
    mbs.SolveDynamic(settings)
except KeyboardInterrupt:
    print("stopped", 0 < mbs.systemData.GetTime() < 1e9)
)");
  EXPECT_EQ(pivotry("run cubic.py"), 0) << errors;
  EXPECT_EQ(output, "stopped True\n");

  write(std::string(endlessSolve) + solveAndPrint);
  const int status = pivotry("run cubic.py");
  EXPECT_TRUE(status == -1 || status == 128 + SIGINT) << status;
  EXPECT_TRUE(mentions(errors, {"KeyboardInterrupt"}));
}

TEST_F(Scripts, NothingWaitsWithoutAWindow) {
  write(waitsForUser);
  for (const auto& [option, launcher] : {std::pair("", ""),
                                         {"", "DISPLAY=/nonexistent"},
                                         {"", "QT_QPA_PLATFORM=offscreen"},
                                         {" --no-window", withDisplay.c_str()}}) {
    EXPECT_EQ(pivotry(std::string("run cubic.py") + option, launcher), 0) << launcher << errors;
    EXPECT_TRUE(mentions(output + errors, {"the end", "no window"})) << launcher;
  }
}

TEST_F(Scripts, TheRendererIsOurWindowAndKeepsTheExitStatus) {
  write(R"(import sys
SC.visualizationSettings.exportImages.saveImageFileName = "view"
print("open", SC.renderer.Start(), SC.renderer.IsActive())
mbs.SolveDynamic(settings)
SC.renderer.RedrawAndSaveImage()
sys.exit(3)
)");
  EXPECT_EQ(pivotry("run cubic.py", withDisplay), 3) << output << errors;
  EXPECT_TRUE(mentions(output, {"open True True"}));
  EXPECT_GT(sizeOfPng("view00000.png").first, 300);
}

TEST_F(Scripts, OtherCommandsTakeTheModelAtTheFirstDynamicSolve) {
  write(std::string("import sys\nprint('given', sys.argv[1:])\n"
                    "mbs.CreateCartesianSpringDamper(bodyNumbers=[mbs.CreateGround(), ball], "
                    "stiffness=[100, 100, 100])\nmbs.Assemble()\n") +
        solveAndPrint);
  ASSERT_EQ(pivotry("check --json cubic.py -- one"), 0) << errors;
  EXPECT_TRUE(output.starts_with("{"));
  EXPECT_TRUE(mentions(output, {R"("degreesOfFreedom": 3)"}));
  EXPECT_TRUE(mentions(errors, {"given ['one']", "first dynamic solve"}));
  ASSERT_EQ(pivotry("modes cubic.py"), 0) << errors;
  EXPECT_TRUE(mentions(output, {"1.5915494"}));
  ASSERT_EQ(pivotry("render cubic.py -o a.png --size 64x48 --time 0.5"), 0) << errors;
  EXPECT_EQ(sizeOfPng("a.png"), std::pair(64, 48));
}

TEST_F(Scripts, ConvertedCodeRunsOnlyWithTrust) {
  write(solveAndPrint);
  ASSERT_EQ(pivotry("convert cubic.py cubic.pivotry"), 0) << errors;
  wasCalled();
  for (const char* command : {"run", "check", "modes", "render -o a.png"}) {
    EXPECT_EQ(pivotry(command + std::string(" cubic.pivotry")), 2) << command;
    EXPECT_TRUE(mentions(errors, {"cubic.pivotry", "'ramp'", "--trust"}));
  }
  ASSERT_EQ(pivotry("convert cubic.pivotry copy.pivotry"), 0) << errors;
  ASSERT_EQ(pivotry("convert copy.pivotry again.py"), 0) << errors;
  EXPECT_TRUE(mentions(errors, {"Read it first"}));
  EXPECT_FALSE(wasCalled());

  ASSERT_EQ(pivotry("run copy.pivotry --trust --csv out.csv"), 0) << errors;
  EXPECT_TRUE(wasCalled());
  EXPECT_NEAR(readCsv(folder / "out.csv").back()[1], 1, 1e-4);

  ASSERT_EQ(pivotry("convert again.py again.pivotry"), 0) << errors;
  ASSERT_EQ(pivotry("run again.pivotry --trust --end 2 --csv out.csv"), 0) << errors;
  EXPECT_NEAR(readCsv(folder / "out.csv").back()[1], 8, 1e-3);
}

TEST_F(Scripts, AnExampleBecomesAScriptThatGivesTheSameMotion) {
  const std::string example = "'" + sourcePath("assets/examples/four-bar.pivotry").string() + "'";
  ASSERT_EQ(pivotry("convert " + example + " linkage.py"), 0) << errors;
  ASSERT_EQ(pivotry("convert linkage.py linkage.pivotry"), 0) << errors;
  ASSERT_EQ(pivotry("run " + example + " --end 0.5 --csv first.csv"), 0) << errors;
  ASSERT_EQ(pivotry("run linkage.pivotry --end 0.5 --csv second.csv"), 0) << errors;
  const std::vector<double> first = readCsv(folder / "first.csv").back();
  const std::vector<double> second = readCsv(folder / "second.csv").back();
  ASSERT_GT(first.size(), 1U);
  ASSERT_EQ(first.size(), second.size());
  for (std::size_t column = 0; column < first.size(); ++column) {
    EXPECT_NEAR(first[column], second[column], 1e-9);
  }
}

TEST_F(Scripts, BadUseIsStatus2AndSaysWhy) {
  write("");
  writeFile(folder / "empty.py", "");
  writeFile(folder / "broken.py", "def f(:\n");
  writeFile(folder / "quits.py", "raise SystemExit(4)\n");
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {"run absent.py", {"absent.py", "No such file"}},
      {"run cubic.py --end 2", {"--end", "after --"}},
      {"run a.pivotry --no-window", {"for scripts"}},
      {"cubic.py", {"no display"}},
      {"check empty.py", {"empty.py", "no model"}},
      {"check broken.py", {"SyntaxError", "line 1"}},
      {"check quits.py", {"sys.exit(4)"}},
      {"convert cubic.py cubic.txt", {"cubic.txt", ".pivotry"}},
      {"convert cubic.py ./cubic.py", {"the script itself"}}};
  for (const auto& [arguments, parts] : cases) {
    EXPECT_EQ(pivotry(arguments), 2) << arguments;
    EXPECT_TRUE(mentions(errors, parts));
  }
}

}  // namespace
}  // namespace pivotry::test
