#include <gtest/gtest.h>

#include "engine/core/text.h"
#include "engine/import/open_model.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/io/state_file.h"
#include "engine/model/file_paths.h"
#include "engine/study/case_file.h"
#include "engine/system/compile.h"
#include "fuzz/seeds.h"
#include "support/foreign_habits.h"

namespace pivotry::test {
namespace {

namespace fs = std::filesystem;

// All that the readers make of the seeds in a folder, as the writers write it.
std::string readingOf(const fs::path& folder) {
  std::string reading;
  for (const char* name : {"wheels.pivotry", "joints.adm", "forces.adm", "forces.acf", "forces.xml",
                           "arm.urdf", "corner.stl", "corner.obj"}) {
    const Model model = openModel(folder / name).model;
    const SystemPointer system = compile(model);
    const std::string state = writeState({system->start}, *system);
    // The model's hash stands first, and has the whole paths of its meshes.
    reading += writeModel(withFilesSeenFrom(model, folder)) + state.substr(state.find("nodes"));
  }
  const Cases cases = loadCases(fuzz::seedSystem()->model, folder / "cases.csv");
  return reading + cases.describe(0) + cases.describe(1);
}

TEST(ForeignFiles, EveryReaderTakesWindowsTextFromAnyFolderUnderAGermanLocale) {
  const std::string clean = readingOf(fuzz::seedPath(""));
  const GermanLocale german;
  for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"}) {
    const ScratchFolder scratch;
    const fs::path folder = scratch / "Meine Entwürfe (früher)";
    fs::create_directory(folder);
    for (const fs::path& seed : fs::directory_iterator(fuzz::seedPath(""))) {
      writeFile(folder / seed.filename(), savedOnWindows(textOf(seed), encoding));
    }

    EXPECT_EQ(readingOf(folder), clean) << encoding;
  }
}

TEST(ForeignFiles, DecksAndTheirFileNamesMayHaveAnyLetterCase) {
  const auto itemsOf = [](const fs::path& path) {
    const std::string text = toLower(writeModel(openModel(path).model));
    return text.substr(text.find("\"solver\""));
  };
  const ScratchFolder folder;
  for (const auto& [seed, name] : {std::pair("forces.adm", "FORCES.Adm"),
                                   {"forces.acf", "Forces.Acf"},
                                   {"forces.xml", "Forces.XML"}}) {
    writeFile(folder / name, toLower(textOf(fuzz::seedPath(seed))));
  }
  EXPECT_EQ(itemsOf(folder / "FORCES.Adm"), itemsOf(fuzz::seedPath("forces.adm")));
  EXPECT_EQ(itemsOf(folder / "Forces.Acf"), itemsOf(fuzz::seedPath("forces.adm")));
  EXPECT_EQ(itemsOf(folder / "Forces.XML"), itemsOf(fuzz::seedPath("forces.xml")));
}

TEST(ForeignFiles, TypesOfItemsAndHeadingsOfCasesMayHaveAnyLetterCase) {
  const Model model = readModel(R"({"format": 1, "parameters": {"mass": 1, "l": 2, "L": 3},
    "items": [{"type": "NODEPOINT", "name": "a"}, {"type": "force", "name": "b"}]})");
  EXPECT_EQ(model.at("a").type->name, "NodePoint");
  EXPECT_EQ(model.at("b").type->name, "LoadForceVector");
  EXPECT_EQ(readCases(model, "Mass,L\n4,5\n").describe(0), "case 1 (mass = 4, L = 5)");
}

}  // namespace
}  // namespace pivotry::test
