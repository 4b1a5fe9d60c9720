// How the viewport shares the mouse among the overlay, the axes, the tools and the camera.

#include <QMouseEvent>
#include <QNativeGestureEvent>
#include <cmath>

#include "ui/viewport/axes_control.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

constexpr double radiansPerPixel = 0.007;
constexpr double magnificationPerNotch = 1.15;
constexpr double wheelNotch = 120;
constexpr double pixelsPerNotch = 40;

// A button that moves no further than this has clicked.
constexpr double slackOfClick = 4;

Pointer pointerAt(const QPointF& position, Qt::KeyboardModifiers modifiers) {
  return {{position.x(), position.y()}, modifiers};
}

Pointer pointerOf(const QMouseEvent& event) {
  return pointerAt(event.position(), event.modifiers());
}

}  // namespace

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (grip_ != Grip::None) {
    return;
  }
  if (view_.emphasis.standIn && event->button() == Qt::LeftButton) {
    showStandIn(nullptr);
  }
  lastPosition_ = event->position();
  pressPosition_ = lastPosition_;
  pressedButton_ = event->button();
  grip_ = pressedButton_ == Qt::LeftButton && isOnOverlay(lastPosition_) ? Grip::Overlay
                                                                         : Grip::Undecided;
  if (grip_ == Grip::Overlay) {
    sendPointer(lastPosition_);
  } else if (pressedButton_ == Qt::LeftButton && input_) {
    input_->buttonDown(pointerOf(*event));
  }
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  const bool isOnNothing = !document_.hovered() && !hoveredAxis_ && !isOnOverlay(event->position());
  if (event->button() == Qt::LeftButton && isOnNothing && !(input_ && input_->wantsEveryClick())) {
    fit();
  } else {
    mousePressEvent(event);
  }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != pressedButton_) {
    return;
  }
  const Grip grip = std::exchange(grip_, Grip::None);
  const bool isLeft = pressedButton_ == Qt::LeftButton;
  const std::optional<Vec3> axis = axisEndAt(view_, event->position());
  if (grip == Grip::Overlay) {
    sendPointer(event->position());
  } else if (grip == Grip::Tool) {
    input_->endDrag(pointerOf(*event));
  } else if (grip != Grip::Undecided) {
    return;
  } else if (isLeft && axis) {
    const Vec3 toEye = projection().toEye().dot(*axis) > 0.9999 ? -*axis : *axis;
    moveCamera([&](Camera& camera) { camera.lookFrom({toEye.x(), toEye.y(), toEye.z()}); });
  } else if (isLeft && input_) {
    input_->click(pointerOf(*event));
  } else if (pressedButton_ == Qt::RightButton && input_) {
    input_->rightClick(pointerOf(*event));
  }
}

Viewport::Grip Viewport::chooseGrip(Qt::KeyboardModifiers modifiers) {
  if (pressedButton_ == Qt::LeftButton && !modifiers.testFlag(Qt::AltModifier)) {
    const bool isTaken = input_ && !axisEndAt(view_, pressPosition_) &&
                         input_->takeDrag(pointerAt(pressPosition_, modifiers));
    return isTaken ? Grip::Tool : Grip::Orbit;
  }
  const bool pans = pressedButton_ == Qt::RightButton || modifiers.testFlag(Qt::ShiftModifier);
  return pans ? Grip::Pan : Grip::Orbit;
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF position = event->position();
  if (grip_ != Grip::None && !event->buttons().testFlag(pressedButton_)) {
    // A dialog has taken the release.
    if (std::exchange(grip_, Grip::None) == Grip::Tool) {
      input_->endDrag(pointerAt(lastPosition_, event->modifiers()));
    }
  }
  if (grip_ == Grip::Undecided) {
    if (QLineF(pressPosition_, position).length() <= slackOfClick) {
      return;
    }
    grip_ = chooseGrip(event->modifiers());
  }
  const QPointF shift = position - std::exchange(lastPosition_, position);
  switch (grip_) {
    case Grip::Overlay: sendPointer(position); break;
    case Grip::Tool: input_->move(pointerOf(*event)); break;
    case Grip::Orbit: orbitBy(shift); break;
    case Grip::Pan: panBy(shift); break;
    default: hoverAt(*event);
  }
}

