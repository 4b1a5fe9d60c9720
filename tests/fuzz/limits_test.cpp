// Input just past each limit of docs/limits.md that no reader's own tests reach.

#include <fstream>
#include <thread>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <zlib.h>

#include "engine/expr/expression.h"
#include "engine/import/open_model.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/study/case_file.h"
#include "engine/system/compile.h"
#include "fuzz/png_bytes.h"
#include "fuzz/seeds.h"
#include "render/export/png_file.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

using namespace std::string_literals;

// `pattern` for each number from 1, which stands in for any @.
std::string repeated(std::string_view pattern, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    for (const char letter : pattern) {
      letter == '@' ? text += std::to_string(number) : text += letter;
    }
  }
  return text;
}

std::string modelWith(const std::string& items) {
  return R"({"format": 1, "items": [)" + items + R"({"type": "Ground", "name": "ground"}]})";
}

class Limits : public testing::Test {
 protected:
  testing::AssertionResult refusesFile(const std::string& name, const std::string& bytes,
                                       const std::vector<std::string>& parts) {
    writeFile(folder / name, bytes);
    return refuses([&] { compile(openModel(folder / name).model); }, parts);
  }

  const std::string deck =
      "title\nUNITS/SYSTEM=MKS\nPART/1, GROUND\nMARKER/1\nPART/2, MASS=1, CM=2, "
      "IP=1,1,1\nMARKER/2\n";
  ScratchFolder folder;
};

TEST_F(Limits, OfModelFiles) {
  EXPECT_TRUE(refusesFile("a.pivotry", "[" + repeated("0,", 20'000'000), {"20000000 values"}));
  EXPECT_TRUE(refusesFile("a.pivotry", "{" + repeated(R"("@": 0,)", 10'001), {"10000 keys"}));
  EXPECT_TRUE(refusesFile("a.pivotry", modelWith(repeated("0,", 21)), {"after 20 errors"}));
  EXPECT_TRUE(refusesFile("a.pivotry",
                          modelWith(repeated(R"({"type": "MassPoint", "name": "@"},)", 101)),
                          {"'100'", "after 100 errors"}));
  const std::string beams = repeated(R"({"type": "NodeRigidBody", "name": "n@"},
      {"type": "Beam", "name": "b@", "node": "n@", "elements": 90910},)",
                                     11);
  EXPECT_TRUE(refusesFile("a.pivotry", modelWith(beams), {"1000010 elements", "1000000"}));
}

TEST_F(Limits, OfIntegrals) {
  const auto valueAt2 = [](const char* text) {
    return Expression::parse(text, {}, {"t"}).evaluate(std::array{2.0 / 64}) * 64 * 64 * 64 * 64;
  };
  EXPECT_NEAR(valueAt2("integral(integral(integral(t)))"), 16.0 / 24, 1e-12);
  EXPECT_TRUE(refuses([&] { valueAt2("integral(integral(integral(integral(t))))"); },
                      {"more than 3 deep", "column 28"}));
}

TEST_F(Limits, OfDecks) {
  const std::string variable = "VARIABLE/1, FUNCTION=1" + std::string(1'000'000, ' ') + "+1\n";
  EXPECT_TRUE(refusesFile("a.adm", deck + variable + repeated("VFORCE/@, I=2, FX=VARVAL(1)\n", 20),
                          {"VFORCE/20", "20000000 characters"}));
  EXPECT_TRUE(refusesFile("a.adm",
                          deck + repeated("VFORCE/@, I=2, FX=1\n", 1000) +
                              repeated("DEACTIVATE/VFORCE, RANGE=1, 1000\n", 1001),
                          {"line 2007", "1000000 times"}));
  const std::string change =
      "SIMULATE/DYNAMICS, END=@\nVFORCE/1, FX=@" + std::string(1000, ' ') + "+1\n";
  writeFile(folder / "a.acf", repeated(change, 52));
  EXPECT_TRUE(
      refusesFile("a.adm", deck + "VFORCE/1, I=2, FX=1\n", {"FX has more than 100000 characters"}));
}

TEST_F(Limits, OfMeshes) {
  EXPECT_TRUE(
      refusesFile("a.obj", repeated("usemtl @\n", 10'001), {"line 10001", "10000 materials"}));
}

TEST_F(Limits, OfTablesOfCases) {
  EXPECT_TRUE(
      refuses([] { readCases(fuzz::seedSystem()->model, "ratio\n" + repeated("1\n", 1'000'001)); },
              {"line 1000002", "1000000 rows"}));
}

TEST_F(Limits, OfSteps) {
  for (const char* setting : {"timeIntegration.stepSize", "solutionSettings.sensorsWritePeriod"}) {
    ModelEdit edit(fuzz::seedSystem()->model);
    edit.setSetting(setting, 1e-16);
    Simulation simulation(compile(edit.result()));
    EXPECT_TRUE(refuses([&] { runToEnd(simulation, [](double, const Readout&) {}); },
                        {setting, "2e+15", "1e+15"}));
  }
}

std::string deflatedBlanks(std::size_t count) {
  const std::string blanks(count, ' ');
  std::string packed(count / 100 + 100, '\0');
  uLongf size = packed.size();
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
            reinterpret_cast<const Bytef*>(blanks.data()), blanks.size(), Z_BEST_SPEED);
  return packed.substr(0, size);
}

TEST_F(Limits, APicturesSceneIsBoundedAndItsOtherTextsAreNotInflated) {
  const std::string bomb = deflatedBlanks((256U << 20U) + 1);
  writeFile(folder / "a.png", fuzz::pngWith({"zTXtPivotry scene\0\0"s + bomb}));
  EXPECT_TRUE(refuses([&] { loadScene(folder / "a.png"); }, {"256 MB"}));

  std::vector<std::string> chunks(40, "zTXtComment\0\0"s + bomb);
  chunks.push_back("tEXtPivotry scene\0"s + writeScene({Model(), 1.5}));
  writeFile(folder / "a.png", fuzz::pngWith(chunks));
  EXPECT_EQ(loadScene(folder / "a.png").time, 1.5);
}

TEST_F(Limits, EndlessFilesAndPipesWithNoWriterAreRefused) {
  for (const char* name : {"zero.pivotry", "zero.urdf", "zero.adm"}) {
    std::filesystem::create_symlink("/dev/zero", folder / name);
    EXPECT_TRUE(refuses([&] { openModel(folder / name); }, {"larger than the limit"}));
  }
  for (const char* name : {"pipe.pivotry", "pipe.png", "pipe.stl"}) {
    ASSERT_EQ(mkfifo((folder / name).c_str(), 0600), 0);
  }
  EXPECT_TRUE(refuses([&] { openModel(folder / "pipe.pivotry"); }, {"pipe"}));
  const std::jthread writer([&] { std::ofstream(folder / "pipe.pivotry") << modelWith(""); });
  EXPECT_EQ(openModel(folder / "pipe.pivotry").model.items().size(), 1);
  EXPECT_TRUE(refuses([&] { openModel(folder / "pipe.stl"); }, {"pipe"}));
  EXPECT_TRUE(refuses([&] { loadScene(folder / "pipe.png"); }, {"pipe"}));
}

}  // namespace
}  // namespace pivotry::test
