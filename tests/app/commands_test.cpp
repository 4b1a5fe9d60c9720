#include "app/program.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

class Commands : public Program {
 protected:
  Commands() {
    Workbench bench;
    bench.setParameter("gravity", 9.81);
    bench.setParameter("limit", 100);
    const ItemId ball = bench.point("ball", 2, {1, 0, 0});
    bench.set(createGravity(bench, ball, {0, 0, 0}), "loadVector", "0, 0, -gravity");
    createForce(bench, "fuse", {ball}, {{"loadVectorUserFunction", "0*sqrt(limit - t), 0, 0"}});
    bench.watch(ball, "Position");
    saveModel(bench.result(), folder / "fall.pivotry");
  }
};

TEST_F(Commands, RunWritesSensorsAndTheLastAssignmentWins) {
  ASSERT_EQ(pivotry("run --set gravity=1 fall.pivotry --set 'gravity=4 m/s^2' --end 2 --step '10 "
                    "ms' --csv out.csv"),
            0)
      << errors;
  EXPECT_TRUE(mentions(output, {"Finished at t = 2 s", "200 steps", "3 degrees of freedom"}));
  EXPECT_TRUE(textOf(folder / "out.csv")
                  .starts_with("t [s],Position.x [m],Position.y [m],Position.z [m]\n0,1,0,0\n"));
  const auto rows = readCsv(folder / "out.csv");
  ASSERT_EQ(rows.size(), 201U);
  EXPECT_NEAR(rows.back()[3], -8, 1e-11);
}

TEST_F(Commands, ASolverFailureIsStatus1AndKeepsTheRowsSoFar) {
  EXPECT_EQ(pivotry("run fall.pivotry --set limit=0.5005 --csv out.csv"), 1);
  EXPECT_TRUE(mentions(errors, {"fall.pivotry: error: 'fuse'"}));
  EXPECT_TRUE(mentions(output, {"Failed at t = 0.5 s"}));
  EXPECT_EQ(readCsv(folder / "out.csv").back()[0], 0.5);
}

