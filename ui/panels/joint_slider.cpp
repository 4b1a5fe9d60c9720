#include "ui/panels/joint_slider.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QStyleOptionSlider>
#include <QWheelEvent>
#include <numbers>

#include "engine/drives/pose_edit.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

using std::numbers::pi;
constexpr int millisecondsBetweenEdits = 15;

// Scrolling the panel must not move a joint. A press beside the handle fetches it.
class Slider : public QSlider {
 public:
  Slider() : QSlider(Qt::Horizontal) {}

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }

  void mousePressEvent(QMouseEvent* event) override {
    QStyleOptionSlider option;
    initStyleOption(&option);
    const QRect handle =
        style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
    const int x = event->position().toPoint().x();
    if (event->button() == Qt::LeftButton && (x < handle.left() || x > handle.right())) {
      setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), x - handle.width() / 2,
                                               width() - handle.width()));
    }
    QMouseEvent onHandle(event->type(), QPointF(x, handle.center().y()), event->globalPosition(),
                         event->button(), event->buttons(), event->modifiers());
    QSlider::mousePressEvent(&onHandle);
  }
};

// As a user would type it.
Scalar typed(double value, const std::string& unit) {
  return scalarFromEntry(QString::number(value / displayUnit(unit).inSi + 0.0, 'g', 14), unit);
}

// `reach`, doubled until it includes the value. So the scale stays put when the handle is let go.
double widened(double reach, double value) {
  while (reach * (1 + 1e-6) < std::abs(value)) {
    reach *= 2;
  }
  return reach;
}

double roundUp(double size) {
  return std::pow(10, std::ceil(std::log10(size)));
}

double reachOfCoordinate(const System& system, const Joint& joint, int index) {
  if (!joint.freedoms[index].isTurn) {
    return roundUp(system.length / 2);
  }
  if (joint.isBall() && index == 1) {
    return pi / 2;
  }
  return joint.pitch != 0 ? 20 * pi : pi;
}

// One such as 1/0 has stopped the run with an error, and the slider offers a way back from 0.
double constantTargetOf(const Motor& motor) {
  try {
    return motor.target(0);
  } catch (const SolverError&) {
    return 0;
  }
}

}  // namespace

JointSlider::JointSlider(Document& document, ItemId joint, int index)
    : document_(document),
      joint_(joint),
      index_(index),
      caption_(plainLabel("", "faint")),
      slider_(new Slider),
      value_(new QLabel) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(4);
  row->addWidget(caption_);
  row->addWidget(slider_, 1);
  row->addWidget(value_);
  caption_->setFixedWidth(42);
  value_->setFixedWidth(76);
  value_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  value_->setProperty("role", "value");
  slider_->setObjectName(QString("%1 %2").arg(toQt(document.model().at(joint).name)).arg(index));
  slider_->setAccessibleName(toQt(document.model().at(joint).name));
  slider_->setEnabled(false);  // Until a snapshot gives it a scale.

  pause_.setSingleShot(true);
  pause_.callOnTimeout(this, [this] {
    commit();
    catchUp();
  });
  connect(slider_, &QSlider::sliderPressed, this, [this] { ownRevision_ = 0; });
  connect(slider_, &QSlider::sliderReleased, this, [this] { catchUp(); });
  connect(slider_, &QSlider::valueChanged, this, [this] {
    value_->setText(describe(valueAtHandle()));
    if (!pause_.isActive()) {
      pause_.start(millisecondsBetweenEdits);
    }
  });
}

void JointSlider::display(const Snapshot& snapshot) {
  const System& system = *snapshot.system;
  const Joint& joint = system.joints[system.sites[joint_.index].joint];
  const Scale scale = scaleOf(snapshot, joint, index_);
  if (scale.role != scale_.role || scale.unit != scale_.unit) {
    pause_.stop();  // The handle meant something else.
    const QSignalBlocker blocker(slider_);
    slider_->setSliderDown(false);
    ownRevision_ = 0;
  } else if (slider_->isSliderDown() || pause_.isActive()) {
    return;
  }
  scale_ = scale;
  isCyclic_ = joint.isCyclic;
  coordinates_ = joint.coordinates(snapshot.readout.kinematics);
  const QSignalBlocker blocker(slider_);
  slider_->setRange(static_cast<int>(std::floor(scale.lower / scale.tick + 1e-6)),
                    static_cast<int>(std::ceil(scale.upper / scale.tick - 1e-6)));
  slider_->setSingleStep(10);
  slider_->setPageStep(100);
  slider_->setValue(
      static_cast<int>(std::round(std::clamp(scale.value, scale.lower, scale.upper) / scale.tick)));
  if (scale.role == Role::Show) {
    slider_
        ->clearFocus();  // It would pass to a text field, where Space is typed and does not pause.
  }
  slider_->setEnabled(scale.role != Role::Show);
  caption_->setText(scale.caption);
  value_->setText(describe(scale.value));
  setToolTip(scale.toolTip);
}

