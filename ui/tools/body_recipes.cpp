#include "engine/editing/attach.h"
#include "engine/editing/relations.h"
#include "engine/items/registry.h"
#include "ui/tools/recipe.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

class LinkRecipe : public Recipe {
 public:
  LinkRecipe()
      : Recipe({.name = tr("add link"),
                .offers = Offer::Plane | Offer::Material | Offer::Gravity | Offer::Hinges,
                .needsStartPose = true,
                .measuresLength = true}) {}

  QString instructions(const Picks& picks) const override {
    return picks.spots.empty()
               ? tr("Link: click its first end.")
               : tr("Link: click its other end, or type its length. Esc ends the chain.");
  }

  bool isComplete(const Picks& picks) const override { return picks.spots.size() == 2; }

  Made make(ModelEdit& edit, const Picks& picks) const override {
    if (!isComplete(picks)) {
      return {};
    }
    const DrawnLink link =
        drawLink(edit, picks.style, picks.spots[0].p_W, picks.spots[1].p_W, picks.typedLength);
    for (std::size_t end = 0; end < 2 && picks.options.addsHinges; ++end) {
      if (const Spot& other = picks.spots[end]; other.body) {
        const bool canTurn = edit.item(other.body).type->has(Feature::Orientation);
        attachPair(edit, itemType(canTurn ? "JointRevolute" : "JointSpherical"), other,
                   link.ends.at(end), link.ends[0].X_WB.rotation.col(2));
      }
    }
    return {link.body, picks.spots[1].body ? std::nullopt : std::optional(link.ends[1])};
  }
};

class BeamRecipe : public Recipe {
 public:
  explicit BeamRecipe(bool isCable)
      : Recipe({.name = tr(isCable ? "add cable" : "add beam"),
                .offers = Offer::Plane | Offer::Material | Offer::Gravity |
                          (isCable ? Offer::CableEnds : Offer::BeamEnds),
                .needsStartPose = true,
                .measuresLength = true}),
        isCable_(isCable) {}

  QString instructions(const Picks& picks) const override {
    if (picks.spots.empty()) {
      return tr(isCable_ ? "Cable: click its first end." : "Beam: click its first end.");
    }
    return tr(isCable_ ? "Cable: click its other end, or type how far away that is."
                       : "Beam: click its other end, or type its length.");
  }

  bool isComplete(const Picks& picks) const override { return picks.spots.size() == 2; }

  Made make(ModelEdit& edit, const Picks& picks) const override {
    if (!isComplete(picks)) {
      return {};
    }
    const ToolOptions& options = picks.options;
    return {drawBeam(edit, picks.style, {picks.spots[0], picks.spots[1]},
                     {.isCable = isCable_,
                      .isSlack = isCable_ && options.isCableSlack,
                      .ends = isCable_ ? options.cableEnds : options.beamEnds,
                      .length = picks.typedLength})};
  }

 private:
  bool isCable_;
};

using DrawBetween = ItemId (*)(ModelEdit&, const BodyStyle&, const Vec3&, const Vec3&);

class SolidRecipe : public Recipe {
 public:
  /// `size` is the shape's parameter that the two clicks measure, or null.
  SolidRecipe(const char* name, const char* first, const char* second, DrawBetween draw,
              const char* size)
      : Recipe({.name = tr(name),
                .offers = Offer::Plane | Offer::Material | Offer::Gravity,
                .needsStartPose = true,
                .measuresLength = size != nullptr}),
        first_(tr(first)),
        second_(tr(second)),
        draw_(draw),
        size_(size) {}

  QString instructions(const Picks& picks) const override {
    return picks.spots.empty() ? first_ : second_;
  }

  bool isComplete(const Picks& picks) const override { return picks.spots.size() == 2; }

  Made make(ModelEdit& edit, const Picks& picks) const override {
    if (!isComplete(picks)) {
      return {};
    }
    const ItemId body = draw_(edit, picks.style, picks.spots[0].p_W, picks.spots[1].p_W);
    if (picks.typedLength) {
      edit.set(shapesOf(edit.result(), {body}).front(), size_, Scalars{*picks.typedLength});
    }
    return {body};
  }

 private:
  QString first_;
  QString second_;
  DrawBetween draw_;
  const char* size_;
};

class PointMassRecipe : public Recipe {
 public:
  PointMassRecipe()
      : Recipe({.name = tr("add point mass"),
                .offers = Offer::Plane | Offer::Gravity | Offer::Hinges,
                .needsStartPose = true}) {}

  QString instructions(const Picks& /*picks*/) const override {
    return tr("Point mass: click where it goes.");
  }

  bool isComplete(const Picks& picks) const override { return !picks.spots.empty(); }

  Made make(ModelEdit& edit, const Picks& picks) const override {
    const Spot& spot = picks.spots[0];
    const ItemId mass = drawPointMass(edit, picks.style, spot.p_W);
    if (spot.body && picks.options.addsHinges) {
      attachPair(edit, itemType("JointSpherical"), spot,
                 {.p_W = spot.p_W, .body = mass, .X_WB = {spot.p_W}}, Vec3::UnitZ());
    }
    return {mass};
  }
};

}  // namespace

std::unique_ptr<Recipe> linkRecipe() {
  return std::make_unique<LinkRecipe>();
}

std::unique_ptr<Recipe> beamRecipe() {
  return std::make_unique<BeamRecipe>(false);
}

std::unique_ptr<Recipe> cableRecipe() {
  return std::make_unique<BeamRecipe>(true);
}

std::unique_ptr<Recipe> primitiveRecipe(Primitive primitive) {
  switch (primitive) {
    case Primitive::Box:
      return std::make_unique<SolidRecipe>("add box", "Box: click a corner.",
                                           "Box: click the opposite corner.", drawBox, nullptr);
    case Primitive::Cylinder:
      return std::make_unique<SolidRecipe>("add cylinder", "Cylinder: click one end of its axis.",
                                           "Cylinder: click the other end, or type its length.",
                                           drawCylinder, "length");
    case Primitive::Sphere:
      return std::make_unique<SolidRecipe>("add sphere", "Sphere: click its centre.",
                                           "Sphere: click its surface, or type its radius.",
                                           drawSphere, "radius");
    case Primitive::Disc:
      return std::make_unique<SolidRecipe>("add disc", "Disc: click its centre.",
                                           "Disc: click its rim, or type its radius.", drawDisc,
                                           "radius");
    case Primitive::PointMass: break;
  }
  return std::make_unique<PointMassRecipe>();
}

}  // namespace pivotry
