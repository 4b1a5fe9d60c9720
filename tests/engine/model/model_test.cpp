#include <numbers>

#include "engine/items/registry.h"
#include "engine/model/history.h"
#include "engine/model/resolve.h"
#include "engine/system/elimination.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

TEST(Model, AnEditLeavesEarlierModelsAsTheyWereAndSharesTheRest) {
  Workbench bench;
  const ItemId rod = bench.rod();
  const Model before = bench.result();
  bench.set(rod, "mass", 5);
  bench.rename(rod, "bar");
  const Model after = bench.result();
  EXPECT_EQ(before.at("rod").values.at("mass"), Value(2));
  EXPECT_EQ(before.find("bar"), nullptr);
  EXPECT_EQ(after.at("bar").values.at("mass"), Value(5));
  EXPECT_EQ(before.find("ground"), after.find("ground"));
  EXPECT_NE(before.revision(), after.revision());
}

TEST(Model, AStaleIdFindsNothing) {
  Workbench bench;
  const ItemId old = bench.add("NodePoint", "node");
  bench.remove(old);
  EXPECT_NE(bench.add("NodePoint", "node"), old);
  EXPECT_EQ(bench.result().find(old), nullptr);
}

TEST(Model, TheGateRefusesWithTheItemTheRuleAndARemedy) {
  Workbench bench;
  const ItemId rod = bench.rod();
  const Model before = bench.result();
  EXPECT_TRUE(refuses([&] { bench.set(rod, "mas", 1); }, {"'rod'", "Did you mean 'mass'?"}));
  EXPECT_TRUE(refuses([&] { bench.set(rod, "inertia", {1, 2}); }, {"'rod'", "3 numbers"}));
  EXPECT_TRUE(refuses([&] { bench.set(rod, "show", "maybe"); }, {"true or false"}));
  EXPECT_TRUE(refuses([&] { bench.set(rod, "massFrom", "air"); }, {"'values' or 'shapes'"}));
  EXPECT_TRUE(refuses([&] { bench.set(rod, "node", "rod nod"); }, {"Did you mean 'rod node'?"}));
  EXPECT_TRUE(refuses([&] { bench.rename(rod, "ground"); }, {"unique"}));
  EXPECT_TRUE(refuses([&] { bench.rename(rod, " "); }, {"cannot name"}));
  EXPECT_TRUE(refuses([&] { bench.remove(rod); }, {"'rod'", "used by 'rod mass'"}));
  EXPECT_TRUE(refuses([&] { bench.setParameter("2x", 1); }, {"cannot name a parameter"}));
  EXPECT_TRUE(refuses([&] { bench.assign("loads.shwo=1"); }, {"Did you mean 'loads.show'?"}));
  EXPECT_TRUE(refuses([&] { bench.assign("endTime=1"); }, {"'timeIntegration.endTime'"}));
  EXPECT_EQ(scopeOfChange(before, bench.result()), EditScope::None);
}

TEST(Model, CompilingChecksRangesUnitsAndReferences) {
  const auto compileWith = [](const char* parameter, const Value& value) {
    return [=] {
      Workbench bench;
      bench.set(bench.rod(), parameter, value);
      bench.compiled();
    };
  };
  EXPECT_TRUE(refuses(compileWith("mass", -1), {"'rod'", "mass is -1", "at least 0"}));
  EXPECT_TRUE(refuses(compileWith("mass", "1 - 3"), {"'1 - 3' = -2"}));
  EXPECT_TRUE(refuses(compileWith("mass", "5 mm"), {"a length", "in kg"}));
  EXPECT_TRUE(refuses(compileWith("mass", "1/0"), {"finite"}));
  EXPECT_TRUE(refuses(compileWith("mass", "nan"), {"finite"}));
  EXPECT_TRUE(
      refuses(compileWith("node", "ground"), {"'rod'", "a node that gives an orientation"}));
}

TEST(Model, AValueThatIsSetBackToItsDefaultLeavesNoTrace) {
  const Record untouched(itemType("MarkerBodyRigid").parameters);
  Record record = untouched;
  record.set(record.rowOf("show"), false);
  record.set(record.rowOf("localPosition"), {1, "2 * 4", 3});
  EXPECT_EQ(record.given().size(), 2U);
  const ResolvedRecord resolved(record, {});
  EXPECT_FALSE(resolved.flag("show"));
  EXPECT_EQ(resolved.numbers("localPosition"), (Record::Numbers{1, 8, 3}));

  record.set(record.rowOf("localPosition"), {0, 0, 0});
  record.clear(record.rowOf("show"));
  EXPECT_EQ(record, untouched);
}

