#include "engine/editing/any_item.h"
#include "engine/editing/body_mass.h"
#include "engine/editing/deletion.h"
#include "engine/editing/excerpt.h"
#include "engine/editing/named_parameters.h"
#include "engine/editing/parameter_units.h"
#include "engine/editing/pasting.h"
#include "engine/editing/renaming.h"
#include "engine/editing/visibility.h"
#include "engine/io/model_file.h"
#include "engine/model/resolve.h"
#include "engine/model/subroutine.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

using Names = std::set<std::string>;

// Two links, hinged to the ground and to each other. The ground is turned by 90° about z.
constexpr const char* doublePendulum = R"({"format": 1,
  "parameters": {"half": "10 cm", "reach": "2*half", "unused": 3},
  "items": [
    {"type": "Ground", "name": "ground", "referenceRotation": [0, 0, "90 deg"]},
    {"type": "NodeRigidBody", "name": "arm node"},
    {"type": "RigidBody", "name": "arm", "node": "arm node", "massFrom": "shapes"},
    {"type": "ShapeBox", "name": "arm shape", "body": "arm", "size": ["reach", 0.1, 0.05],
     "localPosition": ["half", 0, 0]},
    {"type": "MarkerBodyMass", "name": "arm mass", "body": "arm", "show": false},
    {"type": "Gravity", "name": "arm gravity", "marker": "arm mass", "loadVector": [0, -9.81, 0]},
    {"type": "NodeRigidBody", "name": "hand node", "referencePosition": ["reach", 0, 0]},
    {"type": "RigidBody", "name": "hand", "node": "hand node"},
    {"type": "MarkerBodyRigid", "name": "arm pivot on ground", "body": "ground", "show": false},
    {"type": "MarkerBodyRigid", "name": "arm pivot on arm", "body": "arm", "show": false},
    {"type": "JointRevolute", "name": "arm pivot", "marker0": "arm pivot on ground",
     "marker1": "arm pivot on arm"},
    {"type": "MarkerBodyRigid", "name": "wrist on arm", "body": "arm", "show": false,
     "localPosition": ["reach", 0, 0]},
    {"type": "MarkerBodyRigid", "name": "wrist on hand", "body": "hand", "show": false},
    {"type": "JointRevolute", "name": "wrist", "marker0": "wrist on arm", "marker1": "wrist on hand"}
  ]})";

Names namesOf(const Model& model) {
  Names names;
  for (const Item* item : model.items()) {
    names.insert(item->name);
  }
  return names;
}

class Editing : public testing::Test {
 protected:
  std::vector<ItemId> ids(const std::vector<std::string>& names) const {
    std::vector<ItemId> found;
    found.reserve(names.size());
    for (const std::string& name : names) {
      found.push_back(model.at(name).id);
    }
    return found;
  }

  Names namesOf(const std::vector<ItemId>& items) const {
    Names names;
    for (const ItemId id : items) {
      names.insert(model.at(id).name);
    }
    return names;
  }

  /// Returns the names that have come or gone. The result must compile.
  Names change(const std::function<void(ModelEdit&)>& action) {
    const Names before = test::namesOf(model);
    ModelEdit edit(model);
    action(edit);
    system = compile(edit.result());
    model = system->model;
    Names difference;
    std::ranges::set_symmetric_difference(before, test::namesOf(model),
                                          std::inserter(difference, difference.end()));
    return difference;
  }

  void set(const std::string& item, const Assignments& values) {
    change([&](ModelEdit& edit) {
      for (const auto& [key, value] : values) {
        edit.set(model.at(item).id, key, value);
      }
    });
  }

  Names remove(const std::vector<std::string>& names) {
    return change([&](ModelEdit& edit) { carryOut(planDeletion(model, ids(names)), edit); });
  }

  Names dependentsOf(const std::vector<std::string>& names) const {
    return namesOf(planDeletion(model, ids(names)).dependents);
  }

  std::string copy(const std::vector<std::string>& names) const {
    return writeModel(excerptOf(model, ids(names)));
  }

  Names pasteText(const std::string& text) {
    return change([&](ModelEdit& edit) { pasted = paste(edit, readPastedText(text), {1, 2, 0}); });
  }

  Pose poseOf(const std::string& name) const {
    const Anchor& anchor = system->sites[model.at(name).id.index].anchor;
    return system->poseOf(anchor.node, system->start) * anchor.X_NA;
  }

  Model model = readModel(doublePendulum);
  SystemPointer system = compile(model);
  Pasted pasted;
};

