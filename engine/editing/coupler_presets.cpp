#include "engine/editing/coupler_presets.h"

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "engine/editing/joint_choice.h"
#include "engine/items/registry.h"
#include "engine/model/resolved_item.h"
#include "engine/system/compile.h"

namespace pivotry {
namespace {

using items::JointLine;
using Lines = std::vector<JointLine>;

// The joints that a preset has been given.
struct Layout {
  std::vector<CoupledFreedom> freedoms;
  Lines lines;
  double length = 1;
};

struct PresetRecipe {
  const char* name;
  const char* needs;
  JointWish wish;
  Assignments (*law)(const Layout&);
};

double signOf(double value) {
  return value < -1e-9 ? -1 : 1;
}

double rounded(double value, int digits) {
  return Scalar(fmt::format("{:.{}g}", value, digits)).number();
}

int unlessSideBySide(const Lines& lines, double length) {
  if (lines[0].isCoaxialWith(lines[1], length)) {
    return 2;
  }
  return lines[0].isParallelTo(lines[1]) ? 0 : 1;
}

int unlessSquare(const Lines& lines, double /*length*/) {
  return (lines[1].isTurn ? 2 : 0) + (lines[0].isSquareTo(lines[1]) ? 0 : 1);
}

int unlessInLine(const Lines& lines, double length) {
  return (lines[0].isCoaxialWith(lines[1], length) ? 0 : 2) +
         (lines[0].isCoaxialWith(lines[2], length) ? 0 : 1);
}

int unlessAlike(const Lines& lines, double length) {
  return (lines[0].isTurn == lines[1].isTurn ? 0 : 3) + unlessSideBySide(lines, length);
}

// 1 if equal coordinates turn two wheels the same way. Wheels at an angle are each seen from where
// their axes meet, as bevel gears are.
double senseOf(const JointLine& first, const JointLine& second) {
  const double cosine = first.axis_W.dot(second.axis_W);
  if (first.isParallelTo(second)) {
    return signOf(cosine);
  }
  const Vec3 apart_W = first.point_W - second.point_W;
  const double alongFirst = apart_W.dot(first.axis_W);
  const double alongSecond = apart_W.dot(second.axis_W);
  return signOf(alongFirst - cosine * alongSecond) * signOf(cosine * alongFirst - alongSecond);
}

Assignments wheels(const Layout& layout, double secondScale, const char* look) {
  const bool canBeDrawn =
      unlessSideBySide(layout.lines, layout.length) == 0 && items::haveOneCarrier(layout.lines);
  return {{"scales", {1, secondScale * senseOf(layout.lines[0], layout.lines[1])}},
          {"look", canBeDrawn ? look : "beads"}};
}

Assignments rackAndPinion(const Layout& layout) {
  const JointLine& pinion = layout.lines[0];
  const JointLine& rack = layout.lines[1];
  const Vec3 outward_W = rack.axis_W.cross(pinion.axis_W).normalized();
  double radius = outward_W.dot(rack.point_W - pinion.point_W);
  if (std::abs(radius) < 1e-6 * layout.length) {
    radius = rounded(layout.length / 5, 1);
  }
  const bool canBeDrawn = pinion.isSquareTo(rack) && items::haveOneCarrier(layout.lines);
  return {{"scales", {rounded(radius, 12), -1}}, {"look", canBeDrawn ? "gears" : "beads"}};
}

Assignments differential(const Layout& layout) {
  const auto sense = [&](int index) {
    return signOf(layout.lines[0].axis_W.dot(layout.lines[index].axis_W));
  };
  const int cage = layout.freedoms[2].joint.second.node;
  if (layout.freedoms[0].joint.first.node == cage && layout.freedoms[1].joint.first.node == cage) {
    // The sides turn in the cage, so their coordinates already count from it.
    return {{"scales", {1, sense(1)}}, {"joint3", ItemId{}}, {"freedom3", "auto"}};
  }
  return {{"scales", {1, sense(1), -2 * sense(2)}}};
}

// The follower rises away from the cam.
Assignments cam(const Layout& layout) {
  constexpr int pieces = 12;
  const JointLine& follower = layout.lines[1];
  const double outward = follower.axis_W.dot(follower.point_W - layout.lines[0].point_W);
  const double lift = follower.isTurn ? 0.4 : signOf(outward) * rounded(layout.length / 5, 1);
  Scalars rows;
  for (int piece = 0; piece <= pieces; ++piece) {
    const double angle = 2 * std::numbers::pi * (piece % pieces) / pieces;
    rows.emplace_back(fmt::format("{} deg", 360 * piece / pieces));
    rows.emplace_back(rounded(lift * (1 - std::cos(angle)) / 2, 5) + 0.0);
  }
  return {{"form", "table"}, {"table", rows}, {"periodic", true}};
}

PresetRecipe recipeOf(CouplerPreset preset) {
  const JointWish turns{{JointMotion::Turn, JointMotion::Turn}, unlessSideBySide};
  const JointWish any{{JointMotion::Any, JointMotion::Any}, unlessAlike};
  const char* twoTurns = "two joints that turn";
  const char* twoOfAny = "two joints that turn or slide";
  switch (preset) {
    case CouplerPreset::Gear:
      return {"gear", twoTurns, turns,
              [](const Layout& layout) { return wheels(layout, 2, "gears"); }};
    case CouplerPreset::Belt:
      return {"belt", twoTurns, turns,
              [](const Layout& layout) { return wheels(layout, -2, "belt"); }};
    case CouplerPreset::RackAndPinion:
      return {"rack and pinion",
              "a joint that turns and another that slides",
              {{JointMotion::Turn, JointMotion::Travel}, unlessSquare},
              rackAndPinion};
    case CouplerPreset::Differential:
      return {"differential",
              "three joints that turn",
              {{JointMotion::Turn, JointMotion::Turn, JointMotion::Turn}, unlessInLine},
              differential};
    case CouplerPreset::Cam:
      return {"cam",
              "a joint that turns and another that slides or turns",
              {{JointMotion::Turn, JointMotion::Any}, unlessSquare},
              cam};
    case CouplerPreset::Linear:
      return {"coupler", twoOfAny, any, [](const Layout&) {
                return Assignments{{"scales", {1, -1}}};
              }};
    case CouplerPreset::Expression:
      return {"coupler", twoOfAny, any, [](const Layout&) {
                return Assignments{{"form", "expression"}, {"phi", Scalars{"q2 - q1"}}};
              }};
    case CouplerPreset::VariableRatio:
      return {"variable ratio", twoOfAny, any, [](const Layout&) {
                return Assignments{{"form", "ratio"}, {"ratio", Scalars{"1 + 0.1*abs(v1)"}}};
              }};
    case CouplerPreset::Subroutine: break;
  }
  return {"subroutine coupler", twoOfAny, any, [](const Layout&) {
            return Assignments{{"form", "subroutine"}};
          }};
}

std::string keyOf(const char* stem, int place) {
  return stem + std::to_string(place);
}

bool onlySlides(const Item& joint) {
  return joint.type->name.starts_with("JointPrismatic");
}

// A scale that is left out is the first, so the list must grow and shrink with the joints.
void fitScales(ModelEdit& edit, ItemId coupler, bool hasThird) {
  Scalars scales = edit.item(coupler).values.at("scales").as<Scalars>();
  if (scales.empty()) {
    return;
  }
  if (hasThird) {
    scales.emplace_back(1);
  } else {
    scales.pop_back();
  }
  edit.set(coupler, "scales", scales);
}

}  // namespace

ItemId createCoupler(ModelEdit& edit, CouplerPreset preset, ItemId selected) {
  const PresetRecipe recipe = recipeOf(preset);
  const SystemPointer system = compile(edit.result());
  Layout layout{chooseJoints(*system, recipe.wish, selected), {}, system->length};
  if (layout.freedoms.empty()) {
    throw InputError(
        fmt::format("a {} needs {}, and this model has too few. Add revolute, prismatic, screw or "
                    "cylindrical joints first.",
                    recipe.name, recipe.needs));
  }
  layout.lines = items::linesOf(*system, layout.freedoms);

  const ItemId coupler =
      edit.add(itemType("Coupler"), edit.freeName(recipe.name), {{"zeroAtStart", true}});
  int place = 1;
  for (const CoupledFreedom& freedom : layout.freedoms) {
    edit.set(coupler, keyOf("joint", place), freedom.joint.item);
    if (freedom.joint.size() > 1) {
      edit.set(coupler, keyOf("freedom", place), freedom.isTurn ? "R" : "T");
    }
    ++place;
  }
  for (const auto& [name, value] : recipe.law(layout)) {
    edit.set(coupler, name, value);
  }
  return coupler;
}

ItemId createSpline(ModelEdit& edit) {
  const Model model = edit.result();
  const Constants constants = resolveParameters(model.parameters());
  int id = 1;
  for (const Item* item : model.items(Category::Coupler)) {
    if (item->type == &itemType("Spline")) {
      id = std::max(id, ResolvedItem(*item, constants).integer("id") + 1);
    }
  }
  return edit.add(itemType("Spline"), edit.freeName("spline"),
                  {{"id", id}, {"points", {0, 0, 1, 1, 2, 4, 3, 9}}});
}

void setCoupledJoint(ModelEdit& edit, ItemId coupler, int place, ItemId joint) {
  const Record before = edit.item(coupler).values;
  const std::string jointKey = keyOf("joint", place);
  const std::string freedomKey = keyOf("freedom", place);
  const auto former = before.at(jointKey).as<ItemId>();
  if (joint == former) {
    return;
  }
  edit.set(coupler, jointKey, joint);
  if (place == 3 && !(joint && former)) {
    fitScales(edit, coupler, static_cast<bool>(joint));
  }

  const bool wasTravel =
      before.at(freedomKey) == Value("T") || (former && onlySlides(edit.item(former)));
  const bool mustChoose = joint && edit.item(joint).type == &itemType("JointCylindrical");
  edit.set(coupler, freedomKey, !mustChoose ? "auto" : wasTravel ? "T" : "R");

  for (int other = 1; other <= 3 && joint; ++other) {
    if (other == place || before.at(keyOf("joint", other)) != Value(joint)) {
      continue;
    }
    const Value& taken = before.at(keyOf("freedom", other));
    if (mustChoose) {  // Its other freedom is still free.
      edit.set(coupler, freedomKey, taken == Value("T") ? "R" : "T");
    } else if (former) {
      edit.set(coupler, freedomKey, taken);
      edit.set(coupler, keyOf("joint", other), former);
      edit.set(coupler, keyOf("freedom", other), before.at(freedomKey));
    }
  }
}

bool hasTurnAndTravel(const Item& joint) {
  return joint.type == &itemType("JointCylindrical") || joint.type == &itemType("JointScrew");
}

}  // namespace pivotry
