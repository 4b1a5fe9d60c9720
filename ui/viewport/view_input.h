#pragma once

#include <QPointF>

#include "render/pick/projection.h"
#include "ui/plain_text.h"

namespace pivotry {

/// The mouse over the view. Its pixels are the widget's.
struct Pointer {
  Pixel pixel = Pixel::Zero();
  Qt::KeyboardModifiers modifiers;

  bool has(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
};

inline QPointF toQt(const Pixel& pixel) {
  return {pixel.x(), pixel.y()};
}

/// Gets what the mouse does in the view, other than moving the camera.
class ViewInput {
 public:
  virtual ~ViewInput() = default;

  /// With the button up, or in a drag that it has taken.
  virtual void move(const Pointer& pointer) = 0;
  virtual void leave() = 0;

  /// The left button is down, and may yet click or drag.
  virtual void buttonDown(const Pointer& pointer) = 0;
  virtual void click(const Pointer& pointer) = 0;
  virtual void rightClick(const Pointer& pointer) = 0;

  /// The left button has moved since it was pressed there. If this says no, the drag orbits.
  virtual bool takeDrag(const Pointer& pressed) = 0;
  virtual void endDrag(const Pointer& pointer) = 0;

  /// Whether two quick clicks are two clicks to it. Otherwise they fit the view.
  virtual bool wantsEveryClick() const = 0;
};

}  // namespace pivotry
