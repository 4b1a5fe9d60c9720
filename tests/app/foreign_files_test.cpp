#include <fmt/core.h>

#include "app/program.h"
#include "engine/io/files.h"
#include "support/foreign_habits.h"

namespace pivotry::test {
namespace {

class ForeignCommands : public Program {
 protected:
  void copySeeds(const std::string& place, bool isFromWindows) {
    std::filesystem::create_directory(folder / place);
    for (const std::string name : {"wheels.pivotry", "corner.stl", "force.csv", "cases.csv"}) {
      const std::string text = textOf(sourcePath("tests/fuzz/seeds/" + name));
      writeFile(folder / place / name, isFromWindows ? savedOnWindows(text) : text);
    }
  }

  /// What the commands write there.
  std::string resultsIn(const std::string& place) {
    std::string results;
    for (const auto& [command, file] :
         {std::pair("run '{0}/wheels.pivotry' --set ratio=1.25 --csv", "Lauf 1.CSV"),
          {"sweep '{0}/wheels.pivotry' --cases '{0}/cases.csv' --csv", "Fälle.csv"},
          {"render '{0}/wheels.pivotry' --time 0.1 -o", "Räder.SVG"},
          {"convert '{0}/wheels.pivotry'", "Räder.PY"},
          {"convert '{0}/Räder.PY'", "Räder.Pivotry"}}) {
      const std::string start = fmt::format(fmt::runtime(command), place);
      EXPECT_EQ(pivotry(fmt::format("{} '{}/{}'", start, place, file)), 0) << errors;
      results += textOf(folder / place / file);
    }
    return results;
  }
};

TEST_F(ForeignCommands, WriteTheSameForWindowsTextInAnyFolderUnderAGermanLocale) {
  copySeeds("plain", false);
  const std::string clean = resultsIn("plain");
  const GermanLocale german;
  copySeeds("Meine Entwürfe", true);
  EXPECT_EQ(resultsIn("Meine Entwürfe"), clean);
}

}  // namespace
}  // namespace pivotry::test
