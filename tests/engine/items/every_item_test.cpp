// What must hold for every type in the registry, present and future.

#include "engine/expr/expression.h"
#include "engine/io/model_file.h"
#include "engine/solve/constrained_solver.h"
#include "engine/system/elimination.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// Two tumbling bodies with frames close together, and one of everything that can be referred to.
Model surroundings() {
  Workbench bench;
  for (const double side : {-1.0, 1.0}) {
    const std::string name = side < 0 ? "left" : "right";
    const ItemId body = createRigidBody(bench, name,
                                        {{{"referencePosition", {0.4 * side, 0.1, 0.05 * side}},
                                          {"referenceRotation", {0.2, 0.1 * side, -0.3}},
                                          {"initialVelocity", {side, 0.5, -0.3}},
                                          {"initialAngularVelocity", {0.7, -2 * side, 1.5}}},
                                         {{"mass", 2 + side},
                                          {"centerOfMass", {0.05, -0.1 * side, 0.02}},
                                          {"inertia", {0.2, 0.3, 0.4}},
                                          {"inertiaProducts", {0.01, -0.02, 0.03}}},
                                         {0, -g, side}});
    bench.add("MarkerBodyRigid", name + " frame",
              {{"body", body},
               {"localPosition", {-0.3 * side, 0.1, 0.15}},
               {"localRotation", {0.1 * side, 0.3, 0.2}}});
  }
  bench.add("Mass1D", "flywheel",
            {{"node", bench.add("Node1D", "angle", {{"initialVelocity", 2}})}});
  bench.add("MarkerNodeCoordinate", "height", {{"node", "left node"}, {"coordinate", 1}});
  bench.add("SpringDamper", "slack",
            {{"marker0", "left frame"}, {"marker1", "right frame"}, {"stiffness", 0}});
  return bench.result();
}

Value unusualValue(const Parameter& parameter) {
  Scalars scalars;
  for (std::size_t i = 0; i < parameter.components.size(); ++i) {
    if (parameter.kind == Parameter::Kind::Function) {
      scalars.emplace_back("2 + t + " + parameter.variables.back());
    } else {
      scalars.emplace_back((parameter.name == "inertiaProducts" ? 0.01 : 0.3) *
                           static_cast<double>(2 + i) / 2);
    }
  }
  switch (parameter.kind) {
    case Parameter::Kind::Flag: return true;
    case Parameter::Kind::Integer: return 1;
    case Parameter::Kind::Choice: return parameter.defaultValue;
    default: return scalars;
  }
}

// Adds "subject", with its references on the first items that it accepts.
Model modelWith(const ItemType& type) {
  const Model base = surroundings();
  for (std::size_t skipped = 0;; ++skipped) {
    ModelEdit edit(base);
    const ItemId subject = edit.add(type, "subject");
    std::size_t next = skipped;
    for (const Parameter& parameter : type.parameters) {
      if (parameter.kind != Parameter::Kind::Reference) {
        edit.set(subject, parameter.name, unusualValue(parameter));
        continue;
      }
      std::vector<const Item*> fitting = base.items();
      std::erase_if(fitting, [&](const Item* item) {
        return !item->type->fits(parameter) || item->name == "ground";
      });
      edit.set(subject, parameter.name, fitting.at(next++)->id);
    }
    if (type.category == Category::Node) {
      const char* body = type.has(Feature::Orientation) ? "RigidBody" : "MassPoint";
      edit.add(itemType(type.has(Feature::Position) ? body : "Mass1D"), "its body",
               {{"node", subject}});
    }
    if (ErrorCollector().attempt([&] { compile(edit.result()); })) {
      return edit.result();
    }
  }
}

State displaced(State state, int node, const Vec6& movement_W) {
  state.nodes[node].p_WC += movement_W.head<3>();
  state.nodes[node].q_WN = rotationFromVector(movement_W.tail<3>()) * state.nodes[node].q_WN;
  return state;
}

// Block (row, column) of a matrix that has not been factorized.
Mat6 blockOf(const BlockMatrix& matrix, int row, int column) {
  Mat6 block = Mat6::Zero();
  for (const BlockLayout::Column& each : matrix.layout().columns) {
    if (each.block == row && row == column) {
      block = ConstBlockView<6, 6>(matrix.values() + each.diagonalOffset);
    }
    for (int index = each.firstEntry; index < each.endEntry; ++index) {
      const BlockLayout::Entry& entry = matrix.layout().entries[index];
      if (entry.block == row && each.block == column) {
        block = ConstBlockView<6, 6>(matrix.values() + entry.offset);
      } else if (entry.block == column && each.block == row) {
        block = ConstBlockView<6, 6>(matrix.values() + entry.offset).transpose();
      }
    }
  }
  return block;
}

std::vector<std::string> typeNames(const std::function<bool(const ItemType&)>& isWanted) {
  std::vector<std::string> names;
  for (const ItemType& type : itemTypes()) {
    if (isWanted(type)) {
      names.push_back(type.name);
    }
  }
  return names;
}

class EveryItem : public testing::TestWithParam<std::string> {
 protected:
  static constexpr double h = 1e-5;

