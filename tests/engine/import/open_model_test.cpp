#include "engine/import/open_model.h"

#include "engine/io/files.h"
#include "engine/io/findings.h"
#include "engine/io/model_file.h"
#include "engine/io/xml.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

const char* const smallRobot = R"(<robot name="r"><link name="a"/></robot>)";

std::string inUtf16(std::string_view latin1, bool isBigEndian) {
  std::string bytes;
  for (const char letter : latin1) {
    bytes += isBigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
  }
  return bytes;
}

std::string repeated(const std::string& text, int count) {
  std::string whole;
  for (int index = 0; index < count; ++index) {
    whole += text;
  }
  return whole;
}

TEST(Xml, GivesTheSameTextAndLinesInEveryEncoding) {
  const std::string latin1 = "<a>\r\n<!-- \xE4\xE4\xE4 -->\r\n<b\r\nname=\"f\xFCr\"/></a>";
  const std::string utf8 = "<a>\n<!-- äää -->\n<b\nname=\"für\"/></a>";
  for (const std::string& bytes :
       {utf8, "\xEF\xBB\xBF" + utf8, R"(<?xml version="1.0" encoding="UTF-16"?>)" + utf8, latin1,
        R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + latin1,
        "\xFF\xFE" + inUtf16(latin1, false), "\xFE\xFF" + inUtf16(latin1, true),
        inUtf16(latin1, false), std::string("<a>\r\r<b\rname=\"f&#252;r\"/></a>")}) {
    const XmlDocument document(bytes);
    const pugi::xml_node element = document.root().child("b");
    EXPECT_STREQ(element.attribute("name").value(), "für");
    EXPECT_EQ(document.lineOf(element), 3);
    EXPECT_EQ(document.lineOf(element.attribute("name")), 4);
  }
}

TEST(Xml, NamesTheLineAndTheCauseOfAFault) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {" \n", {"empty"}},
      {"solid cube", {"line 1", "not XML"}},
      {"<a>\n<b>\n</a>\n", {"line 3", "closing tag"}},
      {"<a>\n<b x=1/>\n</a>", {"line 2", "attribute"}},
      {"<a>\n<b/>\n", {"line 2", "ends inside"}},
      {"<a x='1'\n x='2'/>", {"line 2", "'x' twice"}},
      {"<a/>\n<b/>", {"line 2", "one root"}},
      {std::string("<a>\n\0\0\0</a>", 11), {"line 2", "binary"}},
      {repeated("<a>\n", deepestXmlNesting + 1) + repeated("</a>", deepestXmlNesting + 1),
       {"line 201", "limit of 200"}},
      {repeated("<a>", mostXmlTags + 1), {"limit of 2000000 tags"}}};
  for (const auto& each : cases) {
    EXPECT_TRUE(refuses([&] { const XmlDocument document(each.first); }, each.second));
  }
}

TEST(Xml, ExpandsOnlyItsOwnEntities) {
  const ScratchFolder folder;
  writeFile(folder / "other.txt", "contents");
  const std::string head =
      "<!DOCTYPE a [<!ENTITY e SYSTEM '" + (folder / "other.txt").string() + "'>]>\n";
  for (const char* body : {"<a>\n&e;</a>", "<a x='\n&e;'/>"}) {
    EXPECT_TRUE(refuses([&] { const XmlDocument document(head + body); }, {"line 3", "&e;"}));
  }
  const XmlDocument document(head + "<a x='&amp;e; &lt; R&D'><!-- &e; --></a>");
  EXPECT_STREQ(document.root().attribute("x").value(), "&e; < R&D");
}

TEST(Findings, GatherErrorsUpToALimit) {
  Findings findings;
  EXPECT_FALSE(findings.attempt(7, [] { throw InputError("arm", "it is bent."); }));
  EXPECT_FALSE(findings.attempt(7, [] { failAt(9, "leg", "it is short."); }));
  EXPECT_TRUE(refuses([&] { findings.throwIfErrors(); },
                      {"'arm': line 7: it is bent.\n'leg': line 9: it is short."}));
  const auto flood = [&] {
    for (int line = 1; line < 1000; ++line) {
      findings.error(line, "", "it is wrong.");
    }
  };
  EXPECT_TRUE(refuses(flood, {"stopped after 20 errors"}));
}

TEST(OpenModel, ChoosesTheReaderByTheEndingAndTheRootElement) {
  const ScratchFolder folder;
  for (const char* name : {"r.urdf", "R.URDF", "r.Xml", "r.urdf.xacro"}) {
    writeFile(folder / name, smallRobot);
    const OpenedFile file = openModel(folder / name);
    EXPECT_EQ(file.kind, FileKind::Robot) << name;
    EXPECT_NE(file.model.find("a"), nullptr);
    EXPECT_TRUE(refuses([&] { refuseSavingAsForeign(folder / name); }, {".pivotry"}));
  }
  saveModel(openModel(folder / "r.urdf").model, folder / "r.pivotry");
  const OpenedFile own = openModel(folder / "r.pivotry");
  EXPECT_EQ(own.kind, FileKind::Model);
  EXPECT_TRUE(own.report.empty());

  writeFile(folder / "other.xml", "\n<mujoco/>");
  EXPECT_TRUE(refuses([&] { openModel(folder / "other.xml"); }, {"line 2", "'mujoco'", "'robot'"}));
  writeFile(folder / "r.txt", smallRobot);
  EXPECT_TRUE(refuses([&] { openModel(folder / "r.txt"); }, {"endings", ".urdf"}));
  EXPECT_TRUE(refuses([&] { openModel(folder / "absent.urdf"); }, {"cannot be read"}));
}

TEST(OpenModel, SaysWhenAnOptionIsWrongOrUnused) {
  const ScratchFolder folder;
  writeFile(folder / "r.urdf", smallRobot);
  saveModel(Model(), folder / "empty.pivotry");
  EXPECT_TRUE(mentions(linesOf(openModel(folder / "empty.pivotry", {.isFloating = true}).report),
                       {"URDF", "not used"}));
  EXPECT_TRUE(mentions(linesOf(openModel(folder / "r.urdf", {.meshUnit = 1e-3}).report),
                       {"unit", "not used"}));
  EXPECT_TRUE(refuses(
      [&] {
        openModel(folder / "r.urdf", {.packages = {{"arm", folder / "no"}}});
      },
      {"'arm'", "no folder"}));
  EXPECT_EQ(parseMeshUnit("in"), 0.0254);
  EXPECT_EQ(parseMeshUnit("dm"), 0.1);
  EXPECT_EQ(parseMeshUnit("0.1"), 0.1);
  EXPECT_TRUE(refuses([] { parseMeshUnit("kg"); }, {"'kg'", "mm"}));
}

}  // namespace
}  // namespace pivotry::test
