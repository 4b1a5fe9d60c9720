#include <QPainter>

#include "engine/editing/start_pose.h"
#include "engine/model/resolved_item.h"
#include "render/pick/snapping.h"
#include "render/scene/arrows.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/tools/gesture.h"
#include "ui/viewport/marks.h"

namespace pivotry {
namespace {

// A direction that lacks less than this share of an axis's component lies across that axis.
constexpr double leastComponent = 0.03;

// The value grows with the arrow's length, whatever scale it is drawn at.
class ArrowDrag : public Gesture {
 public:
  ArrowDrag(Stage& stage, const LoadArrow& arrow, const Pointer& pressed)
      : Gesture(stage, QObject::tr("aim the load")), arrow_(arrow), tip_W_(arrow.tip_W) {
    const Snapshot& shown = *stage.document().snapshot();
    const Item& load = firstModel().at(arrow.item);
    const ResolvedItem resolved(load, resolveParameters(firstModel().parameters()));
    unit_ = resolved.parameter("loadVector").unit;
    first_L_ = resolved.vector("loadVector");
    if (resolved.has("bodyFixed") && resolved.flag("bodyFixed")) {
      R_WL_ = shown.poseOf(shown.system->sites[resolved.reference("marker").index].anchor).rotation;
    }
    const Projection projection = stage.projection();
    const Vec3 normal_W = stage.plane().normal();
    const bool isInPlane = std::abs(normal_W.dot((tip_W_ - arrow.tail_W).normalized())) < 1e-6;
    R_WP_ = rotationWithZAlong(isInPlane ? normal_W : projection.toEye());
    offset_ = projection.pixelOf(tip_W_).value_or(pressed.pixel) - pressed.pixel;
  }

  void paint(QPainter& painter, const Projection& projection) const override {
    const std::optional<Pixel> tail = projection.pixelOf(arrow_.tail_W);
    const std::optional<Pixel> tip = projection.pixelOf(tip_W_);
    if (tail && tip) {
      paintArrow(painter, toQt(*tail), toQt(*tip), guideColor(), 1.5);
      paintTag(painter, toQt(*tip),
               typing().hasValue() ? typing().text() : describeQuantity(size_, unit_));
    }
  }

 protected:
  bool follow() override {
    const Vec3 extent_W = wantedExtent();
    if (extent_W.isZero(0)) {
      return true;
    }
    tip_W_ = arrow_.tail_W + extent_W;
    const double stretch = extent_W.norm() / (arrow_.tip_W - arrow_.tail_W).norm();
    const bool isTyped = typing().hasValue();
    size_ = isTyped ? typing().value(firstModel(), unit_) : stretch * first_L_.norm();
    const Vec3 value_L = size_ * R_WL_.transpose() * extent_W.normalized();
    const Vec3 rounded_L = isTyped || size_ == 0 ? value_L : tidied(value_L, 1e9 * size_);
    ModelEdit edit(firstModel());
    rewriteNumbers(edit, arrow_.item, "loadVector", {first_L_.data(), 3}, {rounded_L.data(), 3},
                   first_L_.norm());
    propose(edit.result());
    return true;
  }

  QString instructions() const override {
    return QObject::tr(
        "Aim and size it. Shift keeps its direction, Ctrl turns in steps, X, Y or Z "
        "lays it along an axis. Or type its size.");
  }

 private:
  Vec3 wantedExtent() const {
    const Projection projection = stage().projection();
    const Pixel wanted = pointer().pixel + offset_;
    if (typing().axis || pointer().has(Qt::ShiftModifier)) {
      const Vec3 along_W = typing().axis ? Vec3::Unit(*typing().axis).eval()
                                         : (arrow_.tip_W - arrow_.tail_W).normalized();
      const double first = (arrow_.tip_W - arrow_.tail_W).norm();
      return projection.alongLine(wanted, {arrow_.tail_W, along_W}).value_or(first) * along_W;
    }
    const Vec3 extent_W =
        projection.onPlane(wanted, arrow_.tip_W, R_WP_.col(2)).value_or(tip_W_) - arrow_.tail_W;
    if (!pointer().has(Qt::ControlModifier)) {
      return (extent_W.array().abs() > leastComponent * extent_W.norm()).select(extent_W, 0);
    }
    return turnedToStep(extent_W, R_WP_);
  }

  LoadArrow arrow_;  // At first.
  Vec3 tip_W_;
  Vec3 first_L_;
  Mat3 R_WL_ = Mat3::Identity();  // L is the frame in which the value is stored.
  Mat3 R_WP_;                     // The tip moves across P's z.
  Pixel offset_;
  std::string unit_;
  double size_ = 0;
};

}  // namespace

std::unique_ptr<Gesture> dragArrow(Stage& stage, ItemId load, const Pointer& pressed) {
  const SnapshotPointer drawn = stage.drawn();
  const System& system = *drawn->system;
  std::vector<LoadArrow> arrows = loadArrows(*drawn, stage.view());
  std::erase_if(arrows, [&](const LoadArrow& arrow) {
    return arrow.item != load || arrow.tip_W == arrow.tail_W ||
           system.appearance.loads[arrow.index].function != LoadLook::Function::None;
  });
  if (arrows.empty() || !system.model.at(load).values.find("loadVector")) {
    return nullptr;
  }
  // A beam's weight has a row of them.
  const Projection projection = stage.projection();
  const auto missOf = [&](const LoadArrow& arrow) {
    const std::optional<Pixel> tip = projection.pixelOf(arrow.tip_W);
    return tip ? (*tip - pressed.pixel).norm() : std::numeric_limits<double>::infinity();
  };
  return std::make_unique<ArrowDrag>(stage, std::ranges::min(arrows, {}, missOf), pressed);
}

}  // namespace pivotry
