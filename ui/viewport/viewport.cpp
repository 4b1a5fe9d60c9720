#include "ui/viewport/viewport.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "render/scene/build_scene.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr double radiansPerPixel = 0.007;
constexpr double magnificationPerNotch = 1.15;
constexpr double wheelNotch = 120;

}  // namespace

Viewport::Viewport(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      link_(document.solver().snapshots()),
      source_(link_),
      waker_([this] { hearFromRenderer(); }),
      subscription_(link_.frames.subscribe([this] { waker_.wake(); })) {
  setObjectName("viewport");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(320, 220);
  connect(&document, &Document::replaced, this, &Viewport::takeModelsCamera);
  connect(&document, &Document::modelChanged, this, &Viewport::publishView);
  connect(&document, &Document::selectionChanged, this, &Viewport::publishView);
  // The model that a script leaves is back at its start, and perhaps out of sight.
  connect(&document, &Document::lendingChanged, this,
          [this] { awaitsFirstFit_ = isCameraAutomatic_; });
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (awaitsFirstFit_) {
      fitIfAutomatic();
    }
  });
}

void Viewport::fit() {
  if (const SnapshotPointer& snapshot = document_.snapshot()) {
    moveCamera(
        [&](Camera& camera) { fitCamera(camera, *snapshot, view_.settings, view_.aspect()); });
  }
}

void Viewport::lookFrom(StandardView direction) {
  view_.camera.lookFrom(direction);
  fit();
}

void Viewport::lookAlong(const glm::dvec3& toEye) {
  if (toEye != glm::dvec3(0)) {
    view_.camera.lookFrom(StandardView::Front);
    const glm::dvec3 seen = glm::normalize(toEye) * view_.camera.axes();
    const double across = std::hypot(seen.x, seen.z);
    view_.camera.orbit(across > 1e-6 ? std::atan2(seen.x, seen.z) : 0, std::atan2(seen.y, across));
  }
  isCameraAutomatic_ = true;
  awaitsFirstFit_ = true;
  fitIfAutomatic();
}

void Viewport::setOrthographic(bool isOn) {
  moveCamera([=](Camera& camera) { camera.setOrthographic(isOn); });
}

ExportJob Viewport::capture() const {
  return {link_.snapshots.get(), view_.resized(view_.width, view_.height)};
}

void Viewport::exportPicture(ExportJob job) {
  if (job.snapshot) {
    link_.exports.push(std::move(job));
    publishView();
  }
}

void Viewport::publishView() {
  view_.settings = document_.system().settings.view;
  view_.camera.setUpAxis(view_.settings.upAxis);
  view_.selection = document_.selection();
  view_.scale = devicePixelRatioF();
  view_.width = std::clamp(qRound(width() * view_.scale), 1, largestImageSide);
  view_.height = std::clamp(qRound(height() * view_.scale), 1, largestImageSide);
  source_.setThreaded(view_.settings.useMultiThreadedRendering);
  link_.view.publish(std::make_shared<View>(view_));
}

void Viewport::moveCamera(const std::function<void(Camera&)>& move) {
  isCameraAutomatic_ = false;
  move(view_.camera);
  publishView();
  Q_EMIT cameraChanged();
}

void Viewport::takeModelsCamera() {
  const Settings& settings = document_.system().settings;
  moveCamera([&](Camera& camera) { camera = Camera(settings.camera, settings.view.upAxis); });
  isCameraAutomatic_ = settings.camera.distance == automatic;
  awaitsFirstFit_ = isCameraAutomatic_;
}

void Viewport::fitIfAutomatic() {
  const SnapshotPointer& snapshot = document_.snapshot();
  if (isCameraAutomatic_ && snapshot && document_.isCurrent(*snapshot)) {
    fit();
    isCameraAutomatic_ = true;
    awaitsFirstFit_ = false;
  }
}

void Viewport::hearFromRenderer() {
  frame_ = link_.frames.get();
  hasRenderFailed_ = frame_ == nullptr;
  for (const Diagnostic& message : link_.messages.takeAll()) {
    document_.report(message);
  }
  for (const SettingRequest& request : link_.requests.takeAll()) {
    document_.edit(tr("change %1").arg(toQt(request.name)),
                   [&](ModelEdit& edit) { edit.setSetting(request.name, request.value); });
  }
  update();
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (view_.scale != devicePixelRatioF()) {  // The window has moved to another screen.
    publishView();
  }
  if (frame_) {
    const Image& image = frame_->image;
    painter.drawImage(
        rect(), QImage(image.rgba.data(), image.width, image.height, QImage::Format_RGBX8888));
    return;
  }
  painter.fillRect(rect(), palette().window());
  if (hasRenderFailed_) {
    painter.drawText(rect(), Qt::AlignCenter, tr("The view cannot be drawn. See Messages."));
  }
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
  publishView();
  fitIfAutomatic();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  lastPosition_ = event->position();
  if (event->button() == Qt::LeftButton && isOnOverlay(lastPosition_)) {
    isPressingOverlay_ = true;
    sendPointer(lastPosition_);
  }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (std::exchange(isPressingOverlay_, false)) {
    sendPointer(event->position());
  }
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);
  if (!isPressingOverlay_) {
    fit();
  }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF position = event->position();
  const QPointF previous = std::exchange(lastPosition_, position);
  if (isPressingOverlay_ || event->buttons() == Qt::NoButton) {
    if (isPressingOverlay_ || isHoveringOverlay_ || isOnOverlay(position)) {
      sendPointer(position);
    }
  } else if (event->buttons() == Qt::LeftButton &&
             !event->modifiers().testFlag(Qt::ShiftModifier)) {
    const QPointF turn = radiansPerPixel * (position - previous);
    moveCamera([&](Camera& camera) { camera.orbit(-turn.x(), turn.y()); });
  } else {
    moveCamera(
        [&](Camera& camera) { camera.pan(placeOf(position) - placeOf(previous), view_.aspect()); });
  }
}

void Viewport::wheelEvent(QWheelEvent* event) {
  const double magnification =
      std::pow(magnificationPerNotch, event->angleDelta().y() / wheelNotch);
  moveCamera([&](Camera& camera) {
    camera.zoomAt(placeOf(event->position()), magnification, view_.aspect());
  });
}

void Viewport::leaveEvent(QEvent* /*event*/) {
  if (isHoveringOverlay_) {
    sendPointer({-1, -1});
  }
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
      {static_cast<float>(pixel.x()), static_cast<float>(pixel.y()), isPressingOverlay_});
  publishView();
}

glm::dvec2 Viewport::placeOf(const QPointF& position) const {
  return {2 * position.x() / width() - 1, 1 - 2 * position.y() / height()};
}

}  // namespace pivotry
