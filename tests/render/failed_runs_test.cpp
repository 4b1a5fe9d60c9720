// The window goes on showing a model whose run has failed. Its threads catch no SolverError.

#include <cmath>
#include <numbers>

#include "engine/system/free_body.h"
#include "render/scene/build_scene.h"
#include "support/checks.h"
#include "support/item_models.h"

namespace pivotry::test {
namespace {

void showEverything(const Snapshot& snapshot) {
  const System& system = *snapshot.system;
  for (const Item* item : system.model.items()) {
    for (const Output& output : outputsOf(system, item->id)) {
      output.read(snapshot.readout);
    }
  }
  for (const Item* body : system.model.items(Category::Body)) {
    freeBodyOf(system, snapshot.readout, body->id);
  }
  buildScene(snapshot, system.settings.view);
}

Model withAllArrows(const Model& model) {
  ModelEdit edit(model);
  for (const char* assignment : {"forces.reactions=true", "forces.springs=true",
                                 "forces.motors=true", "beams.colorBy=axialForce"}) {
    edit.assign(assignment);
  }
  return edit.result();
}

Reading read(const Snapshot& snapshot, std::string_view item, std::string_view name) {
  const std::vector<Output> outputs =
      outputsOf(*snapshot.system, snapshot.system->model.at(item).id);
  return std::ranges::find(outputs, name, &Output::name)->read(snapshot.readout);
}

TEST(FailedRuns, AnyItemIsShownThoughItsFunctionHasNoValue) {
  int failureCount = 0;
  for (const std::string& name : typeNames([](const ItemType&) { return true; })) {
    const Subject subject(name);
    for (const Parameter& parameter : subject.type.parameters) {
      if (parameter.kind != Parameter::Kind::Function) {
        continue;
      }
      for (const char* text : {"1/0", "sqrt(-1 - t)"}) {
        SCOPED_TRACE(name + " with " + parameter.name + " = " + text);
        ModelEdit edit(withAllArrows(modelWith(subject)));
        SystemPointer system;
        const bool isAccepted = ErrorCollector().attempt([&] {
          edit.set(edit.result().at("subject").id, parameter.name,
                   Scalars(parameter.components.size(), Scalar(text)));
          system = compile(edit.result());
        });
        if (isAccepted) {
          Simulation simulation(system);
          EXPECT_NO_THROW(showEverything(simulation.snapshot()));
          failureCount += simulation.failure() ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(failureCount, 20);
}

TEST(FailedRuns, ASensorOnACableWhoseLawHasNoValueGivesNan) {
  ModelEdit edit(withAllArrows(modelWith(Subject("ANCFCable2D"))));
  const ItemId cable = edit.result().at("subject").id;
  edit.set(cable, "axialForceUserFunction", "1/0");
  edit.add(itemType("SensorBody"), "gauge", {{"body", cable}, {"output", "ForceLocal"}});
  Simulation simulation(compile(edit.result()));
  const Snapshot snapshot = simulation.snapshot();
  EXPECT_EQ(snapshot.status, RunStatus::Failed);
  EXPECT_TRUE(std::isnan(snapshot.readout.sensors.at(0)));
}

TEST(FailedRuns, AnAngleIsNanWhereItIsSingular) {
  // It tips about y at a quarter turn a second.
  Workbench bench;
  createRigidBody(bench, "top", {{{"initialAngularVelocity", {0, std::numbers::pi / 2, 0}}}});
  bench.add("MarkerNodeRotation", "roll", {{"node", "top node"}, {"measure", "angle"}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.5);
  EXPECT_NEAR(read(simulation.snapshot(), "roll", "Position").value.x(), 0, 1e-12);

  advanceTo(simulation, 1);
  EXPECT_NO_THROW(showEverything(simulation.snapshot()));
  EXPECT_TRUE(std::isnan(read(simulation.snapshot(), "roll", "Position").value.x()));
}

}  // namespace
}  // namespace pivotry::test
