#pragma once

#include <QWidget>
#include <functional>
#include <memory>

#include "ui/document.h"
#include "ui/viewport/frame_source.h"
#include "ui/viewport/view_input.h"

namespace pivotry {

/// Shows the newest finished frame, and turns the mouse into camera moves or a tool's input. It has
/// no OpenGL of its own, so docking, hiding and resizing cannot disturb the renderer.
class Viewport : public QWidget {
  Q_OBJECT

 public:
  explicit Viewport(Document& document, QWidget* parent = nullptr);

  const Camera& camera() const { return view_.camera; }
  Projection projection() const;
  double gridSpacing() const { return view_.gridSpacing(); }
  void fit();
  void lookFrom(StandardView direction);

  /// Turns the eye to that side, unless it is zero, and fits the model as soon as it is on show.
  void lookAlong(const glm::dvec3& toEye);

  void setOrthographic(bool isOn);

  /// It must live as long as the viewport gets events.
  void setInput(ViewInput* input) { input_ = input; }

  const Emphasis& emphasis() const { return view_.emphasis; }
  void showGuides(std::shared_ptr<const Appearance> ghosts, const std::optional<WorkPlane>& plane);
  void setCoveredAtRight(int pixels) { view_.emphasis.coveredAtRight = pixels; }
  void showTints(std::vector<Tint> tints);

  /// It is drawn in place of the solver's snapshot, until null is given or a button is pressed.
  void showStandIn(SnapshotPointer snapshot);

  /// What is on show now, as a job that lacks only its path.
  ExportJob capture() const;

  /// For a script. It returns at once, and the outcome arrives as a message.
  void exportPicture(ExportJob job);

  const std::shared_ptr<const Frame>& frame() const { return frame_; }
  bool hasRenderThread() const { return source_.isThreaded(); }

  QSize sizeHint() const override { return {900, 600}; }

 Q_SIGNALS:
  void cameraChanged();

  /// The frame has been painted, and marks may go on top. The projection is the frame's.
  void painted(QPainter& painter, const pivotry::Projection& projection);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  /// Who has the button that is down.
  enum class Grip { None, Undecided, Overlay, Tool, Orbit, Pan };

  void publishView();
  void moveCamera(const std::function<void(Camera&)>& move);
  void takeModelsCamera();
  void keepStillAsFollowingChanges(const ViewSettings& next);
  void fitIfAutomatic();
  void hearFromRenderer();

  // In viewport_input.cpp.
  Grip chooseGrip(Qt::KeyboardModifiers modifiers);
  void hoverAt(const QMouseEvent& event);
  void orbitBy(const QPointF& shift);
  void panBy(const QPointF& shift);
  void zoomBy(double magnification, const QPointF& position);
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
  ViewInput* input_ = nullptr;
  Grip grip_ = Grip::None;
  Qt::MouseButton pressedButton_ = Qt::NoButton;
  QPointF pressPosition_;
  QPointF lastPosition_;
  std::optional<Vec3> hoveredAxis_;
  bool isHoveringOverlay_ = false;
  GuiWaker waker_;
  Subscription subscription_;  // Last, so that it ends first.
};

}  // namespace pivotry
