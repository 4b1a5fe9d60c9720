#pragma once

#include "ui/tools/recipe.h"
#include "ui/tools/typing.h"

namespace pivotry {

/// Gathers clicks for a recipe, and shows what the next one would make.
class PickTool : public Tool {
 public:
  PickTool(Stage& stage, std::unique_ptr<Recipe> recipe);

  void move(const Pointer& pointer) override;
  void leave() override;
  void click(const Pointer& pointer) override;
  bool takeDrag(const Pointer& pressed) override;
  void endDrag(const Pointer& pointer) override;
  bool wantsKey(const QKeyEvent& key) const override;
  void press(const QKeyEvent& key) override;
  bool cancel() override;
  void forget() override;
  Hint hint() const override;
  void paint(QPainter& painter, const Projection& projection) const override;
  std::shared_ptr<const Appearance> ghosts() const override { return ghosts_; }
  std::optional<WorkPlane> plane() const override;

 private:
  struct Draft {
    Model model;
    Recipe::Made made;
  };

  bool isReady() const;
  bool takesLength() const { return recipe_->traits.measuresLength && spots_.size() == 1; }
  WorkPlane workPlane() const;
  Picks picksSoFar() const;
  Picks picksWith(const Spot& next) const;
  Spot partnerAtFirstSpot(const Spot& spot, const Pointer& pointer) const;
  std::optional<Spot> findNextSpot(const Pointer& pointer) const;
  Draft draft(const Picks& picks) const;
  void look(bool isForced);
  void take(const Pointer& pointer);
  QString describeNext() const;

  Stage& stage_;
  std::unique_ptr<Recipe> recipe_;
  std::vector<Spot> spots_;
  Typing typing_;
  std::optional<Pointer> pointer_;
  Pixel dragStart_ = Pixel::Zero();

  // What a click would do.
  std::optional<Spot> next_;
  std::shared_ptr<const Appearance> ghosts_;
  QString problem_;
};

}  // namespace pivotry
