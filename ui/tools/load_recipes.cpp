#include "engine/editing/attach.h"
#include "engine/system/mass_spread.h"
#include "ui/plain_text.h"
#include "ui/tools/recipe.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

// What gives a new load's value its direction: a second click for a force, and the axis for a
// torque. A load that computes its own value needs neither.
enum class LoadAim { Click, Axis, None };

LoadAim aimOf(const ItemType& type) {
  const auto value = std::ranges::find(type.parameters, "loadVector", &Parameter::name);
  if (value == type.parameters.end()) {
    return LoadAim::None;
  }
  return value->unit == "N" ? LoadAim::Click : LoadAim::Axis;
}

class LoadRecipe : public Recipe {
 public:
  LoadRecipe(const ItemType& type, const Document& document)
      : Recipe({.name = tr("add %1").arg(toQt(everydayName(type))),
                .isRepeated = false,
                .pointsSomewhere = aimOf(type) == LoadAim::Click}),
        type_(type),
        document_(document) {}

  QString instructions(const Picks& picks) const override {
    const QString name = toQt(type_.label) + ": ";
    if (aimOf(type_) == LoadAim::Axis) {
      return name + tr("click the body. X, Y or Z sets its axis.");
    }
    return name + (picks.spots.empty() ? tr("click the point of a body where it acts.")
                                       : tr("click where it points. X, Y or Z locks an axis."));
  }

  bool isComplete(const Picks& picks) const override {
    return picks.spots.size() == (traits.pointsSomewhere ? 2 : 1);
  }

  // Its size is about that of the body's weight, so that it shows without taking over.
  Made make(ModelEdit& edit, const Picks& picks) const override {
    const Spot& spot = picks.spots[0];
    const System& system = document_.system();
    const int node =
        spot.body ? system.sites[edit.item(spot.body).id.index].anchor.node : groundNode;
    if (node == groundNode) {
      throw InputError("a load on the ground would move nothing. Click a body.");
    }
    if (!isComplete(picks)) {
      return {};
    }
    if (aimOf(type_) == LoadAim::None) {
      return {attachLoad(edit, type_, spot)};
    }
    const Site& site = system.sites[spot.body.index];
    const double mass =
        site.strand != noStrand ? MassSpread(system, site).total() : system.nodes[node].mass_N.mass;
    const double weight = 9.81 * (mass > 0 ? mass : system.mass);
    if (aimOf(type_) == LoadAim::Axis) {
      const double size = roundNumberNear(weight * system.length / 2);
      return {attachLoad(edit, type_, spot, size * axisAt(picks, spot))};
    }
    const Vec3 along_W = picks.spots[1].p_W - spot.p_W;
    if (along_W.norm() < 1e-6 * picks.plane.spacing) {
      throw InputError("that gives it no direction. Click further away.");
    }
    return {attachLoad(edit, type_, spot, roundNumberNear(weight) * along_W.normalized())};
  }

 private:
  const ItemType& type_;
  const Document& document_;
};

class SensorRecipe : public Recipe {
 public:
  SensorRecipe() : Recipe({.name = tr("add sensor"), .isRepeated = false}) {}

  QString instructions(const Picks& /*picks*/) const override {
    return tr("Sensor: click the point of a body that is to be measured.");
  }

  bool isComplete(const Picks& picks) const override { return !picks.spots.empty(); }

  Made make(ModelEdit& edit, const Picks& picks) const override {
    return {picks.spots[0].body ? attachSensor(edit, picks.spots[0]) : ItemId{}};
  }
};

}  // namespace

std::unique_ptr<Recipe> loadRecipe(const ItemType& type, const Document& document) {
  return std::make_unique<LoadRecipe>(type, document);
}

std::unique_ptr<Recipe> sensorRecipe() {
  return std::make_unique<SensorRecipe>();
}

}  // namespace pivotry
