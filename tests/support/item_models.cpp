#include "support/item_models.h"

#include <fmt/core.h>

#include "support/checks.h"
#include "support/mesh_files.h"

namespace pivotry::test {
namespace {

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

}  // namespace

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

Model modelWith(const Subject& tested, Law law) {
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

}  // namespace pivotry::test
