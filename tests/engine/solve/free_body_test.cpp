#include "engine/system/free_body.h"

#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"
#include "support/slider_crank.h"

namespace pivotry::test {
namespace {

AppliedLoad loadNamed(const FreeBody& free, const System& system, const std::string& name) {
  for (const AppliedLoad& load : free.loads) {
    if (nameOf(load, system) == name) {
      return load;
    }
  }
  throw std::runtime_error("nothing named '" + name + "' acts on it");
}

TEST(FreeBody, OfTheSliderCranksRodAndCrankHasTheForcesOfNewtonAndEuler) {
  Simulation simulation(loadProblem("slider-crank"));
  advanceTo(simulation, 0.08);
  const System& system = simulation.system();
  const slider_crank::Solution exact = slider_crank::solutionAt(simulation.time());
  const FreeBody rod = freeBodyOf(system, simulation.readout(), system.model.at("rod").id);
  EXPECT_EQ(rod.loads.size(), 3U);
  EXPECT_TRUE(isNear(loadNamed(rod, system, "crank pin").force_W, exact.crankPinOnRod_W, 1e-5));
  EXPECT_TRUE(isNear(loadNamed(rod, system, "crank pin").p_W, exact.crankPin_W, 1e-8));
  EXPECT_TRUE(isNear(loadNamed(rod, system, "wrist pin").force_W, exact.wristPinOnRod_W, 1e-5));
  EXPECT_TRUE(isNear(loadNamed(rod, system, "rod gravity").force_W, {0, -0.8 * g, 0}, 1e-12));
  EXPECT_FALSE(loadNamed(rod, system, "crank pin").isIndeterminate[0]);

  const FreeBody crank = freeBodyOf(system, simulation.readout(), system.model.at("crank").id);
  EXPECT_TRUE(isNear(loadNamed(crank, system, "crank pin").force_W, -exact.crankPinOnRod_W, 1e-5));
  EXPECT_TRUE(isNear(loadNamed(crank, system, "crank bearing motor").torque_W,
                     {0, 0, exact.motorTorque}, 1e-6));
  EXPECT_NEAR(loadNamed(crank, system, "crank bearing").torque_W.z(), 0, 1e-9);
}

TEST(FreeBody, DoesNotSayMotorTwiceInAName) {
  const Model model = loadProblem("slider-crank")->model;
  ModelEdit edit(model);
  edit.rename(model.at("crank bearing").id, "Main Motor");
  Simulation simulation(compile(edit.result()));
  const System& system = simulation.system();
  const FreeBody crank = freeBodyOf(system, simulation.readout(), model.at("crank").id);
  EXPECT_EQ(loadNamed(crank, system, "Main Motor drive").kind, LoadKind::Motor);
}

TEST(FreeBody, OfAPlanarBodyNamesWhatKeepsItInItsPlane) {
  Workbench bench;
  const ItemId puck = createPlanarBody(bench, "puck", {{}, {{"mass", 2}}});
  createForce(bench, "push", {puck}, {{"loadVector", {6, 0, 5}}});
  Simulation simulation(bench.compiled());
  const FreeBody free = freeBodyOf(simulation.system(), simulation.readout(), puck);
  EXPECT_TRUE(
      isNear(loadNamed(free, simulation.system(), "puck guide").force_W, {0, 0, -5}, 1e-12));
  EXPECT_TRUE(isNear(free.inertia_W.head<3>(), {6, 0, 0}, 1e-12));
}

TEST(FreeBody, InStaticsSumsToNothing) {
  Workbench bench;
  const ItemId rod = bench.rod();
  createJoint(bench, "JointFixed", "weld", {rod, bench.ground});
  Simulation simulation(bench.compiled(), Analysis::Statics);
  runToEnd(simulation);
  const FreeBody free = freeBodyOf(simulation.system(), simulation.readout(), rod);
  EXPECT_TRUE(isNear(loadNamed(free, simulation.system(), "weld").force_W, {0, 2 * g, 0}, 1e-9));
  EXPECT_TRUE(isNear(loadNamed(free, simulation.system(), "weld").torque_W, {0, 0, g}, 1e-9));
  EXPECT_NEAR(free.sum_W.norm() + free.inertia_W.norm(), 0, 1e-9);
}

TEST(FreeBody, DoesNotCloseIfAForceIsMissing) {
  Workbench bench;
  const ItemId rod = bench.rod();
  Simulation simulation(bench.compiled());
  Readout withoutGravity = simulation.readout();
  withoutGravity.efforts.at(0) = {};
  const FreeBody free = freeBodyOf(simulation.system(), withoutGravity, rod);
  EXPECT_NEAR((free.sum_W - free.inertia_W).y(), 2 * g, 1e-12);
}

TEST(FreeBody, ClosesForEveryBodyOfEveryExample) {
  for (const auto& entry : std::filesystem::directory_iterator(sourcePath("assets/examples"))) {
    Simulation simulation(loadProblem(entry.path().stem()));
    advanceTo(simulation, 0.02);
    for (const Item* body : simulation.system().model.items(Category::Body)) {
      const FreeBody free = freeBodyOf(simulation.system(), simulation.readout(), body->id);
      double size = 1;
      for (const AppliedLoad& load : free.loads) {
        size += load.force_W.norm();
      }
      EXPECT_LT((free.sum_W - free.inertia_W).norm(), 1e-9 * size) << entry.path() << body->name;
    }
  }
}

}  // namespace
}  // namespace pivotry::test