TEST_F(Commands, BadInputIsStatus2AndNamesTheFileTheItemAndTheRule) {
  writeFile(folder / "bad.pivotry", R"({"format": 1, "items": [{"type": "NodePoint", "name": "n"},
      {"type": "MassPoint", "name": "ball", "node": "n", "mass": -2}]})");
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {"run bad.pivotry", {"bad.pivotry", "'ball'", "mass is -2", "at least 0"}},
      {"check bad.pivotry", {"bad.pivotry", "'ball'"}},
      {"render bad.pivotry -o a.png", {"bad.pivotry", "'ball'"}},
      {"bad.pivotry", {"bad.pivotry", "'ball'"}},
      {"fall.pivotry", {"no display"}},
      {"run absent.pivotry", {"absent.pivotry", "No such file"}},
      {"run fall.pivotry --set loads.defaultColour=1,0,0,1",
       {"Did you mean 'loads.defaultColor'?"}},
      {"run fall.pivotry --set gravty=1", {"Did you mean 'gravity'?"}},
      {"run fall.pivotry --set gravity", {"KEY=VALUE"}},
      {"run fall.pivotry --step 0", {"stepSize", "positive"}},
      {"run fall.pivotry --csv absent/out.csv", {"absent/out.csv"}},
      {"run fall.pivotry --csv ./fall.pivotry", {"the model itself"}},
      {"render fall.pivotry -o a.bmp", {".png"}},
      {"render fall.pivotry -o a.png --size 100", {"--size"}},
      {"render fall.pivotry -o a.png --time -1", {"--time", "at least 0"}},
      {"render fall.pivotry", {"required"}},
      {"chek fall.pivotry", {"Did you mean 'check'?"}}};
  for (const auto& [arguments, parts] : cases) {
    EXPECT_EQ(pivotry(arguments), 2) << arguments;
    EXPECT_TRUE(mentions(errors, parts));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST_F(Commands, StaticsWriteEachLoadStepAndTheirResultStartsADynamicRun) {
  Workbench bench;
  bench.setParameter("push", 10);
  const ItemId mass = bench.massOnSpring();
  createForce(bench, "force", {mass}, {{"loadVector", "push, 0, 0"}});
  bench.watch(mass, "Position");
  saveModel(bench.result(), folder / "spring.pivotry");

  ASSERT_EQ(pivotry("run spring.pivotry --static --set staticSolver.numberOfLoadSteps=4 --csv "
                    "out.csv --save-state bent.json"),
            0)
      << errors;
  EXPECT_TRUE(mentions(output, {"In equilibrium", "4 load steps"}));
  const auto rows = readCsv(folder / "out.csv");
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_NEAR(rows[0][1], 0.025, 1e-12);
  EXPECT_EQ(rows[0].back(), 0.25);

  ASSERT_EQ(pivotry("run spring.pivotry --resume bent.json --set push=0 --csv out.csv"), 0);
  EXPECT_TRUE(mentions(errors, {"model has changed"}));
  EXPECT_NEAR(readCsv(folder / "out.csv").back()[1], -0.083907, 1e-5);
  ASSERT_EQ(pivotry("run spring.pivotry --from-equilibrium --csv out.csv"), 0);
  EXPECT_NEAR(readCsv(folder / "out.csv").back()[1], 0.1, 1e-10);

  ASSERT_EQ(pivotry("modes spring.pivotry --count 2"), 0);
  EXPECT_TRUE(mentions(output, {"1.5915494", "vibrating", "mass"}));
  EXPECT_EQ(pivotry("run fall.pivotry --static"), 1);
  EXPECT_TRUE(mentions(errors, {"'ball'", "no equilibrium", "-z"}));
}

TEST_F(Commands, EveryOutputCanBeWrittenWithItsUnit) {
  ASSERT_EQ(pivotry("run fall.pivotry --set solutionSettings.writeAllOutputs=1 --csv out.csv"), 0);
  EXPECT_TRUE(mentions(textOf(folder / "out.csv"),
                       {"KineticEnergy [J]", "Momentum.z [kg*m/s]", "ball.Acceleration.z [m/s^2]",
                        "ball gravity.Force.z [N]", "ConstraintDrift [m]"}));
}

TEST_F(Commands, CheckCountsFreedomsAndRedundancies) {
  const std::string fourBar = "'" + sourcePath("assets/examples/four-bar.pivotry").string() + "'";
  EXPECT_EQ(pivotry("check " + fourBar + " --set 'crank=12 cm'"), 0);
  EXPECT_TRUE(mentions(output, {"0 warnings", "1 degree of freedom, 3 redundant constraints",
                                "Free: 'crank' turns about z", "Redundant: 3 constraints among"}));
  EXPECT_EQ(pivotry("check --json " + fourBar), 0);
  EXPECT_TRUE(mentions(
      output, {R"("ok": true)", R"("degreesOfFreedom": 1)", R"("redundantConstraints": 3)"}));
  EXPECT_EQ(pivotry("check --json " + fourBar + " --set crank=-1"), 2);
  EXPECT_TRUE(mentions(output, {R"("ok": false)", R"("message")"}));
}

TEST_F(Commands, RenderNeedsNoDisplayAndIsRepeatable) {
  const std::string render =
      "render '" + sourcePath("assets/examples/loads.pivotry").string() + "' --size 320x200 ";
  for (const char* rest :
       {"-o a.png", "-o b.png", "-o later.png --time 0.5", "-o bare.png --set loads.show=false"}) {
    ASSERT_EQ(pivotry(render + rest), 0) << errors;
  }
  EXPECT_EQ(sizeOfPng("a.png"), std::pair(320, 200));
  EXPECT_TRUE(textOf(folder / "a.png") == textOf(folder / "b.png"));
  EXPECT_TRUE(textOf(folder / "a.png") != textOf(folder / "later.png"));
  EXPECT_TRUE(textOf(folder / "a.png") != textOf(folder / "bare.png"));
}

TEST_F(Commands, WithNoArgumentsAndNoDisplayItDrawsTheExampleAndSaysWhere) {
  ASSERT_EQ(pivotry(""), 0) << errors;
  EXPECT_TRUE(mentions(output, {"/pivotry-loads.png"}));
  EXPECT_EQ(sizeOfPng("pivotry-loads.png"), std::pair(1280, 720));
}

TEST_F(Commands, EveryExampleRunsWithoutAWarning) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sourcePath("assets/examples"))) {
    EXPECT_EQ(pivotry("run '" + entry.path().string() + "'"), 0) << entry.path();
    EXPECT_EQ(errors.find("warning"), std::string::npos) << errors;
    ++count;
  }
  EXPECT_GE(count, 14);
}

}  // namespace
}  // namespace pivotry::test
