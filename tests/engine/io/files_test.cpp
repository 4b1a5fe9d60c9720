#include "engine/io/files.h"

#include "engine/io/csv.h"
#include "engine/io/model_file.h"
#include "engine/io/reference_page.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

std::string withItems(const std::string& items) {
  return R"({"format": 1, "items": [)" + items + "]}";
}

TEST(ModelFile, KeepsExpressionsSettingsNamesAndEveryDigit) {
  Workbench bench;
  bench.setDescription("Two\nlines, \"quoted\", and größer");
  bench.setParameter("crank", "10 cm");
  bench.assign("camera.target=1, 2*crank, 3");
  bench.assign("loads.defaultSize=auto");
  const ItemId rod = bench.rod();
  bench.set(rod, "mass", 0.1 + 0.2);
  createForce(bench, "a \"force\"", {rod},
              {{"show", false}, {"loadVectorUserFunction", "max(t, 1), 0, crank"}});
  const ScratchFolder folder;
  saveModel(bench.result(), folder / "a model.pivotry");
  EXPECT_EQ(scopeOfChange(bench.result(), loadModel(folder / "a model.pivotry")), EditScope::None);
}

TEST(ModelFile, AcceptsAByteOrderMarkWindowsLinesAliasesAndAnyOrder) {
  const Model model = readModel(
      "\xEF\xBB\xBF" +
      withItems(
          R"({"name": "g", "type": "Gravity", "marker": "m", "loadVector": "0, -9.81, 0"},)"
          "\r\n"
          R"({"type": "MarkerBodyMass", "name": "m", "body": "b"},)"
          R"({"type": "MassPoint", "name": "b", "node": "n"}, {"type": "NodePoint", "name": "n"})"));
  EXPECT_EQ(model.at("g").values.at("loadVector"), Value({0, -9.81, 0}));
  EXPECT_NO_THROW(compile(model));
}

TEST(ModelFile, ExplainsWhatIsWrong) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {"", {"empty"}},
      {"{\"format\": 1,\n\"items\": [}", {"not valid JSON", "line 2"}},
      {"[1]", {"not a Pivotry model"}},
      {R"({"format": 2})", {"format 2", "newer"}},
      {R"({"format": "one"})", {"the number 1"}},
      {R"({"format": 1, "itmes": []})", {"Did you mean 'items'?"}},
      {R"({"format": 1, "items": {}})", {"a list"}},
      {R"({"format": 1, "view": {"loads.showNumber": true}})", {"'loads.showNumbers'"}},
      {R"({"format": 1, "parameters": {"a": [1]}})", {"a is", "a number"}},
      {R"({"format": 1, "parameters": {"a": 1e999}})", {"overflow"}},
      {withItems(R"({"type": "Revolute", "name": "j"})"), {"'j'", "'JointRevolute'"}},
      {withItems(R"({"type": "Ground"})"), {"\"name\""}},
      {withItems(R"({"type": "Ground", "name": "a"}, {"type": "Ground", "name": "a"})"),
       {"unique"}},
      {withItems(R"({"type": "MassPoint", "name": "a", "mass": 1, "mass": 2})"), {"'a'", "twice"}},
      {withItems(R"({"type": "MassPoint", "name": "a", "mass": null})"), {"'a'", "mass is 'null'"}},
      {withItems(R"({"type": "MassPoint", "name": "a", "mass": true})"), {"'a'", "one number"}},
      {withItems(R"({"type": "MassPoint", "name": "a", "node": 0})"), {"'a'", "name of an item"}},
      {withItems(R"({"type": "MassPoint", "name": "a", "mas": 1, "colr": 1})"),
       {"'mass'", "'color'"}},
      {std::string(100000, '['), {"nested"}},
      {"\xFF\xFE{", {"UTF-16"}}};
  for (const auto& each : cases) {
    EXPECT_TRUE(refuses([&] { readModel(each.first); }, each.second));
  }
  EXPECT_TRUE(refuses([] { loadModel("no such file"); }, {"No such file"}));
}

TEST(Csv, KeepsNamesAsText) {
  Workbench bench;
  bench.add("SensorBody", "=a,\"b\"", {{"body", bench.point("ball", 1, {1, 0.1, -3})}});
  Simulation simulation(bench.compiled());
  const Columns columns(simulation.system(), simulation.readout(), false);
  EXPECT_EQ(csvHeader(columns.headings()) + csvRow(std::array{7 * 0.01, 1.0, 0.1, -3.0}),
            R"(t [s],"'=a,""b"".x [m]","'=a,""b"".y [m]","'=a,""b"".z [m]")"
            "\n0.07,1,0.1,-3\n");
}

TEST(Csv, NoFieldIsAFormulaOrFallsApart) {
  const std::vector<std::pair<std::string, std::string>> cases = {{"=1+1", "'=1+1"},
                                                                  {"+a", "'+a"},
                                                                  {"-a", "'-a"},
                                                                  {"@a", "'@a"},
                                                                  {"  =a", "'  =a"},
                                                                  {"\ta", "\"'\ta\""},
                                                                  {"a\nb", "\"a\nb\""},
                                                                  {"a;b", "\"a;b\""},
                                                                  {"a=b", "a=b"},
                                                                  {"größe", "größe"},
                                                                  {"", ""}};
  for (const auto& [text, field] : cases) {
    EXPECT_EQ(csvField(text), field);
  }
  EXPECT_EQ(tabbedField("=a, b"), "'=a, b");
  EXPECT_EQ(tabbedField(R"("=a")"), R"("""=a""")");
}

TEST(Docs, TheReferencePageIsCurrent) {
  EXPECT_TRUE(textOf(sourcePath("docs/reference.md")) == referencePage()) << "Run ./dev generate";
}

}  // namespace
}  // namespace pivotry::test