void Viewport::hoverAt(const QMouseEvent& event) {
  if (isHoveringOverlay_ || isOnOverlay(event.position())) {
    sendPointer(event.position());
  }
  if (const std::optional<Vec3> axis = axisEndAt(view_, event.position()); axis != hoveredAxis_) {
    hoveredAxis_ = axis;
    update();
  }
  if (input_ && (isHoveringOverlay_ || hoveredAxis_)) {
    input_->leave();
  } else if (input_) {
    input_->move(pointerOf(event));
  }
}

void Viewport::leaveEvent(QEvent* /*event*/) {
  if (isHoveringOverlay_) {
    sendPointer({-1, -1});
  }
  hoveredAxis_.reset();
  if (input_ && grip_ == Grip::None) {
    input_->leave();
  }
  update();
}

// Two fingers on a trackpad orbit, as the middle button does. A wheel zooms.
void Viewport::wheelEvent(QWheelEvent* event) {
  const bool isTrackpad = event->deviceType() == QInputDevice::DeviceType::TouchPad ||
                          event->phase() != Qt::NoScrollPhase;
  const QPointF notches = QPointF(event->angleDelta()) / wheelNotch;
  const QPointF shift =
      event->pixelDelta().isNull() ? pixelsPerNotch * notches : QPointF(event->pixelDelta());
  if (event->modifiers().testFlag(Qt::ShiftModifier)) {
    panBy(shift);
  } else if (event->modifiers().testFlag(Qt::ControlModifier) ||
             (!isTrackpad && notches.x() == 0)) {
    zoomBy(std::pow(magnificationPerNotch, notches.y()), event->position());
  } else {
    orbitBy(shift);
  }
}

bool Viewport::event(QEvent* event) {
  if (event->type() == QEvent::NativeGesture) {
    const auto& gesture = static_cast<const QNativeGestureEvent&>(*event);
    if (gesture.gestureType() == Qt::ZoomNativeGesture) {
      zoomBy(1 + gesture.value(), gesture.position());
    }
    return true;
  }
  if (event->type() == QEvent::PaletteChange && isVisible()) {
    publishView();
  }
  return QWidget::event(event);
}

void Viewport::orbitBy(const QPointF& shift) {
  const QPointF turn = radiansPerPixel * shift;
  moveCamera([&](Camera& camera) { camera.orbit(-turn.x(), turn.y()); });
}

void Viewport::panBy(const QPointF& shift) {
  moveCamera([&](Camera& camera) { camera.pan(placeOf(shift) - placeOf({}), view_.aspect()); });
}

void Viewport::zoomBy(double magnification, const QPointF& position) {
  moveCamera(
      [&](Camera& camera) { camera.zoomAt(placeOf(position), magnification, view_.aspect()); });
}

bool Viewport::isOnOverlay(const QPointF& position) const {
  if (!frame_) {
    return false;
  }
  const PixelRectangle& overlay = frame_->overlay;
  return QRectF(QPointF(overlay.left, overlay.top), QPointF(overlay.right, overlay.bottom))
      .contains(view_.scale * position);
}

void Viewport::sendPointer(const QPointF& position) {
  const QPointF pixel = view_.scale * position;
  isHoveringOverlay_ = isOnOverlay(position);
  link_.pointer.push(
      {static_cast<float>(pixel.x()), static_cast<float>(pixel.y()), grip_ == Grip::Overlay});
  publishView();
}

glm::dvec2 Viewport::placeOf(const QPointF& position) const {
  return {2 * position.x() / width() - 1, 1 - 2 * position.y() / height()};
}

}  // namespace pivotry
