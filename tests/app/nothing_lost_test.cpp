// No command harms a file that is there, loses output in silence, or lets a name become more.

#include <set>

#include <fmt/core.h>

#include "app/program.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/io/xml.h"
#include "support/awkward_names.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

class NothingLost : public Program {
 protected:
  NothingLost() {
    Workbench bench(0.2);
    bench.setParameter("m", 1);
    bench.setSetting("loads.showNumbers", true);
    const ItemId ball = bench.point("ball", 2, {1, 0, 0}, {0, -g, 0});
    for (const std::string& name : awkwardNames()) {
      bench.add("SensorBody", name, {{"body", ball}});
    }
    saveModel(bench.result(), folder / "fall.pivotry");
  }

  // A shell that runs `script`, in which "$@" is the program with its arguments.
  static std::string shell(const std::string& script) { return "sh -c '" + script + "' sh"; }

  std::set<std::string> hiddenFiles() const {
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "")) {
      if (entry.path().filename().string().starts_with('.')) {
        found.insert(entry.path().filename());
      }
    }
    return found;
  }
};

TEST_F(NothingLost, EveryOutputThatRunsOutOfRoomLeavesTheOldFile) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"convert fall.pivotry", "a.pivotry"},
      {"convert fall.pivotry", "a.py"},
      {"run fall.pivotry --csv", "a.csv"},
      {"run fall.pivotry --save-state", "a.json"},
      {"sweep fall.pivotry --vary m=1,2 --csv", "b.csv"},
      {"sweep fall.pivotry --vary m=1,2 --csv /dev/null --plot", "b.svg"},
      {"render fall.pivotry --size 200x200 -o", "a.png"},
      {"render fall.pivotry --size 200x200 -o", "a.jpg"},
      {"render fall.pivotry --size 200x200 -o", "a.svg"},
      {"render fall.pivotry --size 200x200 -o", "a.mp4"},
      {"render fall.pivotry --size 200x200 -o", "a.gif"}};
  for (const auto& [command, name] : cases) {
    writeFile(folder / name, "old");
    EXPECT_EQ(pivotry(fmt::format("{} {}", command, name), "prlimit --fsize=800"), 2) << name;
    EXPECT_TRUE(mentions(errors, {"error", name, "File too large"}));
    EXPECT_EQ(textOf(folder / name), "old");
    EXPECT_EQ(hiddenFiles(), std::set<std::string>());
  }
}

TEST_F(NothingLost, NoOutputReplacesAnInputOrAnotherOutput) {
  writeFile(folder / "measured.csv", "t,target\n0,0\n1,1\n");
  writeFile(folder / "gears.py", "def COUSUB(): pass\n");
  std::string text = textOf(sourcePath("tests/data/format-1-code.pivotry"));
  writeFile(folder / "gears.pivotry", text.replace(text.find("gear.so"), 7, "gears"));
  writeFile(folder / "driven.pivotry", R"({"format": 1, "parameters": {"m": 1}, "items": [
      {"type": "Spline", "name": "curve", "points": {"csv": "measured.csv"}}]})");
  ASSERT_EQ(pivotry("render fall.pivotry --size 40x40 --with-scene -o scene.png"), 0) << errors;
  std::filesystem::create_symlink("fall.pivotry", folder / "link.csv");
  const std::vector<std::array<std::string, 3>> cases = {
      {"run fall.pivotry --csv link.csv", "fall.pivotry", "the model itself"},
      {"run driven.pivotry --csv measured.csv", "measured.csv", "is an input"},
      {"sweep driven.pivotry --vary m=1,2 --csv measured.csv", "measured.csv", "is an input"},
      {"convert gears.pivotry gears.py", "gears.py", "is an input"},
      {"render scene.png -o scene.png", "scene.png", "the model itself"},
      {"sweep scene.png --vary m=1,2 --csv a.csv --plot scene.png", "scene.png",
       "the model itself"},
      {"run fall.pivotry --csv a --save-state ./a", "fall.pivotry", "the same file"},
      {"sweep fall.pivotry --vary m=1,2 --csv a.svg --plot ./a.svg", "fall.pivotry",
       "the same file"}};
  for (const auto& [command, file, words] : cases) {
    const std::string before = textOf(folder / file);
    EXPECT_EQ(pivotry(command), 2) << command;
    EXPECT_TRUE(mentions(errors, {words}));
    EXPECT_EQ(textOf(folder / file), before) << command;
  }
}

