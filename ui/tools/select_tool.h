#pragma once

#include "ui/tools/gizmo.h"

namespace pivotry {

/// Selects, and begins the gesture that suits what is dragged.
class SelectTool : public Tool {
 public:
  SelectTool(Stage& stage, bool showsGizmo) : stage_(stage), showsGizmo_(showsGizmo) {}

  /// The selection follows the mouse, with no button held, until a click.
  void transform(Motion motion);

  /// During a run, the body that is pressed on will have moved by the time that a drag begins.
  void noteGrip(const Pointer& pointer);

  bool isBusy() const { return gesture_ != nullptr; }

  void move(const Pointer& pointer) override;
  void leave() override;
  void click(const Pointer& pointer) override;
  bool takeDrag(const Pointer& pressed) override;
  void endDrag(const Pointer& pointer) override;
  bool wantsKey(const QKeyEvent& /*key*/) const override { return isBusy(); }
  void press(const QKeyEvent& key) override;
  bool cancel() override;
  void forget() override { gesture_.reset(); }
  Hint hint() const override;
  void paint(QPainter& painter, const Projection& projection) const override;

 private:
  std::optional<Vec3> pivot() const;
  std::optional<GizmoHandle> handleAt(const Pixel& pixel) const;
  bool isDraggable(const Hit& hit) const;
  std::unique_ptr<Gesture> gestureFor(const Pointer& pressed);
  void finish();

  struct Grip {
    ItemId body;
    Vec3 p_BP;
  };

  Stage& stage_;
  std::optional<Grip> grip_;
  bool showsGizmo_;
  Pointer pointer_;
  std::optional<GizmoHandle> hoveredHandle_;
  std::unique_ptr<Gesture> gesture_;
};

}  // namespace pivotry
