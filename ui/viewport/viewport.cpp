#include "ui/viewport/viewport.h"

#include <QPainter>
#include <algorithm>

#include "render/scene/framing.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/theme.h"
#include "ui/viewport/axes_control.h"

namespace pivotry {
namespace {

// The dark theme leaves alone the colours that the model has chosen.
void suitToDarkTheme(const Model& model, ViewSettings& settings) {
  const Record& view = model.settings(SettingsGroup::View);
  if (!settings.isPrintStyle && view.isDefault(view.rowOf("general.backgroundColor")) &&
      view.isDefault(view.rowOf("general.backgroundColorBottom"))) {
    settings.backgroundTop = {0.17F, 0.19F, 0.24F, 1};
    settings.backgroundBottom = {0.25F, 0.28F, 0.33F, 1};
    if (view.isDefault(view.rowOf("loads.defaultColor"))) {
      settings.loads.color = {1, 0.36F, 0.32F, 1};
    }
  }
}

LabelUnit labelUnitOf(const std::string& unit) {
  return {prettyUnit(unit).toStdString(), displayUnit(unit).inSi};
}

}  // namespace

Viewport::Viewport(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      link_(document.timeline().shownChannel()),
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
  connect(&document, &Document::hoverChanged, this, &Viewport::publishView);
  connect(&DisplayUnits::instance(), &DisplayUnits::changed, this, &Viewport::publishView);
  // The model that a script leaves is back at its start, and perhaps out of sight.
  connect(&document, &Document::lendingChanged, this,
          [this] { awaitsFirstFit_ = isCameraAutomatic_; });
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (awaitsFirstFit_) {
      fitIfAutomatic();
    }
  });
}

Projection Viewport::projection() const {
  const SnapshotPointer& snapshot = document_.snapshot();
  return {snapshot ? followed(view_.camera, *snapshot, view_.settings) : view_.camera,
          1.0 * width(), 1.0 * height()};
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
    view_.camera.lookFrom(toEye);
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
  keepStillAsFollowingChanges(document_.system().settings.view);
  view_.settings = document_.system().settings.view;
  view_.units = {labelUnitOf("N"), labelUnitOf("N*m"), labelUnitOf("m/s"), labelUnitOf("Pa")};
  view_.camera.setUpAxis(view_.settings.upAxis);
  view_.emphasis.selection = document_.selected();
  view_.emphasis.hovered = document_.hovered();
  view_.emphasis.isDark = currentTheme() == Theme::Dark;
  view_.scale = devicePixelRatioF();
  view_.width = std::clamp(qRound(width() * view_.scale), 1, largestFrameSide);
  view_.height = std::clamp(qRound(height() * view_.scale), 1, largestFrameSide);
  source_.setThreaded(view_.settings.useMultiThreadedRendering);
  auto shown = std::make_shared<View>(view_);
  if (shown->emphasis.isDark) {
    suitToDarkTheme(document_.model(), shown->settings);
  }
  // Seen from straight ahead, the ground's grid is no help, and the plane of the picture is.
  for (int axis = 0; axis < 3 && !shown->emphasis.plane && view_.settings.showGrid; ++axis) {
    if (axis != view_.settings.upAxis && view_.camera.isOrthographic() && !document_.isLent() &&
        std::abs(view_.camera.axes()[2][axis]) > 1 - 1e-9) {
      shown->emphasis.plane = {axis, 0, view_.gridSpacing()};
    }
  }
  link_.view.publish(std::move(shown));
}

void Viewport::keepStillAsFollowingChanges(const ViewSettings& next) {
  const SnapshotPointer& snapshot = document_.snapshot();
  if (snapshot && next.followedBody != view_.settings.followedBody) {
    view_.camera.moveBy(followedShift(*snapshot, view_.settings) - followedShift(*snapshot, next));
  }
}

void Viewport::showGuides(std::shared_ptr<const Appearance> ghosts,
                          const std::optional<WorkPlane>& plane) {
  if (ghosts != view_.emphasis.ghosts || plane != view_.emphasis.plane) {
    view_.emphasis.ghosts = std::move(ghosts);
    view_.emphasis.plane = plane;
    publishView();
  }
  update();
}

void Viewport::showTints(std::vector<Tint> tints) {
  if (tints != view_.emphasis.tints) {
    view_.emphasis.tints = std::move(tints);
    publishView();
  }
}

void Viewport::showStandIn(SnapshotPointer snapshot) {
  view_.emphasis.standIn = std::move(snapshot);
  publishView();
}

void Viewport::moveCamera(const std::function<void(Camera&)>& move) {
  isCameraAutomatic_ = false;
  move(view_.camera);
  publishView();
  Q_EMIT cameraChanged();
}

void Viewport::takeModelsCamera() {
  const Settings& settings = document_.system().settings;
  view_.settings = settings.view;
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
    painter.setRenderHint(QPainter::Antialiasing);
    View drawn = view_.resized(view_.width, view_.height);
    drawn.camera = frame_->camera;
    paintAxisEnds(painter, drawn, hoveredAxis_);
    Q_EMIT painted(painter, Projection(frame_->camera, width(), height()));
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

}  // namespace pivotry