TEST_F(NothingLost, AFullOrClosedStandardOutputFailsButCostsNoFile) {
  for (const char* redirection : {">/dev/full", ">&-"}) {
    for (const char* command :
         {"check fall.pivotry --json", "reference", "--version", "run fall.pivotry --csv a.csv"}) {
      EXPECT_EQ(pivotry(command, shell(fmt::format("\"$@\" {}", redirection))), 2) << command;
      EXPECT_TRUE(mentions(errors, {"the standard output cannot be written"}));
    }
    EXPECT_EQ(readCsv(folder / "a.csv").size(), 21U);
    std::filesystem::remove(folder / "a.csv");
  }
  for (const char* redirection : {"2>/dev/full", "2>&-"}) {
    EXPECT_EQ(pivotry("run absent.pivotry", shell(fmt::format("\"$@\" {}", redirection))), 2);
  }
}

TEST_F(NothingLost, RowsForTheStandardOutputGoWhereTheShellSays) {
  ASSERT_EQ(pivotry("run fall.pivotry --csv a.csv"), 0) << errors;
  writeFile(folder / "log", "earlier\n");
  ASSERT_EQ(pivotry("run fall.pivotry --csv /dev/stdout", shell("\"$@\" >>log")), 0) << errors;
  EXPECT_EQ(textOf(folder / "log"), "earlier\n" + textOf(folder / "a.csv"));
  EXPECT_TRUE(mentions(errors, {"Finished"}));
}

TEST_F(NothingLost, NamesCannotSteerTheTerminal) {
  writeFile(folder / "bad\033c.pivotry",
            R"({"format": 1, "items": [{"type": "Ground", "name": "\u001b[2J"}]})");
  EXPECT_EQ(pivotry("check bad*.pivotry"), 2);
  EXPECT_TRUE(mentions(errors, {R"(bad\x1bc.pivotry)", R"('\x1b[2J')"}));
  EXPECT_EQ(pivotry("run fall.pivotry"), 0);
  EXPECT_TRUE(mentions(output, {R"(red\xc2\x9b31m\x7f)", "größe 角度", "%s %1 %n {0} {"}));
}

TEST_F(NothingLost, NamesStayTextInEveryTable) {
  writeFile(folder / "cases.csv", "case,m\n=1+1,1\n\"@a,b\",2\n");
  for (const char* command : {"run fall.pivotry", "sweep fall.pivotry --cases cases.csv"}) {
    ASSERT_EQ(pivotry(fmt::format("{} --csv a.csv", command)), 0) << errors;
    const std::string table = textOf(folder / "a.csv");
    EXPECT_TRUE(mentions(table, {",'=1+1.x", ",'+cmd.x", ",'-y.x", ",'@SUM(A1).x", ",' =1+1 .x",
                                 R"(,"a,b;c.x)", R"(,"""quoted"".x)"}));
  }
  EXPECT_TRUE(mentions(textOf(folder / "a.csv"), {"\n'=1+1,1,ok", "\n\"'@a,b\",2,ok"}));
}

TEST_F(NothingLost, NamesStayTextInBothKindsOfSvg) {
  const std::string name = "</text><script>&amp;]]>\uFFFF";
  Workbench bench(0.01);
  bench.setParameter("m", 1);
  bench.assign("forces.reactions=true");
  bench.assign("forces.labels=true");
  const ItemId rod = bench.rod();
  createJoint(bench, "JointRevolute", name, {bench.ground, rod});
  bench.add("SensorBody", name + "2", {{"body", rod}});
  saveModel(bench.result(), folder / "rod.pivotry");
  for (const char* command : {"render rod.pivotry --set 'forces.freeBody=rod' -o",
                              "sweep rod.pivotry --vary m=1,2 --csv a.csv --plot"}) {
    ASSERT_EQ(pivotry(fmt::format("{} a.svg", command)), 0) << errors;
    const XmlDocument svg(textOf(folder / "a.svg"));
    EXPECT_TRUE(svg.root().find_node([](pugi::xml_node node) {
      return mentions(node.value(), {R"(</text><script>&amp;]]>\xef\xbf\xbf)"});
    })) << command;
  }
}

TEST_F(NothingLost, AVideoMayHaveAnyName) {
  std::filesystem::create_directory(folder / "concat:%d");
  for (const char* name : {"-y.mp4", "concat:a|b.gif", "a%03d $(x).mp4", "concat:%d/pipe:1.gif"}) {
    ASSERT_EQ(pivotry(fmt::format("render fall.pivotry --size 32x32 '--output={}'", name)), 0)
        << errors;
    const std::string start = textOf(folder / name).substr(0, 8);
    EXPECT_TRUE(start.starts_with("GIF89a") || start.ends_with("ftyp")) << name;
  }
}

}  // namespace
}  // namespace pivotry::test
