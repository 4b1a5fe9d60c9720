// What must hold for every type in the registry, present and future.

#include <fmt/core.h>

#include "engine/expr/expression.h"
#include "engine/io/model_file.h"
#include "engine/statics/linearization.h"
#include "engine/system/free_body.h"
#include "engine/system/mass_coupling.h"
#include "engine/system/strand.h"
#include "support/checks.h"
#include "support/mesh_files.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// A type, and after "_" perhaps the measure of rotation that its coordinates are.
struct Subject {
  explicit Subject(const std::string& name)
      : type(itemType(name.substr(0, name.find('_')))),
        measure(name.substr(std::min(type.name.size() + 1, name.size()))) {}

  const ItemType& type;
  std::string measure;
};

// Two tumbling bodies with frames close together, and one of everything that can be referred to.
Model surroundings(const Subject& tested) {
  const std::string& measure = tested.measure;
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
    if (!measure.empty()) {
      bench.add("MarkerNodeRotation", name + " turn",
                {{"node", name + " node"}, {"measure", measure}, {"component", 1 + side}});
    }
  }
  bench.add("Mass1D", "flywheel",
            {{"node", bench.add("Node1D", "angle", {{"initialVelocity", 2}})}});
  bench.add("MarkerNodeCoordinate", "height", {{"node", "left node"}, {"coordinate", 1}});
  bench.add("MarkerNodeCoordinate", "depth", {{"node", "right node"}, {"coordinate", 2}});
  bench.add("SpringDamper", "slack",
            {{"marker0", "left frame"}, {"marker1", "right frame"}, {"stiffness", 0}});
  if (tested.type.category == Category::Marker) {
    bench.add("ShapeBox", "block", {{"body", "left"}});
  }
  if (tested.type.category == Category::Coupler) {
    const ItemId left = bench.result().at("left").id;
    const ItemId right = bench.result().at("right").id;
    createJoint(bench, "JointRevolute", "hinge", {bench.ground, left, {0.1, 0, 0.2}, {1, 2, 3}});
    createJoint(bench, "JointPrismatic", "rail", {left, right, {0, 0.3, 0}, {3, -1, 1}});
  }
  return bench.result();
}

// An item that has a law may have it in any of these ways.
enum class Law { Function, Table, Plain };
constexpr std::array laws = {Law::Function, Law::Table, Law::Plain};

Value unusualValue(const Parameter& parameter, Law law) {
  using Kind = Parameter::Kind;
  Scalars scalars;
  if (parameter.name == "target" ||
      (parameter.kind != Kind::Function && !parameter.whenEmpty.empty())) {
    return parameter.defaultValue;
  }
  for (std::size_t i = 0; i < parameter.components.size(); ++i) {
    const auto number = static_cast<double>(2 + i);
    if (parameter.kind == Kind::Function) {
      const std::vector<std::string>& variables = parameter.variables;
      scalars.emplace_back(fmt::format("2 + t + {}*sin({}) + {}/3", number,
                                       variables.at(variables.size() > 1 ? 1 : 0),
                                       variables.back()));
    } else {
      scalars.emplace_back((parameter.name == "inertiaProducts" ? 0.01 : 0.3) * number / 2);
    }
  }
  if (parameter.kind == Kind::Table) {
    scalars.insert(scalars.begin(), parameter.components.size(),
                   std::max(parameter.range.minimum, -0.7));
  }
  switch (parameter.kind) {
    case Kind::Flag:
      return parameter.scope == EditScope::Topology ? parameter.defaultValue
                                                    : parameter.name == "show" || law != Law::Plain;
    case Kind::Integer: return 1;
    case Kind::List:
    case Kind::Choice: return parameter.defaultValue;
    case Kind::Switches: return scalars.size() == 3 ? Value{1, 0, 1} : Value{1, 0, 1, 1, 0, 1};
    case Kind::Function: return law == Law::Function ? scalars : Scalars();
    case Kind::Table: return law == Law::Table ? scalars : Scalars();
    default: return scalars;
  }
}

// What a type that measures markers needs, so that every kind of measure is tested.
Assignments measuresFor(const ItemType& type, Law law) {
  if (type.name == "GeneralConstraint") {
    return {{"marker0", "left frame"},
            {"marker1", "right frame"},
            {"phi", law == Law::Function
                        ? "dx(1,2,2) + az(1,2)*ax(2,1) + dm(1)/3 - 0.3 - sin(1 + t)*dy(1)/9"
                    : law == Law::Table ? "ay(1,2) + ydotz(1,2)^2 - 0.1"
                                        : "1000*dm(1,2) - 250"}};
  }
  if (type.name == "GeneralForce" && law == Law::Function) {
    return {{"marker0", "left frame"},
            {"marker1", "right frame"},
            {"axes", "left frame"},
            {"force", {"-3*dx(1,2,2) - vy(1,2,2,2)", "2 + t*dz(1)", "sin(az(1,2))"}},
            {"torque", {"-wx(1,2,1)", "ax(1,2) + dy(2)", "1 + vz(1)"}}};
  }
  if (type.name == "GeneralForce") {
    return {{"marker0", "left frame"},
            {"marker1", "right frame"},
            {"direction", "line"},
            {"push", "5*(0.3 - dm(1,2)) - vr(1,2)"}};
  }
  return {};
}