TEST_F(Editing, DeletingABodyListsItsJointsAndLeavesNoOrphans) {
  EXPECT_EQ(dependentsOf({"arm"}), Names({"arm pivot", "wrist"}));
  EXPECT_EQ(dependentsOf({"arm", "wrist", "arm pivot"}), Names());
  remove({"arm"});
  EXPECT_EQ(test::namesOf(model), Names({"ground", "hand", "hand node"}));
}

TEST_F(Editing, AHelperMarkerStaysWhileAnythingUsesIt) {
  change([](ModelEdit& edit) {
    edit.add(itemType("Force"), "push", {{"marker", "wrist on hand"}});
  });
  EXPECT_EQ(remove({"wrist"}), Names({"wrist", "wrist on arm"}));
  EXPECT_EQ(remove({"push"}), Names({"push", "wrist on hand"}));
}

TEST_F(Editing, ABodyDependsOnItsNodeAndOnTheLastShapeThatGivesItMass) {
  EXPECT_EQ(dependentsOf({"hand node"}), Names({"hand", "wrist"}));
  EXPECT_EQ(dependentsOf({"arm shape"}), Names({"arm", "arm pivot", "wrist"}));
  change([](ModelEdit& edit) { edit.add(itemType("ShapeSphere"), "knob", {{"body", "arm"}}); });
  EXPECT_EQ(remove({"arm shape"}), Names({"arm shape"}));
}

TEST_F(Editing, AJointOutlivesItsMasterOrGoesTogetherWithIt) {
  set("wrist", {{"mode", "dependent"}, {"master", "arm pivot"}});
  const Model both = model;
  const Deletion deletion = planDeletion(model, ids({"arm pivot"}));
  EXPECT_TRUE(deletion.dependents.empty());
  ASSERT_EQ(deletion.cleared.size(), 1);
  EXPECT_EQ(deletion.cleared[0].parameter, "master");
  remove({"arm pivot"});
  EXPECT_EQ(model.at("wrist").values.at("master"), Value(ItemId{}));

  model = both;
  EXPECT_EQ(remove({"arm pivot", "wrist"}).size(), 6);
}

TEST_F(Editing, PartsFollowANewName) {
  change([&](ModelEdit& edit) { renameWithParts(edit, model.at("arm").id, "crank"); });
  change([&](ModelEdit& edit) { renameWithParts(edit, model.at("wrist").id, "pin"); });
  EXPECT_EQ(test::namesOf(model),
            Names({"ground", "crank", "crank node", "crank shape", "crank mass", "crank gravity",
                   "hand", "hand node", "arm pivot", "arm pivot on ground", "arm pivot on crank",
                   "pin", "pin on crank", "pin on hand"}));
}

TEST_F(Editing, ACopyTakesItsPartsAndItsJointToTheGroundAside) {
  EXPECT_EQ(pasteText(copy({"arm"})),
            Names({"arm 2", "arm 2 node", "arm 2 shape", "arm 2 mass", "arm 2 gravity",
                   "arm pivot 2", "arm pivot 2 on ground", "arm pivot 2 on arm 2"}));
  EXPECT_EQ(namesOf(pasted.items), Names({"arm 2", "arm pivot 2"}));
  EXPECT_TRUE(isNear(poseOf("arm 2").position, {1, 2, 0}, 1e-14));
  EXPECT_TRUE(isNear(poseOf("arm pivot 2 on ground").position, {1, 2, 0}, 1e-14));
  EXPECT_EQ(model.parameters().size(), 3);
  EXPECT_TRUE(pasteText(copy({"arm 2"})).contains("arm 3 node"));
}

TEST_F(Editing, AnotherModelGetsTheGroundAndTheParametersThatItLacks) {
  const std::string text = copy({"arm", "hand"});
  model = readModel(R"({"format": 1, "parameters": {"half": "1 m"}})");
  EXPECT_EQ(pasteText(text), test::namesOf(readModel(doublePendulum)));
  EXPECT_EQ(model.parameters(), std::vector<NamedParameter>(
                                    {{"half", "1 m"}, {"half_2", "10 cm"}, {"reach", "2*half_2"}}));
  EXPECT_TRUE(mentions(linesOf(pasted.notes), {"'half'", "'half_2'"}));
  EXPECT_TRUE(isNear(poseOf("wrist on arm").position, {1.2, 2, 0}, 1e-14));
  EXPECT_TRUE(isNear(poseOf("wrist on hand").position, {1.2, 2, 0}, 1e-14));
}