JointSlider::Scale JointSlider::scaleOf(const Snapshot& snapshot, const Joint& joint, int index) {
  const System& system = *snapshot.system;
  const Freedom& freedom = joint.freedoms[index];
  const Drive free;
  const Drive& drive = joint.drive != noDrive ? system.drives[joint.drive] : free;
  const Motor& motor = drive.motor;
  const bool isRunning = snapshot.status == RunStatus::Running;
  Scale scale{.caption = joint.size() > 1 ? toQt(freedom.name())
                         : freedom.isTurn ? tr("angle")
                                          : tr("travel"),
              .unit = freedom.unit(),
              .value = joint.coordinates(snapshot.readout.kinematics)[index]};
  if (drive.dependency) {
    scale.toolTip = tr("It follows its master.");
  } else if (isRunning && (snapshot.isStatic ||
                           (drive.mode == JointMode::Dynamic && motor.control == Control::Free))) {
    scale.toolTip = tr("Forces move it now. Pause to pose it.");
  } else if (drive.mode == JointMode::Passive || (!isRunning && !drive.hasMotion())) {
    scale.role = Role::Pose;
    scale.toolTip = tr("Drag to pose the model.");
  } else if (motor.hasConstantTarget()) {
    scale = {Role::Target, tr("target"), tr("Drag to move its target."), freedom.unit(),
             constantTargetOf(motor)};
  } else {
    scale.toolTip = tr("Its target is a function of time.");
  }

  double reach = reachOfCoordinate(system, joint, index);
  const bool isTarget = scale.role == Role::Target;
  if (isTarget && motor.control == Control::Velocity) {
    scale.unit += "/s";
    reach = motor.maxVelocity > 0 && motor.maxVelocity != unlimited ? motor.maxVelocity : 2 * reach;
  } else if (isTarget && motor.control == Control::Force) {
    scale.unit = freedom.effortUnit();
    const double typical = roundUp(10 * system.mass * (freedom.isTurn ? system.length : 1));
    reach = motor.cap(0) > 0 && motor.cap(0) != unlimited ? motor.cap(0) : typical;
  } else if (!isTarget && joint.countsTurns(index) && joint.pitch == 0 && !drive.hasLimits()) {
    // At either end of the scale it stays in its turn.
    scale.wholeTurns =
        2 * pi * std::round(scale.value / (2 * pi) - std::copysign(1e-7, scale.value));
    scale.value -= scale.wholeTurns;
  }
  scale.upper = widened(reach, scale.value);
  scale.lower = -scale.upper;
  if (drive.hasLimits() && scale.unit == freedom.unit()) {
    // A limit that stands for none would leave the handle no fine control.
    const double furthest = 50 * widened(reach, std::clamp(scale.value, drive.lower, drive.upper));
    scale.lower = std::max(drive.lower, -furthest);
    scale.upper = std::min(drive.upper, furthest);
  }
  const double shown = displayUnit(scale.unit).inSi;
  const double span =
      std::max(scale.upper - scale.lower, 1e-4 * std::max(reach, std::abs(scale.upper)));
  scale.tick = shown * roundUp(span / shown / 5000);
  return scale;
}

QString JointSlider::describe(double value) const {
  return describeQuantity(value + (isCyclic_ ? 0 : scale_.wholeTurns), scale_.unit);
}

double JointSlider::valueAtHandle() const {
  return std::clamp(slider_->value() * scale_.tick, scale_.lower, scale_.upper);
}

bool JointSlider::isIn(const System& system) const {
  const int joint =
      system.model.find(joint_) != nullptr ? system.sites[joint_.index].joint : noJoint;
  return joint != noJoint && index_ < system.joints[joint].size();
}

// A joint that could not follow the handle brings no new snapshot that would fetch the handle back.
void JointSlider::catchUp() {
  const SnapshotPointer snapshot = document_.snapshot();
  if (snapshot && !document_.lagsBehind(*snapshot) && isIn(*snapshot->system)) {
    display(*snapshot);
  }
}

void JointSlider::commit() {
  if (!isIn(document_.system())) {
    return;
  }
  const System& system = document_.system();
  const Joint& joint = system.joints[system.sites[joint_.index].joint];
  const auto change = [&](ModelEdit& edit) {
    if (scale_.role == Role::Target) {
      edit.set(joint_, "target", Scalars{typed(valueAtHandle(), scale_.unit)});
      return;
    }
    Scalars values;
    for (int index = 0; index < joint.size(); ++index) {
      const double other = std::round(coordinates_[index] * 1e13) / 1e13;
      values.push_back(typed(index == index_ ? valueAtHandle() + scale_.wholeTurns : other,
                             joint.freedoms[index].unit()));
    }
    const Snapshot& now = *document_.snapshot();
    poseJoint(edit, *now.system, now.readout.kinematics, {joint_, index_, values});
  };
  const std::uint64_t before = document_.model().revision();
  const QString name = toQt(system.nameOf(joint_));
  document_.edit(
      scale_.role == Role::Target ? tr("move the target of %1").arg(name) : tr("pose %1").arg(name),
      change, before == ownRevision_ ? Document::Step::Same : Document::Step::New);
  if (document_.model().revision() != before) {
    ownRevision_ = document_.model().revision();
  }
}

}  // namespace pivotry