// Compiling takes that for granted.
TEST(Model, EveryDefaultNumberIsPlainAndAllowed) {
  std::vector<const ParameterTable*> tables;
  for (const ItemType& type : itemTypes()) {
    tables.push_back(&type.parameters);
  }
  for (const SettingsGroup group : settingsGroups) {
    tables.push_back(&settingsTable(group));
  }
  for (const ParameterTable* table : tables) {
    for (const Parameter& parameter : *table) {
      if (!parameter.defaultValue.is<Scalars>() || parameter.isMoreThanNumbers()) {
        continue;
      }
      for (const Scalar& scalar : parameter.defaultValue.as<Scalars>()) {
        EXPECT_FALSE(scalar.isExpression()) << parameter.name;
        EXPECT_EQ(parameter.ruleBrokenBy(scalar.number()), std::nullopt) << parameter.name;
      }
    }
  }
}

TEST(Model, PastedTypographyMeansWhatItLooksLike) {
  EXPECT_EQ(Scalar("\u22129.81\u00A0"), Scalar(-9.81));
  EXPECT_EQ(Scalar("2 × 3\u202Fkg·m²"), Scalar("2 * 3 kg*m^2"));
}

TEST(Model, HertzIsNotTakenForAnAngularVelocity) {
  Workbench bench;
  createRigidBody(bench, "rotor", {{{"initialAngularVelocity", "0, 0, 1 Hz"}}});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'rotor node'", "rev/s"}));
}

TEST(Model, NorIsANamedParameterInHertz) {
  const auto spinOf = [](const std::string& speed) {
    Workbench bench;
    bench.setParameter("f", "2 Hz");
    bench.setParameter("half", "f/2");
    const ItemId rotor =
        createRigidBody(bench, "rotor", {{{"initialAngularVelocity", "0, 0, " + speed}}});
    bench.watch(rotor, "AngularVelocity");
    Simulation simulation(bench.compiled());
    return sense(simulation, "AngularVelocity").z();
  };
  for (const std::string speed : {"f", "-(f)", "half", "1 rad/s + f"}) {
    EXPECT_TRUE(refuses([&] { spinOf(speed); }, {"in Hz", "2*pi"})) << speed;
  }
  EXPECT_DOUBLE_EQ(spinOf("2*pi*half"), 2 * std::numbers::pi);
  EXPECT_DOUBLE_EQ(spinOf("f/half * 3 rad/s"), 6);
}

TEST(Model, NamedParametersUseEachOtherInAnyOrderButNotInACircle) {
  EXPECT_DOUBLE_EQ(resolveParameters({{"a", "2*b"}, {"b", "c + 5 mm"}, {"c", 1}}).at("a").value,
                   2.01);
  EXPECT_TRUE(refuses(
      [] {
        resolveParameters({{"a", "b"}, {"b", "a"}});
      },
      {"circle", "'a' and 'b'"}));
  EXPECT_DOUBLE_EQ(resolveParameters({{"m", "2 m"}}).at("m").value, 2);
}

TEST(Model, AnEditSaysWhetherItChangesLooksAValueOrTopology) {
  Workbench bench;
  const ItemId rod = bench.rod();
  const auto scopeOf = [&](const std::function<void()>& edit) {
    const Model before = bench.result();
    edit();
    return scopeOfChange(before, bench.result());
  };
  EXPECT_EQ(scopeOf([&] { bench.set(rod, "color", "1,0,0"); }), EditScope::Looks);
  EXPECT_EQ(scopeOf([&] { bench.assign("loads.show=False"); }), EditScope::Looks);
  EXPECT_EQ(scopeOf([&] { bench.set(rod, "mass", 3); }), EditScope::Value);
  EXPECT_EQ(scopeOf([&] { bench.assign("timeIntegration.stepSize=2 ms"); }), EditScope::Value);
  EXPECT_EQ(scopeOf([&] { bench.point("extra", 1, Vec3::Zero()); }), EditScope::Topology);
}

TEST(Model, AChangeOfValuesKeepsTheAnalysisOfTheMatrix) {
  ModelEdit edit(chainModel(5));
  const SystemPointer before = compile(edit.result());
  edit.set(before->model.at("link 2").id, "mass", 7);
  EXPECT_EQ(compile(edit.result(), before.get())->elimination, before->elimination);
  edit.remove(before->model.at("hinge 2").id);
  EXPECT_NE(compile(edit.result(), before.get())->elimination, before->elimination);
}

TEST(Model, HistoryUndoesAndRedoes) {
  Workbench bench;
  History history(bench.result());
  bench.rod();
  history.push("add a rod", bench.result());
  EXPECT_EQ(history.undoLabel(), "add a rod");
  history.undo();
  EXPECT_EQ(history.current().find("rod"), nullptr);
  EXPECT_FALSE(history.canUndo());
  history.redo();
  EXPECT_NE(history.current().find("rod"), nullptr);
  history.undo();
  history.push("something else", Model());
  EXPECT_FALSE(history.canRedo());
}

}  // namespace
}  // namespace pivotry::test
