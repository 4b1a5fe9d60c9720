#pragma once

#include <QWidget>
#include <functional>
#include <memory>

#include "ui/document.h"
#include "ui/viewport/frame_source.h"

namespace pivotry {

/// Shows the newest finished frame, and turns the mouse into camera moves. It has no OpenGL of its
/// own, so docking, hiding and resizing cannot disturb the renderer.
class Viewport : public QWidget {
  Q_OBJECT

 public:
  explicit Viewport(Document& document, QWidget* parent = nullptr);

  const Camera& camera() const { return view_.camera; }
  void fit();
  void lookFrom(StandardView direction);

  /// Turns the eye to that side, unless it is zero, and fits the model as soon as it is on show.
  void lookAlong(const glm::dvec3& toEye);

  void setOrthographic(bool isOn);

  /// What is on show now, as a job that lacks only its path.
  ExportJob capture() const;

  /// Returns at once. The outcome arrives as a message.
  void exportPicture(ExportJob job);

  const std::shared_ptr<const Frame>& frame() const { return frame_; }
  bool hasRenderThread() const { return source_.isThreaded(); }

  QSize sizeHint() const override { return {900, 600}; }

 Q_SIGNALS:
  void cameraChanged();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  void publishView();
  void moveCamera(const std::function<void(Camera&)>& move);
  void takeModelsCamera();
  void fitIfAutomatic();
  void hearFromRenderer();
  bool isOnOverlay(const QPointF& position) const;
  void sendPointer(const QPointF& position);
  glm::dvec2 placeOf(const QPointF& position) const;

  Document& document_;
  View view_;
  ViewLink link_;
  FrameSource source_;
  std::shared_ptr<const Frame> frame_;
  bool hasRenderFailed_ = false;
  bool isCameraAutomatic_ = false;  // Until the user moves it, it fits each new size.
  bool awaitsFirstFit_ = false;
  QPointF lastPosition_;
  bool isHoveringOverlay_ = false;
  bool isPressingOverlay_ = false;
  GuiWaker waker_;
  Subscription subscription_;  // Last, so that it ends first.
};

}  // namespace pivotry
