#include <QPainter>
#include <numbers>

#include "engine/editing/creation.h"
#include "engine/editing/transform.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/tools/gesture.h"
#include "ui/viewport/marks.h"

namespace pivotry {
namespace {

constexpr double degree = std::numbers::pi / 180;

double inSteps(double value, double step) {
  return step * std::round(value / step);
}

class TransformGesture : public Gesture {
 public:
  TransformGesture(Stage& stage, Motion motion, const Vec3& pivot_W, std::optional<int> axis,
                   const Pointer& from)
      : Gesture(stage, motion == Motion::Shift ? QObject::tr("move") : QObject::tr("rotate")),
        transform_(stage.document().snapshot(), stage.document().selected()),
        motion_(motion),
        plane_(stage.plane()),
        pivot_W_(pivot_W),
        from_(from.pixel),
        lastPixel_(from.pixel) {
    typing().axis = axis;
  }

  void paint(QPainter& painter, const Projection& projection) const override {
    const std::optional<Pixel> pivot = projection.pixelOf(pivot_W_);
    if (!pivot) {
      return;
    }
    if (const std::optional<int> axis = typing().axis) {
      const Vec3 nearby_W = pivot_W_ + projection.pixelSizeAt(pivot_W_) * Vec3::Unit(*axis);
      const Pixel far = 3000 * (projection.pixelOf(nearby_W).value_or(*pivot) - *pivot);
      painter.setPen(QPen(axisColor(*axis, 0.8), 1.3));
      painter.drawLine(toQt(*pivot - far), toQt(*pivot + far));
    }
    const Pixel end = motion_ == Motion::Turn
                          ? pointer().pixel
                          : projection.pixelOf(pivot_W_ + shift_W_).value_or(*pivot);
    paintGuide(painter, toQt(*pivot), toQt(end), guideColor());
    paintTag(painter, toQt(end), typing().hasValue() ? typing().text() : describeAmount());
  }

 protected:
  bool follow() override {
    Pose motion;
    if (motion_ == Motion::Shift) {
      shift_W_ = wantedShift();
      motion.position = shift_W_;
    } else {
      const Vec3 axis_W = Vec3::Unit(typing().axis.value_or(plane_.normalAxis));
      angle_ = wantedAngle(axis_W);
      motion.rotation = rotationFromVector(angle_ * axis_W).toRotationMatrix();
      motion.position = pivot_W_ - motion.rotation * pivot_W_;
    }
    const Transform::Outcome outcome = transform_.apply(motion);
    if (transform_.changesStart()) {
      proposeStart(outcome.model);
    } else {
      propose(outcome.model);
    }
    return outcome.hasArrived;
  }

  std::optional<Model> finalModel() const override { return transform_.finalModel(); }

  QString instructions() const override {
    const QString verb = motion_ == Motion::Shift ? QObject::tr("Move") : QObject::tr("Rotate");
    return QObject::tr(
               "%1: X, Y or Z locks an axis, Ctrl steps, or type a value. Click or Enter "
               "ends, Esc cancels.")
        .arg(verb);
  }

 private:
  Vec3 wantedShift() const {
    const std::optional<int> axis = typing().axis;
    if (typing().hasValue()) {
      const Vec3 along_W = axis ? Vec3::Unit(*axis).eval() : plane_.axes().col(0).cwiseAbs();
      return typing().value(firstModel(), "m") * along_W;
    }
    const Projection projection = stage().projection();
    const auto pointAt = [&](const Pixel& pixel) -> Vec3 {
      if (axis) {
        const Ray line{pivot_W_, Vec3::Unit(*axis)};
        return line.at(projection.alongLine(pixel, line).value_or(0));
      }
      return projection.onPlane(pixel, pivot_W_, plane_.normal()).value_or(pivot_W_);
    };
    const double step = pointer().has(Qt::ControlModifier)
                            ? plane_.spacing
                            : roundNumberNear(projection.pixelSizeAt(pivot_W_) / 2);
    return step * ((pointAt(pointer().pixel) - pointAt(from_)) / step).array().round();
  }

  // The cursor's way round the pivot is summed, so that it may go beyond half a turn.
  double wantedAngle(const Vec3& axis_W) {
    const Projection projection = stage().projection();
    const Pixel pivot = projection.pixelOf(pivot_W_).value_or(from_);
    const Pixel before = std::exchange(lastPixel_, pointer().pixel) - pivot;
    const Pixel now = pointer().pixel - pivot;
    swept_ += std::atan2(before.y() * now.x() - before.x() * now.y(), before.dot(now));
    if (typing().hasValue()) {
      return typing().value(firstModel(), "rad");
    }
    return inSteps(projection.toEye().dot(axis_W) < 0 ? -swept_ : swept_,
                   (pointer().has(Qt::ControlModifier) ? 15 : 0.5) * degree);
  }

  QString describeAmount() const {
    if (motion_ == Motion::Turn) {
      return describeQuantity(angle_, "rad");
    }
    QStringList parts;
    for (int axis = 0; axis < 3; ++axis) {
      if (typing().axis ? axis == *typing().axis : axis != plane_.normalAxis) {
        parts.append(axisName(axis) + " " + describeQuantity(shift_W_[axis], "m"));
      }
    }
    return parts.join("   ");
  }

  Transform transform_;
  Motion motion_;
  WorkPlane plane_;
  Vec3 pivot_W_;
  Pixel from_;
  Pixel lastPixel_;
  Vec3 shift_W_ = Vec3::Zero();
  double swept_ = 0;  // Anticlockwise in the picture.
  double angle_ = 0;
};

}  // namespace

std::unique_ptr<Gesture> transformSelection(Stage& stage, Motion motion, const Vec3& pivot_W,
                                            std::optional<int> axis, const Pointer& from) {
  return std::make_unique<TransformGesture>(stage, motion, pivot_W, axis, from);
}

}  // namespace pivotry