TEST_F(Editing, ALoneLoadStaysOnItsBodyAndNeedsIt) {
  const std::string text = copy({"arm gravity"});
  EXPECT_EQ(pasteText(text), Names({"arm gravity 2", "arm mass 2"}));
  EXPECT_EQ(model.at("arm mass 2").values.at("body"), Value(model.at("arm").id));
  model = Model();
  EXPECT_TRUE(refuses([&] { pasteText(text); }, {"needs the body 'arm'", "copy again"}));
}

TEST_F(Editing, PastedCodeIsNotTrusted) {
  change([](ModelEdit& edit) {
    edit.add(itemType("Coupler"), "tie",
             {{"form", "subroutine"},
              {"joint1", "arm pivot"},
              {"joint2", "wrist"},
              {"subroutine", trustedSubroutine("law.so")}});
    edit.set(edit.result().at("arm gravity").id, "loadVectorUserFunction", unloadedCode("pull"));
    edit.setCode("def pull(mbs, t, load): return load\n");
  });
  const std::string text = copy({"arm", "hand"});
  model = Model();
  pasteText(text);
  EXPECT_EQ(ownersOfUnloadedCode(model), std::vector<std::string>({"arm gravity", "tie"}));
  EXPECT_TRUE(model.code().starts_with("def pull"));

  change([](ModelEdit& edit) { edit.setCode("def pull(mbs, t, load): return [0, 0, 0]\n"); });
  EXPECT_TRUE(refuses([&] { pasteText(text); }, {"arm gravity", "other Python code"}));
}

TEST_F(Editing, TextThatIsNoModelIsRefused) {
  for (const char* text : {"", "hello", "[1, 2]"}) {
    EXPECT_TRUE(refuses([&] { pasteText(text); }, {"holds no Pivotry items"}));
  }
  EXPECT_TRUE(refuses([&] { pasteText(copy({"arm"}).substr(0, 99)); }, {"cannot be pasted"}));
  EXPECT_TRUE(refuses([&] { pasteText(R"({"format": 1})"); }, {"no items"}));
  for (const char* item : {R"({"type": "RigidBody", "name": "odd", "node": "odd"})",
                           R"({"type": "ShapeBox", "name": "odd", "body": "odd"})",
                           R"({"type": "MarkerBodyMass", "name": "odd", "body": "odd"})",
                           R"({"type": "Force", "name": "odd", "marker": "odd"})"}) {
    const std::string text = std::string(R"({"format": 1, "items": [)") + item + "]}";
    EXPECT_TRUE(refuses([&] { pasteText(text); }, {"'odd'", "must name"})) << item;
  }
}

TEST_F(Editing, EveryExampleCanBePastedIntoItselfAndDeleted) {
  for (const auto& file : std::filesystem::directory_iterator(sourcePath("assets/examples"))) {
    SCOPED_TRACE(file.path());
    model = loadModel(file.path());
    const std::size_t bodies = model.items(Category::Body).size();
    const Names original = test::namesOf(model);
    pasteText(writeModel(excerptOf(model, mechanismOf(model))));
    EXPECT_GT(model.items(Category::Body).size(), bodies);
    change([&](ModelEdit& edit) { carryOut(planDeletion(model, pasted.items), edit); });
    EXPECT_EQ(test::namesOf(model), original);
  }
}

TEST_F(Editing, RenamingAParameterRewritesItsUsesAndNothingElse) {
  change([](ModelEdit& edit) {
    edit.setParameter("cm", "2 cm + max(half, 1 cm)");
    edit.setParameter("loadX", 1);
    edit.setSetting("grid.height", "-cm");
  });
  set("arm gravity", {{"loadVectorUserFunction", {"loadX", "unused*t", 0}}});
  change([](ModelEdit& edit) {
    renameParameter(edit, "half", "max");
    renameParameter(edit, "max", "radius");
    renameParameter(edit, "cm", "depth");
    renameParameter(edit, "loadX", "other");
  });
  EXPECT_EQ(model.parameters().at(0), NamedParameter("radius", "10 cm"));
  EXPECT_EQ(model.parameters().at(3), NamedParameter("depth", "2 cm + max(radius, 1 cm)"));
  EXPECT_EQ(model.at("arm shape").values.at("localPosition"), Value({"radius", 0, 0}));
  EXPECT_EQ(usersOfParameter(model, "depth"), std::vector<std::string>{"grid.height"});
  EXPECT_TRUE(usersOfParameter(model, "other").empty());

  const auto rename = [&](const char* name, const char* newName) {
    return [=, this] { change([&](ModelEdit& edit) { renameParameter(edit, name, newName); }); };
  };
  EXPECT_TRUE(refuses(rename("unused", "loadY"), {"'loadY' would be read as a variable"}));
  EXPECT_TRUE(refuses(rename("unused", "reach"), {"already is a parameter 'reach'"}));
  EXPECT_TRUE(refuses(rename("unused", "2nd"), {"cannot name a parameter"}));
  EXPECT_TRUE(refuses([] { withNewNames("2 kg*a", {{"a", "m"}}); }, {"a unit"}));
}

