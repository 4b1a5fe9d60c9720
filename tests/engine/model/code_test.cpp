#include "support/code.h"

#include <fmt/core.h>

#include "engine/io/model_file.h"
#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

class ModelWithCode : public testing::Test {
 protected:
  testing::AssertionResult isNotSaved(const std::vector<std::string>& parts) {
    return refuses([&] { writeModel(bench.result()); }, parts);
  }

  JointBench bench;
  ItemId ball = bench.point("ball", 1, Vec3::Zero());
  ItemId push =
      createForce(bench, "push", {ball},
                  {{"loadVectorUserFunction", code([](double time) { return 6 * time; }, "ramp")}});
};

TEST_F(ModelWithCode, CallsIt) {
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "ball", "Position"), 1, 1e-12);
  EXPECT_FALSE(hasUnloadedCode(bench.result()));
}

TEST_F(ModelWithCode, IsSavedWithItsTextAndLoadedWithoutRunningIt) {
  const std::string text = "def ramp(mbs, t, load):\n\n\treturn [6 * t, 0, 0]  # \"é\" \\\n";
  bench.setCode(text);
  bench.setSetting("stepFunctions.after", code([](double) { return 1; }, "watch"));
  bench.setScriptData(ball, R"({"kind": "ObjectMassPoint", "numbers": [0.1, 1e300]})");
  const std::string saved = writeModel(bench.result());
  EXPECT_TRUE(mentions(saved, {R"("loadVectorUserFunction": {"python": "ramp"})"}));

  const Model loaded = readModel(saved);
  EXPECT_EQ(loaded.code(), text);
  EXPECT_EQ(loaded.at("ball").scriptData, R"({"kind":"ObjectMassPoint","numbers":[0.1,1e+300]})");
  EXPECT_EQ(writeModel(loaded), saved);
  EXPECT_EQ(ownersOfUnloadedCode(loaded),
            (std::vector<std::string>{"stepFunctions.after", "push"}));
  EXPECT_TRUE(mentions(messagesOfRun(compile(loaded), 1), {"'push'", "'ramp'", "not trusted"}));
}

TEST_F(ModelWithCode, CanBeAssembledWithoutIt) {
  const Model bare = withoutCode(readModel(writeModel(bench.result())));
  EXPECT_EQ(messagesOfRun(compile(bare), 0.1), "");
}

TEST_F(ModelWithCode, StopsAtTheFirstFailureWithoutTryingShorterSteps) {
  int failures = 0;
  bench.set(push, "loadVectorUserFunction", code([&](double time) {
              if (time > 0.5) {
                ++failures;
                throw CodeError("push", "it went wrong");
              }
              return 0;
            }));
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 1), {"'push'", "it went wrong"}));
  EXPECT_EQ(failures, 1);
}

TEST_F(ModelWithCode, IsNotSavedIfItCouldNotBeLoaded) {
  for (const char* data : {"[1]", R"({"x": NaN})", "{"}) {
    bench.setScriptData(ball, data);
    EXPECT_TRUE(isNotSaved({"'ball'", "script data"})) << data;
  }
  bench.setScriptData(ball, "");
  const FunctionPointer nameless = std::make_shared<TestCode>(nullptr, "", "Give it a name.");
  bench.set(push, "loadVectorUserFunction", nameless);
  EXPECT_TRUE(isNotSaved({"'push'", "loadVectorUserFunction", "Give it a name."}));
}

TEST_F(ModelWithCode, ChangesOnlyItsLooksWithItsTexts) {
  const Model before = bench.result();
  bench.setScriptData(ball, "{}");
  const Model noted = bench.result();
  bench.setCode("pass\n");
  EXPECT_EQ(scopeOfChange(before, noted), EditScope::Looks);
  EXPECT_EQ(scopeOfChange(noted, bench.result()), EditScope::Looks);
}

TEST(CodeInAFile, IsRefusedWithTheKeyAndTheRuleIfItIsMalformed) {
  const auto withLoad = [](std::string_view members) {
    return
        [text = fmt::format(R"({{"format": 1, "items": [{{"type": "Force", "name": "f", {}}}]}})",
                            members)] { readModel(text); };
  };
  for (const char* function : {R"({"python": ""})", R"({"python": 3})", R"({"python": ["f"]})",
                               R"({"python": "f", "file": "f.py"})"}) {
    EXPECT_TRUE(refuses(withLoad(fmt::format(R"("loadVectorUserFunction": {})", function)),
                        {"'f'", "loadVectorUserFunction", "the name of a function"}));
  }
  for (const char* key : {"loadVector", "loadVectorTable", "show", "marker"}) {
    EXPECT_TRUE(refuses(withLoad(fmt::format(R"("{}": {{"python": "f"}})", key)),
                        {"'f'", key, "takes no function"}));
  }
  EXPECT_TRUE(refuses(withLoad(R"("script": "x")"), {"'f'", "script", "an object"}));
  for (const char* lines : {R"("pass")", R"(["pass", 1])"}) {
    EXPECT_TRUE(refuses([&] { readModel(fmt::format(R"({{"format": 1, "python": {}}})", lines)); },
                        {"python", "a list of lines"}));
  }
}

TEST(Replacing, KeepsTheIdAndTheUsersAndResetsWhatIsNotGiven) {
  JointBench bench;
  const ItemId joint = bench.wheel("joint", {{"damping", 3}});
  bench.setScriptData(joint, "{}");
  const ItemId sensor = bench.add("SensorObject", "sensor", {{"object", joint}});
  const Record old = bench.item(joint).values;
  const Assignments markers = {{"marker0", old.at("marker0")}, {"marker1", old.at("marker1")}};
  bench.replace(joint, itemType("JointPrismatic"), "rail", markers);
  const Model replaced = bench.result();
  EXPECT_EQ(replaced.at("rail").id, joint);
  EXPECT_EQ(replaced.find("joint"), nullptr);
  EXPECT_EQ(replaced.at(joint).type->name, "JointPrismatic");
  EXPECT_EQ(replaced.at(joint).scriptData, "{}");
  EXPECT_EQ(replaced.at(joint).values.at("damping"), Value(0));
  EXPECT_EQ(replaced.usersOf(joint).at(0)->id, sensor);

  bench.replace(joint, itemType("JointPrismatic"), "rail", markers);
  const ItemType& weld = itemType("JointFixed");
  EXPECT_TRUE(refuses([&] { bench.replace(joint, weld, "sensor", {}); }, {"unique"}));
  EXPECT_TRUE(refuses([&] { bench.replace(joint, weld, "weld", {{"mas", 1}}); }, {"'mas'"}));
  EXPECT_EQ(bench.result().find(joint), replaced.find(joint));
}

TEST(Clearing, BringsBackTheDefault) {
  JointBench bench;
  const ItemId joint = bench.wheel("joint", {});
  const Model before = bench.result();
  bench.set(joint, "limits", {0, 1});
  bench.setSetting("loads.show", false);
  bench.clear(joint, "limits");
  bench.clearSetting("loads.show");
  EXPECT_EQ(scopeOfChange(before, bench.result()), EditScope::None);
  EXPECT_TRUE(refuses([&] { bench.clear(joint, "limit"); }, {"'limit'", "limits"}));
  EXPECT_TRUE(refuses([&] { bench.clearSetting("loads.shown"); }, {"'loads.shown'"}));
}

}  // namespace
}  // namespace pivotry::test
