#include "engine/editing/attach.h"
#include "engine/editing/relations.h"
#include "engine/items/registry.h"
#include "ui/plain_text.h"
#include "ui/tools/recipe.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

bool isOnGround(const ModelEdit& edit, const Spot& spot) {
  return !spot.body || isGround(edit.item(spot.body));
}

class GroundRecipe : public Recipe {
 public:
  GroundRecipe() : Recipe({.name = tr("pin to the ground"), .needsStartPose = true}) {}

  QString instructions(const Picks& /*picks*/) const override {
    return tr("Ground: click the point of a body that is to be hinged to the ground.");
  }

  bool isComplete(const Picks& picks) const override { return !picks.spots.empty(); }

  Made make(ModelEdit& edit, const Picks& picks) const override {
    const Spot& spot = picks.spots[0];
    if (isOnGround(edit, spot)) {
      return {};
    }
    const bool canTurn = edit.item(spot.body).type->has(Feature::Orientation);
    return {attachPair(edit, itemType(canTurn ? "JointRevolute" : "JointSpherical"),
                       {.p_W = spot.p_W}, spot, axisAt(picks, spot))};
  }
};

// The first spot is on the child and the second on the parent, unless the first is the ground.
class PairRecipe : public Recipe {
 public:
  PairRecipe(const ItemType& type, const PairPlacement& placement)
      : Recipe({.name = tr("add %1").arg(toQt(everydayName(type))),
                .offers = placement.hasAxis && !placement.slides && !placement.joinsShafts
                              ? Offer::Plane | Offer::Axis
                              : Offers(Offer::Plane),
                .needsStartPose = true,
                .picksPartner = true,
                .meetsAtFirst = !placement.spans}),
        type_(type),
        placement_(placement) {}

  QString instructions(const Picks& picks) const override {
    const QString name = asSentence(everydayName(type_) + " ").trimmed() + ": ";
    if (picks.spots.size() == 2) {
      return name + tr("click a point along its axis, or press X, Y or Z and click.");
    }
    if (placement_.spans) {
      return name + (picks.spots.empty() ? tr("click one end. Empty space is the ground.")
                                         : tr("click the other end. Empty space is the ground."));
    }
    if (picks.spots.empty()) {
      return name + tr("click where it goes, on the body that moves.") +
             (placement_.hasAxis ? tr(" X, Y or Z sets its axis.") : "");
    }
    return name + tr("click the other body, or empty space for the ground.") +
           (placement_.slides ? "" : tr(" A snapped point and the first are brought together."));
  }

  bool isComplete(const Picks& picks) const override {
    const bool wantsAxis = placement_.slides || (placement_.hasAxis && picks.options.picksAxis);
    return picks.spots.size() >= (wantsAxis && !picks.lockedAxis ? 3 : 2);
  }

  ItemId ignoredBody(const Picks& picks) const override {
    return picks.spots.size() == 1 ? picks.spots[0].body : ItemId{};
  }

  Made make(ModelEdit& edit, const Picks& picks) const override {
    const Spot& first = picks.spots[0];
    if (picks.spots.size() == 1 && (placement_.spans || isOnGround(edit, first))) {
      return {};
    }
    Spot second = picks.spots.size() > 1 ? picks.spots[1] : Spot{};
    const bool isOwnPoint = placement_.spans || (second.isLandmark() && !placement_.slides);
    second = isOwnPoint ? second : second.movedTo(first.p_W);
    if (isOnGround(edit, first) && isOnGround(edit, second)) {
      throw InputError("both ends lie on the ground. Put one of them on a body.");
    }
    const bool swaps = isOnGround(edit, first);
    return {attachPair(edit, type_, swaps ? first : second, swaps ? second : first, axisOf(picks))};
  }

 private:
  Vec3 axisOf(const Picks& picks) const {
    const Spot& first = picks.spots[0];
    if (picks.lockedAxis || (picks.spots.size() < 3 && !placement_.slides)) {
      return axisAt(picks, first);
    }
    if (picks.spots.size() < 3) {
      return picks.plane.axes().col(0);
    }
    const Vec3 along_W = picks.spots[2].p_W - first.p_W;
    if (along_W.norm() < 1e-6 * picks.plane.spacing) {
      return picks.spots[2].axis_W.value_or(picks.plane.normal());
    }
    return along_W.normalized();
  }

  const ItemType& type_;
  PairPlacement placement_;
};

class RepickRecipe : public Recipe {
 public:
  RepickRecipe(const Document& document, const Item& item, std::string parameter)
      : Recipe({.name = tr("pick again"),
                .offers = Offer::Plane,
                .needsStartPose = item.type->category <= Category::Connector,
                .isRepeated = false}),
        document_(document),
        item_(item.id),
        name_(toQt(item.name)),
        parameter_(std::move(parameter)) {}

  QString instructions(const Picks& /*picks*/) const override {
    return tr("Click the new place for %1. Empty space is the ground.").arg(name_);
  }

  bool isComplete(const Picks& picks) const override { return !picks.spots.empty(); }

  // The two ends of a joint cannot lie on one body.
  ItemId ignoredBody(const Picks& /*picks*/) const override {
    const Item* item = document_.model().find(item_);
    if (item == nullptr || !item->values.find("marker0")) {
      return {};
    }
    const Value& other = item->values.at(parameter_ == "marker0" ? "marker1" : "marker0");
    return document_.system().sites[other.as<ItemId>().index].carrier;
  }

  // The marker keeps its axes in the world, so a hinge keeps its axis and its angle.
  Made make(ModelEdit& edit, const Picks& picks) const override {
    const Item& item = edit.item(item_);
    const ItemId marker =
        item.type->category == Category::Marker ? item_ : item.values.at(parameter_).as<ItemId>();
    const Snapshot& shown = *document_.snapshot();
    const Mat3 R_WM = picks.lockedAxis
                          ? rotationWithZAlong(Vec3::Unit(*picks.lockedAxis))
                          : shown.poseOf(shown.system->sites[marker.index].anchor).rotation;
    reattach(edit, item_, parameter_, picks.spots[0], R_WM);
    return {item_};
  }

 private:
  const Document& document_;
  ItemId item_;
  QString name_;
  std::string parameter_;
};

}  // namespace

Vec3 axisAt(const Picks& picks, const Spot& spot) {
  if (picks.lockedAxis) {
    return Vec3::Unit(*picks.lockedAxis);
  }
  return picks.isSquareOn ? picks.plane.normal() : spot.axis_W.value_or(picks.plane.normal());
}

std::unique_ptr<Recipe> groundRecipe() {
  return std::make_unique<GroundRecipe>();
}

std::unique_ptr<Recipe> pairRecipe(const ItemType& type) {
  return std::make_unique<PairRecipe>(type, placementOf(type));
}

std::unique_ptr<Recipe> repickRecipe(const Document& document, ItemId item,
                                     const std::string& parameter) {
  return std::make_unique<RepickRecipe>(document, document.model().at(item), parameter);
}

}  // namespace pivotry