// Adds "subject". A body gets a new node of the first type that it accepts, and other references
// go to the first items that fit.
Model modelWith(const Subject& tested, Law law = Law::Function) {
  const ItemType& type = tested.type;
  const Model base = surroundings(tested);
  for (std::size_t skipped = 0; skipped < itemTypes().size(); ++skipped) {
    ModelEdit edit(base);
    const ItemId subject = edit.add(type, "subject");
    std::size_t next = skipped;
    for (const Parameter& parameter : type.parameters) {
      if (parameter.kind != Parameter::Kind::Reference || !parameter.whenEmpty.empty()) {
        edit.set(subject, parameter.name, unusualValue(parameter, law));
      } else if (type.category == Category::Body) {
        edit.set(subject, parameter.name,
                 edit.add(itemTypes().at(skipped), edit.freeName("its node")));
      } else {
        std::vector<const Item*> fitting = base.items();
        std::erase_if(fitting, [&](const Item* item) {
          return !item->type->fits(parameter) || item->name == "ground";
        });
        edit.set(subject, parameter.name, fitting.at(next++)->id);
      }
    }
    // A joint's coordinates get their rows, and a motor or a damper.
    if (type.has(Feature::Axis)) {
      edit.set(subject, "control", law == Law::Table ? "free" : "spring");
      edit.set(subject, "target", law == Law::Function ? "sin(t)" : "0.4");
    }
    for (const auto& [name, value] : measuresFor(type, law)) {
      edit.set(subject, name, value);
    }
    if (type.name == "ShapeMeshFile") {
      static const ScratchFolder folder;
      static const std::string file =
          writeMeshFile(folder / "box.stl", textStl(boxMesh({1, 2, 3})));
      edit.set(subject, "file", file);
    }
    if (type.name == "Coupler") {
      edit.set(subject, "scales", {2, -3});
    }
    if (type.name == "CoordinateConstraint" && law == Law::Function && !tested.measure.empty()) {
      edit.set(subject, "offsetUserFunction", "offset - 1.2 + sin(1 + t)/9");  // Within its reach.
    }
    if (type.name == "ANCFCable2D" && itemTypes().at(skipped).name == "NodePoint2DSlope1") {
      const Assignments bentAndMoving = {{"referencePosition", {0.3, 0.05}},
                                         {"referenceSlope", {0.9, 0.3}},
                                         {"initialVelocity", {0.1, -0.2}},
                                         {"initialSlopeRate", {0.3, 0.5}}};
      for (const auto& [name, value] : bentAndMoving) {
        edit.set(edit.item(subject).values.at("node1").as<ItemId>(), name, value);
      }
    }
    if (type.name == "ANCFCable2D" &&
        law == Law::Function) {  // Without stiffness it would crumple.
      edit.set(subject, "axialForceUserFunction", "stiffness*strain*(1 + t) + share*curvature/999");
      edit.set(subject, "bendingMomentUserFunction",
               "stiffness*(curvature + curvature^3)/9 + strain/999");
    }
    if (type.name == "NodePoint2DSlope1") {
      const ItemId end = edit.add(
          type, "its neighbour", {{"referencePosition", {1, 1.2}}, {"referenceSlope", {0.7, 0.7}}});
      edit.add(
          itemType("ANCFCable2D"), "its body",
          {{"node0", subject}, {"node1", end}, {"axialStiffness", 3}, {"bendingStiffness", 0.1}});
    } else if (type.category == Category::Node && !type.gives.empty()) {
      const char* body = type.has(Feature::Orientation) ? "RigidBody" : "MassPoint";
      edit.add(itemType(type.has(Feature::Position) ? body : "Mass1D"), "its body",
               {{"node", subject}});
    }
    if (ErrorCollector().attempt([&] { compile(edit.result()); })) {
      return edit.result();
    }
  }
  throw std::runtime_error("no model with a " + type.name + " compiles");
}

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

std::vector<std::string> typeNames(const std::function<bool(const ItemType&)>& isWanted) {
  std::vector<std::string> names;
  for (const ItemType& type : itemTypes()) {
    if (isWanted(type)) {
      names.push_back(type.name);
    }
  }
  for (const char* type : {"CoordinateConstraint", "CoordinateSpringDamper", "LoadCoordinate"}) {
    const Record marker(itemType("MarkerNodeRotation").parameters);
    for (const std::string& measure : marker.table()[marker.rowOf("measure")].choices) {
      if (isWanted(itemType(type))) {
        names.push_back(fmt::format("{}_{}", type, measure));
      }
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
