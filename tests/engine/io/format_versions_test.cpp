// What users have saved must mean the same in every later release. See tests/data/README.md.

#include <set>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/editing/pasting.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/io/state_file.h"
#include "engine/io/stored_scene.h"
#include "engine/model/code.h"
#include "support/checks.h"
#include "support/format_words.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

std::vector<Model> keptModels() {
  std::vector<Model> models;
  for (const auto& entry : std::filesystem::directory_iterator(sourcePath("tests/data"))) {
    if (entry.path().filename().string().starts_with("format-") &&
        entry.path().extension() == ".pivotry") {
      models.push_back(loadModel(entry.path()));
    }
  }
  return models;
}

TEST(FileFormat, NoRecordedKeyHasChangedItsNameItsUnitOrItsDefault) {
  const std::vector<std::string> today = wordsOfTodaysFormat();
  const std::vector<std::string> recorded = recordedWords();
  ASSERT_FALSE(recorded.empty()) << "A new format needs its record. See tests/data/README.md.";
  for (const std::string& word : recorded) {
    EXPECT_EQ(std::ranges::count(today, word), 1)
        << "Saved files count on: " << word << "\nKeep that, or raise modelFormatNumber and have "
        << "the reader translate the older formats.";
  }
}

TEST(FileFormat, TheKeptModelsHaveEachFormatEachRecordedTypeAndEachKindOfValue) {
  for (int number = 1; number <= modelFormatNumber; ++number) {
    EXPECT_TRUE(mentions(textOf(fileOfFormat(number, ".pivotry")),
                         {fmt::format("\"format\": {},", number)}));
  }
  std::set<const ItemType*> types;
  std::set<Parameter::Kind> kinds;
  for (const Model& model : keptModels()) {
    EXPECT_NO_THROW(compile(model));
    for (const Item* item : model.items()) {
      types.insert(item->type);
      for (const Record::Entry& entry : item->values.given()) {
        kinds.insert(item->values.table()[entry.row].kind);
      }
    }
  }
  const std::vector<std::string> recorded = recordedWords();
  for (const ItemType& type : itemTypes()) {
    if (std::ranges::count(recorded, type.name) > 0) {
      EXPECT_TRUE(types.contains(&type)) << type.name;
      for (const Parameter& parameter : type.parameters) {
        EXPECT_TRUE(kinds.contains(parameter.kind)) << type.name << " " << parameter.name;
      }
    }
  }
}

TEST(FileFormat, TheFirstModelOfFormat1OpensWhole) {
  const std::string text = textOf(fileOfFormat(1, ".pivotry"));
  const Model model = readModel(text);
  EXPECT_EQ(writeModel(model), text);
  EXPECT_EQ(model.items().size(), 41U);
  EXPECT_EQ(model.at("b").values.at("centerOfMass"), Value({"r", 0, 0}));
  Simulation simulation(compile(model));
  const Settings& settings = simulation.system().settings;
  EXPECT_EQ(settings.solver.endTime, 1);
  EXPECT_TRUE(settings.view.loads.showNumbers);
  EXPECT_TRUE(settings.camera.isOrthographic);
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(isNear(sense(simulation, "turned"), {4, 0, 0}, 1e-10));  // 1 + 2 t + t²
}

// Its mechanisms are apart, and each has a closed form at t = 0.5 s.
TEST(FileFormat, TheSecondModelOfFormat1MovesAsItDid) {
  const std::filesystem::path path = fileOfFormat(1, "-more.pivotry");
  EXPECT_EQ(writeModel(readModel(textOf(path))), textOf(path));
  Simulation simulation(compile(loadModel(path)));
  ASSERT_TRUE(runToEnd(simulation)) << linesOf(simulation.takeMessages());
  const double t = 0.5;
  const std::vector<std::pair<std::string, Vec3>> expected = {
      {"screw at", {2 * t, 0, 0}},
      {"cylinder at", {0.1 * std::cos(2 * t), 0, 0}},
      {"universal at", {0.3 * t, 0, 0}},
      {"puck at", {t, 0.4 * t, 0}},
      {"rail at", {0.2 * (1 - std::cos(3 * t)), 0, 0}},
      {"bead at", {t * t, 2 * t, 0}},
      {"pinion at", {4 * t * t, 0, 0}},
      {"rack at", {0.4 * t * t, 0, 0}},
      {"rotor at", {std::cos(5 * t), 0, 0}},
      {"slider at", {0.7 * t, 0, 0}},
      {"mounted at", {0.5 * std::sin(2 * t), 0.25 * std::sin(4 * t), 0}},
      {"moon at", {std::cos(t), std::sin(t), 0}},
      {"cable end at", {2, t, 0}},
      {"beam end at", {1.5, 0, t}},
      {"curve", {1 + 2 * t, t * t, 7}}};
  for (const auto& [sensor, value] : expected) {
    EXPECT_TRUE(isNear(sense(simulation, sensor), value, 1e-6)) << sensor;
  }
}

// x'' = 2 (3 - x'), from rest.
TEST(FileFormat, TheModelOfFormat1WithDragMovesAsItDid) {
  Simulation simulation(compile(loadModel(fileOfFormat(1, "-drag.pivotry"))));
  ASSERT_TRUE(runToEnd(simulation));
  const double t = 0.5;
  const double x = 3 * t - 1.5 * (1 - std::exp(-2 * t));
  EXPECT_TRUE(isNear(sense(simulation, "leaf at"), {x, 0, 0}, 1e-6));
}

TEST(FileFormat, TheModelOfFormat1WithCodeKeepsItAndRunsNone) {
  const std::string text = textOf(fileOfFormat(1, "-code.pivotry"));
  const Model model = readModel(text);
  EXPECT_EQ(writeModel(model), text);
  EXPECT_EQ(model.code(), "def ramp(mbs, t, load):\n    return [6 * t, 0, 0]\n");
  EXPECT_EQ(ownersOfUnloadedCode(model), (std::vector<std::string>{"tie", "push"}));
  EXPECT_EQ(model.at("tie").values.at("par"), Value({2, "90 deg"}));
  EXPECT_EQ(model.at("push").scriptData, R"({"note":"kept"})");
}

// Whatever else a later release may put into it.
TEST(FileFormat, ANewerOneIsRefusedByItsNumberAndNotForItsKeys) {
  const auto newer = [](const char* key) {
    return fmt::format(R"({{"future": [{{}}], "items": 3, "model": 3, "{}": 12}})", key);
  };
  const std::vector<std::string> words = {"has format", "12", "format 1.", "newer"};
  const SystemPointer system = Workbench().compiled();
  std::vector<Diagnostic> notes;
  EXPECT_TRUE(refuses([&] { readModel(newer("format")); }, words));
  EXPECT_TRUE(refuses([&] { readPastedText(newer("format")); }, words));
  EXPECT_TRUE(refuses([&] { readState(newer("pivotryState"), *system, notes); }, words));
  EXPECT_TRUE(refuses([&] { readScene(newer("pivotryScene")); }, words));
  const std::string sceneOfNewerModel =
      fmt::format(R"({{"pivotryScene": 1, "model": {}}})", jsonString(newer("format")));
  EXPECT_TRUE(refuses([&] { readScene(sceneOfNewerModel); }, words));
}

}  // namespace
}  // namespace pivotry::test
