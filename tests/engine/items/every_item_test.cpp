// What must hold for every type in the registry, present and future.

#include "engine/expr/expression.h"
#include "engine/io/model_file.h"
#include "engine/statics/linearization.h"
#include "engine/system/free_body.h"
#include "engine/system/mass_coupling.h"
#include "engine/system/strand.h"
#include "support/checks.h"
#include "support/item_models.h"

namespace pivotry::test {
namespace {

State displaced(State state, int node, const Vec6& movement_W) {
  state.nodes[node].p_WC += movement_W.head<3>();
  state.nodes[node].q_WN = rotationFromVector(movement_W.tail<3>()) * state.nodes[node].q_WN;
  return state;
}

// So that the rows of their coordinates are tested too.
State withJointsHeld(const System& system) {
  State state = system.start;
  for (int drive = 0; drive < std::ssize(system.drives); ++drive) {
    system.setHold(state, drive, Hold::Coordinates);
    state.drives[drive].held = {0.1, -0.2, 0.15};
  }
  for (int coupler = 0; coupler < std::ssize(system.couplers); ++coupler) {
    system.setEngaged(state, coupler, true);
  }
  return state;
}

class EveryItem : public testing::TestWithParam<std::string> {
 protected:
  static constexpr double h = 1e-5;

  Equations evaluate(const State& state) {
    solver.evaluate(state);
    solver.evaluateRates();
    return solver.equations();
  }