TEST_F(Editing, AParameterIsDeletedOnlyWithoutUsers) {
  EXPECT_TRUE(refuses([&] { change([](ModelEdit& edit) { removeParameter(edit, "half"); }); },
                      {"'half'", "'reach' and 'arm shape'"}));
  change([](ModelEdit& edit) { removeParameter(edit, "unused"); });
  EXPECT_EQ(model.parameters().size(), 2);
}

TEST(NamedParameters, HaveTheUnitThatTheirExpressionsTell) {
  const std::vector<NamedParameter> parameters = {
      {"a", "3 mm"},         {"rise", "a*sin(tilt)/2"}, {"bare", 2},
      {"ratio", "a/a"},      {"turn", "2*tilt"},        {"tilt", "30 deg"},
      {"sine", "sin(tilt)"}, {"spin", "9 rpm"},         {"torque", "a * 2 N"}};
  const std::map<std::string, std::string> expected = {
      {"a", "m"},      {"rise", "m"}, {"bare", ""},      {"ratio", ""},    {"turn", "rad"},
      {"tilt", "rad"}, {"sine", ""},  {"spin", "rad/s"}, {"torque", "N*m"}};
  EXPECT_EQ(unitsOfParameters(parameters), expected);
}

TEST_F(Editing, ShowingAllLeavesHelpersHidden) {
  change([&](ModelEdit& edit) { setHidden(edit, ids({"arm", "wrist", "arm node"}), true); });
  EXPECT_EQ(namesOf(itemsToReveal(model)), Names({"arm", "wrist"}));
}

// The box is 0.2 by 0.1 by 0.05 m, of 1000 kg/m³.
TEST_F(Editing, TypedMassStartsFromThatOfTheShapes) {
  change([&](ModelEdit& edit) { keepMassAsValues(edit, model, model.at("arm").id); });
  const ResolvedRecord arm(model.at("arm").values, {});
  EXPECT_EQ(arm.choice("massFrom"), "values");
  EXPECT_NEAR(arm.number("mass"), 1, 1e-14);
  EXPECT_TRUE(isNear(Vec3(arm.numbers("centerOfMass").data()), {0.1, 0, 0}, 1e-15));
  EXPECT_TRUE(isNear(Vec3(arm.numbers("inertia").data()), Vec3(0.0125, 0.0425, 0.05) / 12, 1e-15));
}

TEST_F(Editing, ANewItemGetsTheNodesAndMarkersThatItLacks) {
  const auto add = [&](const char* typeName, const char* name,
                       const std::vector<ItemId>& selected) {
    const ItemType& type = itemType(typeName);
    return change([&](ModelEdit& edit) {
      addAnyItem(edit, *system, type, name, likelyHosts(model, type, selected));
    });
  };
  add("RigidBody2D", "plate", {});
  EXPECT_EQ(model.at("plate node").type->name, "NodeRigidBody2D");

  EXPECT_EQ(add("JointFixed", "weld", ids({"hand"})),
            Names({"weld", "weld on ground", "weld on hand"}));
  EXPECT_TRUE(isNear(poseOf("weld on ground").position, {0.2, 0, 0}, 1e-15));
  EXPECT_TRUE(poseOf("weld on ground").rotation.isIdentity(1e-15));

  const Names lock = add("CoordinateConstraint", "lock", ids({"wrist on hand"}));
  EXPECT_EQ(lock, Names({"lock", "lock on ground", "lock on hand", "ground node"}));
  EXPECT_EQ(model.at("lock on hand").values.at("origin"), Value(Scalars{"reach"}));
  EXPECT_EQ(remove({"lock"}), lock);

  model = Model();
  system = compile(model);
  EXPECT_TRUE(refuses([&] { add("Coupler", "tie", {}); }, {"'tie'", "joint1", "Add one first"}));
}

}  // namespace
}  // namespace pivotry::test
