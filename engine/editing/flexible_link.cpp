#include "engine/editing/flexible_link.h"

#include <numbers>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/editing/beam_edits.h"
#include "engine/editing/relations.h"
#include "engine/editing/start_pose.h"
#include "engine/items/registry.h"
#include "engine/items/shapes/shape.h"

namespace pivotry {
namespace {

constexpr double leastSlenderness = 2;
constexpr double noticeableShare = 0.01;

struct Bar {
  Pose X_BE;  // E is the frame of the beam: at its first end, with x along it.
  double length = 0;
  CrossSection section;
  Assignments dimensions;
};

[[noreturn]] void refuse(const Item& body, const std::string& reason) {
  throw InputError(body.name, reason +
                                  ", but only a link can be made flexible: a rigid body with one "
                                  "long capsule, cylinder or box. Draw a beam in its place.");
}

Bar barOf(const Item& body, const Item& shape, const Constants& constants) {
  const ResolvedItem resolved(shape, constants);
  const auto typed = [&](const char* parameter, int index = 0) {
    return shape.values.at(parameter).as<Scalars>()[index];
  };
  Bar bar;
  int axis = 0;
  if (shape.type == &itemType("ShapeBox")) {
    const Vec3 size = resolved.vector("size");
    bar.length = size.maxCoeff(&axis);
    bar.section = {CrossSection::Shape::Rectangle, size[(axis + 1) % 3], size[(axis + 2) % 3]};
    bar.dimensions = {{"length", Scalars{typed("size", axis)}},
                      {"height", Scalars{typed("size", (axis + 1) % 3)}},
                      {"width", Scalars{typed("size", (axis + 2) % 3)}}};
  } else if (resolved.has("radius") && resolved.has("length")) {
    const double diameter = 2 * resolved.number("radius");
    axis = resolved.choice("axis").front() - 'x';
    bar.length = resolved.number("length");
    bar.section = {CrossSection::Shape::Circle, diameter, diameter};
    const std::string radius = typed("radius").text();
    bar.dimensions = {
        {"length", Scalars{typed("length")}},
        {"section", "circle"},
        {"diameter", namesUsedIn(radius).empty() ? Value(diameter) : Value("2*(" + radius + ")")}};
  } else {
    refuse(body, "its shape is a " + toLower(shape.type->label));
  }
  if (bar.length < leastSlenderness * std::max(bar.section.sizeY, bar.section.sizeZ)) {
    refuse(body, "it is less than twice as long as it is thick");
  }
  Pose X_SE{-bar.length / 2 * Vec3::Unit(axis)};
  X_SE.rotation << Vec3::Unit(axis), Vec3::Unit((axis + 1) % 3), Vec3::Unit((axis + 2) % 3);
  bar.X_BE = items::shapePose(resolved) * X_SE;
  return bar;
}

// Returns its shape.
const Item& checkLink(const Relations& relations, const Item& body) {
  const Model& model = relations.model();
  if (body.type->has(Feature::Sections)) {
    throw InputError(body.name, "it is flexible already. Select a rigid link.");
  }
  if (body.type != &itemType("RigidBody")) {
    refuse(body, "it is a " + toLower(body.type->label));
  }
  const std::vector<ItemId> shapes = shapesOf(model, {body.id});
  if (shapes.size() != 1) {
    refuse(body, "it has " + countOf(std::ssize(shapes), "shape"));
  }
  const Item& node = model.at(body.values.at("node").as<ItemId>());
  if (node.type != &itemType("NodeRigidBody")) {
    throw InputError(body.name, "its node " + quote(node.name) +
                                    " cannot move and turn freely, as a beam's must. Give it a "
                                    "NodeRigidBody first.");
  }
  for (const Item* user : relations.usersOf(node.id)) {
    if (user != &body) {
      throw InputError(body.name, quote(user->name) +
                                      " uses its node, which would move to its end. Put that on "
                                      "the body itself, or delete it.");
    }
  }
  return model.at(shapes.front());
}

void moveNode(ModelEdit& edit, const ResolvedItem& node, const Bar& bar) {
  const Pose X_WB = node.pose("referencePosition", "referenceRotation");
  rewritePose(edit, node.id(), "referencePosition", "referenceRotation", X_WB, X_WB * bar.X_BE,
              bar.length);
  const Vec3 was_W = node.vector("initialVelocity");
  const Vec3 now_W =
      was_W + node.vector("initialAngularVelocity").cross(X_WB.rotation * bar.X_BE.position);
  rewriteNumbers(edit, node.id(), "initialVelocity", {was_W.data(), 3}, {now_W.data(), 3},
                 bar.length);
}

// A marker or a sensor. Those of its numbers that stay the same keep their formulas.
void moveOnBody(ModelEdit& edit, const ResolvedItem& user, ItemId body, const Bar& bar) {
  const Pose X_BM = user.has("localRotation") ? user.pose("localPosition", "localRotation")
                                              : Pose{user.vector("localPosition")};
  const Pose X_EM = bar.X_BE.inverse() * X_BM;
  rewritePose(edit, user.id(), "localPosition", "localRotation", X_BM, X_EM, bar.length);
  if (std::abs(X_EM.position.x() - X_BM.position.x()) > 1e-9 * bar.length) {
    Scalars position = edit.item(user.id()).values.at("localPosition").as<Scalars>();
    position[0] = storedPosition(edit, body, X_EM.position)[0];
    edit.set(user.id(), "localPosition", position);
  }
}

void moveOffShape(ModelEdit& edit, const Item& marker, const Pose& X_EM, ItemId body) {
  edit.replace(marker.id, itemType("MarkerBodyRigid"), marker.name,
               {{"body", body},
                {"localPosition", storedPosition(edit, body, X_EM.position)},
                {"localRotation", tidied(anglesFromRotation(X_EM.rotation))},
                {"show", marker.values.at("show")}});
}

}  // namespace

std::string makeFlexible(ModelEdit& edit, const System& system, ItemId link) {
  const Model& model = system.model;
  const Model before = edit.result();
  const Relations relations(model);
  const Constants constants = resolveParameters(model.parameters());
  const Item& body = model.at(link);
  const Item& shape = checkLink(relations, body);
  const Bar bar = barOf(body, shape, constants);
  const MassShare& mass = system.sites[link.index].masses.front();
  if (!(mass.mass > 0)) {
    throw InputError(body.name,
                     "it has no mass, but a beam needs a density. Give it a mass first.");
  }

  const double density = mass.mass / (bar.section.area() * bar.length);
  const ResolvedItem rigid(body, constants);
  const bool hasDensity = rigid.choice("massFrom") == "shapes";
  const Material& material = solidNear(hasDensity ? rigid.number("density") : density);
  const bool hasOwnColor = !shape.values.at("useBodyColor").as<bool>();
  const bool isShown = body.values.at("show").as<bool>() && shape.values.at("show").as<bool>();
  const double frequency =
      bendingFrequency(std::numbers::pi, bar.length, bar.section, material.youngsModulus, density);
  Assignments values = bar.dimensions;
  values.insert(values.end(), {{"youngsModulus", material.youngsModulus},
                               {"poissonsRatio", material.poissonsRatio},
                               {"density", tidied(density, density)},
                               {"damping", lightDampingAt(frequency)},
                               {"node", body.values.at("node")},
                               {"color", (hasOwnColor ? shape : body).values.at("color")},
                               {"show", isShown}});
  edit.replace(link, itemType("Beam"), body.name, values);
  moveNode(edit, ResolvedItem(model.at(rigid.reference("node")), constants), bar);
  for (const Item* user : relations.usersOf(link)) {
    if (user != &shape && user->values.find("localPosition")) {
      moveOnBody(edit, ResolvedItem(*user, constants), link, bar);
    }
  }
  // The body's frame is that of its node.
  for (const Item* marker : relations.usersOf(shape.id)) {
    moveOffShape(edit, *marker, bar.X_BE.inverse() * system.sites[marker->id.index].anchor.X_NA,
                 link);
  }
  edit.remove(shape.id);

  std::string note = fmt::format(
      "it is now a beam with the stiffness of {} (E = {:g} GPa), and a density that keeps its "
      "mass.",
      toLower(material.name), material.youngsModulus / 1e9);
  const double shift = (bar.X_BE * Vec3(bar.length / 2, 0, 0) - mass.place.X_NA.position).norm();
  if (shift > noticeableShare * bar.length) {
    note += fmt::format(" That is spread evenly, so its centre has moved by {:.3g} m.", shift);
  } else if (!hasDensity) {
    note += " Its inertia now follows from that.";
  }
  if (const std::vector<std::string> names = itemsThatLostFormulas(before, edit.result());
      !names.empty()) {
    note += " Numbers have taken the place of formulas in " + listNames(names, "and") + ".";
  }
  return note;
}

}  // namespace pivotry