  Equations evaluate(const State& state) {
    solver.evaluate(state);
    solver.evaluateRates();
    return solver.equations();
  }

  const ItemType& type = itemType(GetParam());
  Model model = modelWith(type);
  SystemPointer system = compile(model);
  ConstrainedSolver solver{*system};
};

class EveryConstraint : public EveryItem {};
class EveryStiffItem : public EveryItem {};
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
  EXPECT_EQ(scopeOfChange(model, readModel(writeModel(model))), EditScope::None);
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
  double power = 0;
  for (std::size_t index = 0; index < readout.efforts.size(); ++index) {
    power += readout.efforts[index].power;
    if (model.at(system->effortOwners[index]).type->category == Category::Joint) {
      EXPECT_NEAR(readout.efforts[index].power, 0, 1e-10);
    }
  }
  EXPECT_NEAR(power, kineticRate, 1e-10);
}

TEST_P(EveryConstraint, HasTheJacobianOfItsResidual) {
  const RowValues rows = evaluate(system->start).rows;
  for (std::size_t side = 0; side < system->sides.size(); ++side) {
    for (int i = 0; i < 6; ++i) {
      const auto residualAt = [&](double step) -> Vec6 {
        const State state =
            displaced(system->start, system->sides[side].node, step * Vec6::Unit(i));
        return evaluate(state).rows.residuals[0];
      };
      const Vec6 difference = (residualAt(h) - residualAt(-h)) / (2 * h);
      EXPECT_LT((rows.jacobians[side].row(i).transpose() - difference).norm(), 1e-8);
    }
  }
}

TEST_P(EveryConstraint, HasTheBiasOfItsResidual) {
  const auto residualAt = [&](double time) -> Vec6 {
    State state = system->start;
    for (int node = 1; node < std::ssize(state.nodes); ++node) {
      const Vec6 velocity = state.nodes[node].velocity;
      state =
          displaced(state, node,
                    time * stack(velocity.head<3>(), state.nodes[node].q_WN * velocity.tail<3>()));
    }
    return evaluate(state).rows.residuals[0];
  };
  const Vec6 difference = (residualAt(h) - 2 * residualAt(0) + residualAt(-h)) / (h * h);
  EXPECT_LT((evaluate(system->start).rows.biases[0] - difference).norm(), 1e-4);
}

TEST_P(EveryStiffItem, HasTheSymmetricPartOfItsStiffness) {
  State rest = system->start;
  for (NodeState& node : rest.nodes) {
    node.velocity.setZero();
  }
  for (std::size_t group = 0; group < rest.multipliers.size(); ++group) {
    const int count = system->groups[group].rowCount;
    rest.multipliers[group].head(count) = Vec6(1, -2, 3, 0.5, -1.5, 2.5).head(count);
  }
  const auto differences = [&](int row, int column) {
    const auto resistanceAt = [&](const Vec6& movement) -> Vec6 {
      const State state = displaced(rest, column, movement);
      solver.evaluate(state);
      solver.setUnbalancedForces(state);
      return -solver.nodePart()[row];
    };
    Mat6 block;
    for (int i = 0; i < 6; ++i) {
      block.col(i) = (resistanceAt(h * Vec6::Unit(i)) - resistanceAt(-h * Vec6::Unit(i))) / (2 * h);
    }
    return block;
  };

  const Elimination& elimination = *system->elimination;
  BlockMatrix matrix(
      std::make_shared<BlockLayout>(elimination.topology.pattern, elimination.order, true));
  solver.evaluate(rest);
  for (const auto& batch : system->batches) {
    batch->addTangent(solver.kinematics(), {1, 0, rest.multipliers}, matrix);
  }
  for (const auto& [row, column] : {std::pair(1, 1), {1, 2}, {2, 2}}) {
    const Mat6 expected = (differences(row, column) + differences(column, row).transpose()) / 2;
    EXPECT_LT((blockOf(matrix, row, column) - expected).norm(), 1e-6) << row << ", " << column;
  }
}

TEST_P(EveryVisibleItem, IsDrawnUnlessItIsHidden) {
  const auto countParts = [](const Appearance& look) {
    const auto arrows =
        std::count_if(look.loads.begin(), look.loads.end(),
                      [](const LoadLook& load) { return load.isShown && load.tail; });
    return look.solids.size() + look.spans.size() + look.triads.size() + arrows;
  };
  ModelEdit edit(model);
  const ItemId subject = model.at("subject").id;
  if (type.category == Category::Body) {
    edit.add(itemType("ShapeBox"), "its shape", {{"body", subject}});
  }
  const SystemPointer shown = compile(edit.result());
  edit.set(subject, "show", false);
  EXPECT_LT(countParts(compile(edit.result())->appearance), countParts(shown->appearance));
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
                           return type.has(Feature::Reaction);
                         })),
                         byName);
INSTANTIATE_TEST_SUITE_P(Registry, EveryVisibleItem,
                         testing::ValuesIn(typeNames([](const ItemType& type) {
                           return Record(type.parameters).find("show").has_value();
                         })),
                         byName);

}  // namespace
}  // namespace pivotry::test