  const Subject variant{GetParam()};
  const ItemType& type = variant.type;
  Model model = modelWith(variant);
  SystemPointer system = compile(model);
  ConstrainedSolver solver{*system};
  State start = withJointsHeld(*system);
};

class EveryConstraint : public EveryItem {};
class EveryStiffItem : public EveryItem {};
class EveryConnection : public EveryItem {};
class EveryLoad : public EveryItem {};
class EveryVisibleItem : public EveryItem {};

TEST_P(EveryItem, HasATableThatExplainsItself) {
  EXPECT_FALSE(type.label.empty() || type.help.empty());
  Record record(type.parameters);
  for (std::size_t row = 0; row < record.size(); ++row) {
    const Parameter& parameter = type.parameters[row];
    EXPECT_TRUE(parameter.help.ends_with('.')) << parameter.name;
    EXPECT_EQ(record.rowOf(parameter.name), row);
    EXPECT_NO_THROW(Expression::parse("1 " + parameter.unit));
    EXPECT_NO_THROW(record.applies(row));
    record.set(row, parameter.defaultValue);
    EXPECT_TRUE(record.isDefault(row)) << parameter.name;
  }
}

TEST_P(EveryItem, SavesAndLoadsToItself) {
  for (const Law law : laws) {
    const Model saved = modelWith(variant, law);
    EXPECT_EQ(scopeOfChange(saved, readModel(writeModel(saved))), EditScope::None);
  }
}

TEST_P(EveryItem, HasOutputsThatASensorCanChoose) {
  Simulation simulation(system);
  const std::vector<Output> outputs = outputsOf(*system, model.at("subject").id);
  EXPECT_EQ(outputs.empty(),
            type.category == Category::Shape || type.name == "NodeData" ||
                (type.category == Category::Coupler && !type.has(Feature::Reaction)));
  for (const Output& output : outputs) {
    EXPECT_TRUE(output.read(simulation.readout()).value.allFinite()) << output.name;
    EXPECT_NO_THROW(Expression::parse("1 " + output.unit));
    EXPECT_TRUE(std::any_of(itemTypes().begin(), itemTypes().end(), [&](const ItemType& sensor) {
      return sensor.category == Category::Sensor &&
             std::ranges::count(sensor.parameters.front().choices, output.name) > 0;
    })) << output.name;
  }
}

TEST_P(EveryItem, KeepsTheEnergyBalanced) {
  for (const Law law : laws) {
    ModelEdit edit(modelWith(variant, law));
    edit.setSetting("timeIntegration.stepSize", automatic);
    Simulation simulation(compile(edit.result()));
    advanceTo(simulation, 0.1);
    EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-7);
  }
}

TEST_P(EveryItem, ClosesTheFreeBodyDiagramOfEachBody) {
  for (const Law law : laws) {
    Simulation simulation(compile(modelWith(variant, law)));
    advanceTo(simulation, 0.01);
    for (const Item* body : simulation.system().model.items(Category::Body)) {
      const FreeBody free = freeBodyOf(simulation.system(), simulation.readout(), body->id);
      EXPECT_NEAR((free.sum_W - free.inertia_W).norm(), 0, 1e-9) << body->name;
    }
  }
}

TEST_P(EveryItem, ReportsThePowerThatChangesTheKineticEnergy) {
  Simulation simulation(system);
  ASSERT_FALSE(simulation.failure()) << simulation.failure()->message;
  const Readout& readout = simulation.readout();
  double kineticRate = 0;
  for (std::size_t index = 1; index < system->nodes.size(); ++index) {
    const MassProperties& mass = system->nodes[index].mass_N;
    const NodeState& node = simulation.state().nodes[index];
    const Vec6& acceleration_W = readout.accelerations_W[index];
    kineticRate += mass.mass * node.velocity.head<3>().dot(acceleration_W.head<3>());
    kineticRate +=
        (node.q_WN * (mass.inertia * node.velocity.tail<3>())).dot(acceleration_W.tail<3>());
  }
  kineticRate += coupledMassProduct(
      *system, [&](int node) { return simulation.state().nodes[node].velocity; },
      [&](int node) { return readout.accelerations_W[node]; });
  double power = 0;
  for (std::size_t index = 0; index < readout.efforts.size(); ++index) {
    power += readout.efforts[index].power;
    if (model.at(system->effortOwners[index]).type->category == Category::Joint &&
        !system->rows.front().isDriven && system->drives.empty()) {
      EXPECT_NEAR(readout.efforts[index].power, 0, 1e-10);
    }
  }
  EXPECT_NEAR(power, kineticRate, 1e-10);
}

TEST_P(EveryConstraint, HasTheJacobianOfItsResidual) {
  const RowValues rows = evaluate(start).rows;
  for (std::size_t side = 0; side < system->sides.size(); ++side) {
    for (int i = 0; i < 6 && system->sides[side].node != groundNode; ++i) {
      const auto residualAt = [&](double step) -> Vec6 {
        const State state = displaced(start, system->sides[side].node, step * Vec6::Unit(i));
        return evaluate(state).rows.residuals[0];
      };
      const Vec6 difference = (residualAt(h) - residualAt(-h)) / (2 * h);
      EXPECT_LT((rows.jacobians[side].row(i).transpose() - difference).norm(), 1e-8);
    }
  }
}

TEST_P(EveryConstraint, HasTheBiasOfItsResidual) {
  const auto residualAt = [&](double time) -> Vec6 {
    State state = start;
    state.time = time;
    for (int node = 1; node < std::ssize(state.nodes); ++node) {
      const Vec6 velocity = state.nodes[node].velocity;
      state =
          displaced(state, node,
                    time * stack(velocity.head<3>(), state.nodes[node].q_WN * velocity.tail<3>()));
    }
    return evaluate(state).rows.residuals[0];
  };
  const Vec6 difference = (residualAt(h) - 2 * residualAt(0) + residualAt(-h)) / (h * h);
  EXPECT_LT((evaluate(start).rows.biases[0] - difference).norm(), 1e-4);
}

// The differences are of torques about the world's axes, m. On the rotation vector θ from the
// present pose, those act as m - ½ θ × m.
TEST_P(EveryStiffItem, HasTheTangentsOfItsForces) {
  for (const Law law : laws) {
    const SystemPointer tested = compile(modelWith(variant, law));
    ConstrainedSolver equations(*tested);
    State rest = withJointsHeld(*tested);
    for (NodeState& node : rest.nodes) {
      node.velocity.setZero();
    }
    for (std::size_t group = 0; group < rest.multipliers.size(); ++group) {
      const int count = tested->groups[group].rowCount;
      rest.multipliers[group].head(count) = Vec6(1, -2, 3, 0.5, -1.5, 2.5).head(count);
    }
    const auto forcesIn = [&](const State& state) -> NodeVector {
      equations.evaluate(state);
      equations.setUnbalancedForces(state);
      return nodePartOf(equations);
    };
    const NodeVector forces = forcesIn(rest);
    Tangent stiffness(*tested);
    Tangent damping(*tested);
    stiffness.assemble(equations, {1, 0, true, rest.multipliers});
    damping.assemble(equations, {0, 1});

    for (int column = 0; column < 12; ++column) {
      const int node = 1 + column / 6;
      const Vec6 unit = Vec6::Unit(column % 6);
      NodeVector x = NodeVector::Zero(6, forces.cols());
      x.col(node) = unit;
      NodeVector expected =
          (forcesIn(displaced(rest, node, -h * unit)) - forcesIn(displaced(rest, node, h * unit))) /
          (2 * h);
      expected.col(node).tail<3>() += unit.tail<3>().cross(forces.col(node).tail<3>()) / 2;
      EXPECT_LT((stiffness.times(x) - expected).middleCols(1, 2).norm(), 1e-6) << column;

      const auto movingAt = [&](double speed) {
        State state = rest;
        state.nodes[node].velocity =
            speed * stack(unit.head<3>(), rest.nodes[node].q_WN.conjugate() * unit.tail<3>());
        return forcesIn(state);
      };
      expected = (movingAt(-h) - movingAt(h)) / (2 * h);
      EXPECT_LT((damping.times(x) - expected).middleCols(1, 2).norm(), 1e-6) << column;
    }
  }
}

TEST_P(EveryConnection, IsOnlyMeasuredWhileItIsNotActive) {
  ModelEdit edit(model);
  const ItemId subject = model.at("subject").id;
  edit.set(subject, "active", false);
  Simulation idle(compile(edit.result()));
  Simulation without(compile(surroundings(variant)));
  advanceTo(idle, 0.05);
  advanceTo(without, 0.05);
  for (const int node : {1, 2}) {
    EXPECT_LT((idle.state().nodes[node].velocity - without.state().nodes[node].velocity).norm(),
              1e-12);
  }
  const Appearance& look = idle.system().appearance;
  EXPECT_EQ(look.solids.size(), without.system().appearance.solids.size());
  EXPECT_EQ(look.spans.size(), without.system().appearance.spans.size());
  const std::vector<Output> outputs = outputsOf(idle.system(), subject);
  EXPECT_EQ(outputs.size(), outputsOf(*system, subject).size());
  for (const Output& output : outputs) {
    const Vec3 value = output.read(idle.readout()).value;
    EXPECT_TRUE(output.name == "Force" ? value.isZero(0) : value.allFinite()) << output.name;
  }
}

// Gravity's value is the force on each kg, and any other is the force or the torque itself.
TEST_P(EveryLoad, HasAValueThatASensorReadsInItsOwnUnit) {
  ModelEdit edit(model);
  edit.add(itemType("SensorLoad"), "gauge", {{"load", "subject"}});
  Simulation simulation(compile(edit.result()));
  const Output& sensed = simulation.system().sensors.back().output;
  const Vec3 value = sensed.read(simulation.readout()).value;
  ASSERT_FALSE(value.isZero(0));
  const bool isPerMass = sensed.unit == "m/s^2";
  const std::vector<Output> outputs = outputsOf(simulation.system(), model.at("subject").id);
  const auto applied = std::ranges::find(outputs, isPerMass ? "N" : sensed.unit, &Output::unit);
  ASSERT_NE(applied, outputs.end()) << sensed.unit;
  EXPECT_EQ(sensed.size, applied->size);
  const double mass = isPerMass ? system->nodes[1].mass_N.mass : 1;
  EXPECT_TRUE(isNear(mass * value, applied->read(simulation.readout()).value, 1e-12));
}

TEST_P(EveryVisibleItem, IsDrawnUnlessItIsHidden) {
  const auto countParts = [](const System& drawn) {
    const Appearance& look = drawn.appearance;
    const auto arrows =
        std::count_if(look.loads.begin(), look.loads.end(),
                      [](const LoadLook& load) { return load.isShown && load.tail; });
    return look.solids.size() + look.surfaces.size() + look.lineSets.size() + look.spans.size() +
           look.triads.size() + arrows + std::ranges::count(drawn.strands, true, &Strand::isShown);
  };
  ModelEdit edit(model);
  const ItemId subject = model.at("subject").id;
  if (type.category == Category::Body && !type.has(Feature::Sections)) {
    edit.add(itemType("ShapeBox"), "its shape", {{"body", subject}});
  }
  const SystemPointer shown = compile(edit.result());
  edit.set(subject, "show", false);
  EXPECT_LT(countParts(*compile(edit.result())), countParts(*shown));
}

const auto byName = [](const testing::TestParamInfo<std::string>& info) { return info.param; };

INSTANTIATE_TEST_SUITE_P(Registry, EveryItem,
                         testing::ValuesIn(typeNames([](const ItemType&) { return true; })),
                         byName);
INSTANTIATE_TEST_SUITE_P(Registry, EveryConstraint,
                         testing::ValuesIn(typeNames([](const ItemType& type) {
                           return type.category == Category::Joint;
                         })),
                         byName);
INSTANTIATE_TEST_SUITE_P(Registry, EveryStiffItem,
                         testing::ValuesIn(typeNames([](const ItemType& type) {
                           return type.has(Feature::Reaction) || type.category == Category::Load;
                         })),
                         byName);
INSTANTIATE_TEST_SUITE_P(Registry, EveryConnection,
                         testing::ValuesIn(typeNames([](const ItemType& type) {
                           return type.has(Feature::Reaction);
                         })),
                         byName);
INSTANTIATE_TEST_SUITE_P(Registry, EveryLoad, testing::ValuesIn(typeNames([](const ItemType& type) {
                           return type.category == Category::Load;
                         })),
                         byName);
INSTANTIATE_TEST_SUITE_P(Registry, EveryVisibleItem,
                         testing::ValuesIn(typeNames([](const ItemType& type) {
                           return Record(type.parameters).find("show").has_value();
                         })),
                         byName);

}  // namespace
}  // namespace pivotry::test
