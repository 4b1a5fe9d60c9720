#pragma once

#include <memory>
#include <vector>

#include "engine/editing/creation.h"
#include "ui/tools/tool.h"

namespace pivotry {

/// What the user has clicked so far, and what else decides the outcome.
struct Picks {
  std::vector<Spot> spots;
  std::optional<int> lockedAxis;
  std::optional<Scalar> typedLength;  ///< From the last spot but one to the last.
  WorkPlane plane;
  bool isSquareOn = false;
  ToolOptions options;
  BodyStyle style;
};

/// How some clicks make an item.
class Recipe {
 public:
  virtual ~Recipe() = default;

  struct Traits {
    QString name;  ///< As in "add hinge".
    Offers offers;
    bool needsStartPose = false;   ///< It makes bodies or joints, which belong to the start.
    bool isRepeated = true;        ///< The tool stays in hand afterwards.
    bool measuresLength = false;   ///< The second spot may be typed, or locked to an axis.
    bool pointsSomewhere = false;  ///< The second spot gives a direction.
    bool picksPartner = false;     ///< The second spot is on another body, or on the ground.
    bool meetsAtFirst = false;     ///< That body is joined at the first spot.
  };

  struct Made {
    ItemId item;
    std::optional<Spot> next;  ///< The first spot of the next one, as in a chain of links.
  };

  explicit Recipe(Traits given) : traits(std::move(given)) {}

  /// What to click next.
  virtual QString instructions(const Picks& picks) const = 0;
  virtual bool isComplete(const Picks& picks) const = 0;

  /// The body that the next click looks through.
  virtual ItemId ignoredBody(const Picks& /*picks*/) const { return {}; }

  /// With too few spots it makes what serves as a preview, if anything. Throws InputError.
  virtual Made make(ModelEdit& edit, const Picks& picks) const = 0;

  const Traits traits;
};

std::unique_ptr<Recipe> linkRecipe();
std::unique_ptr<Recipe> beamRecipe();
std::unique_ptr<Recipe> cableRecipe();

enum class Primitive { Box, Cylinder, Sphere, Disc, PointMass };
std::unique_ptr<Recipe> primitiveRecipe(Primitive primitive);

/// A hinge between a body and the ground, in one click.
std::unique_ptr<Recipe> groundRecipe();

/// For a type that isPickedPair().
std::unique_ptr<Recipe> pairRecipe(const ItemType& type);

/// For a type that isPointLoad().
std::unique_ptr<Recipe> loadRecipe(const ItemType& type, const Document& document);

std::unique_ptr<Recipe> sensorRecipe();

/// Moves one attachment of an item.
std::unique_ptr<Recipe> repickRecipe(const Document& document, ItemId item,
                                     const std::string& parameter);

/// That which is locked, or that of the face at the spot, or else the plane's normal.
Vec3 axisAt(const Picks& picks, const Spot& spot);

}  // namespace pivotry
