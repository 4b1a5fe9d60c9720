#pragma once

#include <QFlags>
#include <QString>
#include <memory>

#include "ui/tools/stage.h"

class QKeyEvent;
class QPainter;

namespace pivotry {

/// Which of the ToolOptions a tool heeds.
enum class Offer {
  Plane = 1,
  Material = 2,
  Gravity = 4,
  Hinges = 8,
  Axis = 16,
  BeamEnds = 32,
  CableEnds = 64
};
using Offers = QFlags<Offer>;
Q_DECLARE_OPERATORS_FOR_FLAGS(Offers)

/// The line below the view.
struct Hint {
  QString text;
  QString problem;  ///< Why a click here would do nothing.
  Offers offers;
};

/// One way of working in the view. It is given the mouse as a ViewInput is.
class Tool {
 public:
  virtual ~Tool() = default;

  virtual void move(const Pointer& pointer) = 0;
  virtual void leave() = 0;
  virtual void click(const Pointer& pointer) = 0;
  virtual bool takeDrag(const Pointer& /*pressed*/) { return false; }
  virtual void endDrag(const Pointer& /*pointer*/) {}

  /// Whether it takes this key from the window's shortcuts.
  virtual bool wantsKey(const QKeyEvent& /*key*/) const { return false; }
  virtual void press(const QKeyEvent& /*key*/) {}

  /// Takes back what is half done. Returns false if there was nothing.
  virtual bool cancel() { return false; }

  /// Something else has changed the model, so what is half done no longer holds.
  virtual void forget() {}

  virtual Hint hint() const = 0;
  virtual void paint(QPainter& /*painter*/, const Projection& /*projection*/) const {}
  virtual std::shared_ptr<const Appearance> ghosts() const { return nullptr; }
  virtual std::optional<WorkPlane> plane() const { return std::nullopt; }
};

}  // namespace pivotry
