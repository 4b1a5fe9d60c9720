// Qt sets the locale of the whole process, so this starts the real program.

#include "engine/io/files.h"
#include "support/foreign_habits.h"
#include "ui/plain_text.h"
#include "ui/real_input.h"
#include "ui/studio_process.h"

namespace pivotry::test {
namespace {

TEST(AGermanWindow, OpensAndSavesWindowsTextWithEveryDigit) {
  const GermanLocale german;
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch / "Meine Entwürfe";
  std::filesystem::create_directory(folder);
  for (const std::string name : {"wheels.pivotry", "corner.stl", "force.csv"}) {
    writeFile(folder / name, savedOnWindows(textOf(sourcePath("tests/fuzz/seeds/" + name))));
  }
  StudioProcess studio({toQt(folder / "wheels.pivotry")});
  studio.focus("wheels.pivotry - Pivotry");
  StudioProcess::command("add gravity to all bodies");
  studio.focus("wheels.pivotry* - Pivotry");
  real::key("ctrl+s");
  studio.focus("wheels.pivotry - Pivotry");
  real::key("ctrl+q");
  EXPECT_TRUE(studio.waitForEnd());

  EXPECT_TRUE(mentions(textOf(folder / "wheels.pivotry"),
                       {"Größe: zwei Räder", R"("ratio": 1.5,)", R"("file": "corner.stl")",
                        "[0.2, -0.5, 12.75, 1]", "-9.81"}));
}

}  // namespace
}  // namespace pivotry::test
