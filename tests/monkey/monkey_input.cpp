// How the monkey uses the mouse and the keyboard, and where it aims.

#include <QAbstractButton>
#include <QApplication>
#include <QMainWindow>

#include "monkey/hands.h"
#include "monkey/monkey.h"
#include "render/pick/projection.h"
#include "ui/viewport/viewport.h"

namespace pivotry::monkey {
namespace {

constexpr std::array plainWords = {"0",   "1", "-1", "0.5",  "2",     "3",  "10",
                                   "0.1", "7", "50", "0.02", "-0.25", "1/3"};

constexpr std::array oddWords = {
    "",         "1e-12",    "1e6",  "1e9",      "1e300",  "-1e300",     "1e-300", "90 deg",
    "5 mm",     "sin(9*t)", "1/0",  "sqrt(-1)", "2*(",    "auto",       "g",      "crank",
    "<b>x</b>", "é & ü",    "1, 2", "0 0 1 1",  "1000*t", "1/(t - 0.1)"};

constexpr std::array anyKeys = {"Escape", "Return", "Delete", "Tab",    "Space",  "Up",
                                "Down",   "Left",   "Right",  "End",    "F2",     "Ctrl+A",
                                "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+D", "Ctrl+Z", "Ctrl+Y",
                                "Ctrl+R", "G",      "R",      "X",      "W",      "L",
                                "H",      "F",      "1",      "5",      "F6",     "F10"};

bool isAnyOf(const QObject* object, std::initializer_list<const char*> classes) {
  return object != nullptr &&
         std::ranges::any_of(classes, [&](const char* name) { return object->inherits(name); });
}

bool isField(const QWidget& widget) {
  return isAnyOf(&widget, {"QLineEdit", "QPlainTextEdit"});
}

bool isControl(const QWidget& widget) {
  const bool isList = widget.objectName() == "qt_scrollarea_viewport" &&
                      isAnyOf(widget.parent(), {"QAbstractItemView"});
  return isList || widget.objectName().contains("plot", Qt::CaseInsensitive) ||
         isAnyOf(&widget, {"QAbstractButton", "QComboBox", "QAbstractSlider", "QTabBar"});
}

// A list counts several times, since it has a row for each choice.
QWidgetList inSight(const QWidget& within, bool (*fits)(const QWidget&)) {
  QWidgetList widgets;
  for (QWidget* widget : within.findChildren<QWidget*>()) {
    if (fits(*widget) && widget->isEnabled() && !isOffLimits(widget) &&
        !widget->visibleRegion().isEmpty()) {
      widgets.append(QWidgetList(widget->objectName() == "qt_scrollarea_viewport" ? 4 : 1, widget));
    }
  }
  return widgets;
}

}  // namespace

void Monkey::addMouse(const char* verb, QPoint place, int number, Qt::KeyboardModifiers modifiers) {
  add({verb, QString::number(place.x()), QString::number(place.y()), QString::number(number),
       QString::number(modifiers.toInt())});
}

void Monkey::click(QPoint place, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
  addMouse("move", place, 0, modifiers);
  addMouse("press", place, static_cast<int>(button), modifiers);
  addMouse("release", place, static_cast<int>(button), modifiers);
}

// Now and then, the other hand presses a key on the way.
void Monkey::drag(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
  addMouse("move", from, 0, modifiers);
  addMouse("press", from, static_cast<int>(button), modifiers);
  const int strides = dice_.between(2, 7);
  for (int stride = 1; stride <= strides; ++stride) {
    addMouse("move", from + (to - from) * stride / strides, 0, modifiers);
    if (dice_.oneIn(12)) {
      pressAnyKey();
    }
  }
  addMouse("release", to, static_cast<int>(button), modifiers);
}

// Work in the background gets some time.
void Monkey::linger(const QWidget& widget) {
  for (int moves = 0; moves < 25; ++moves) {
    addMouse("move", pointIn(widget), 0);
  }
}

void Monkey::pressAnyKey() {
  add({"key", dice_.oneOf(anyKeys)});
}

void Monkey::fillAField(const QWidget* within) {
  const QWidgetList fields = inSight(within != nullptr ? *within : window_, isField);
  if (fields.isEmpty()) {
    workAControl(within);
    return;
  }
  click(pointIn(*dice_.oneOf(fields)));
  add({"key", "Ctrl+A"});
  add({"key", "Backspace"});
  add({"type", anyWord()});
  if (!dice_.oneIn(8)) {  // Or whatever comes next finds it half entered.
    add({"key", dice_.oneOf({"Return", "Return", "Return", "Tab", "Ctrl+Return"})});
  }
}

void Monkey::workAControl(const QWidget* within) {
  if (const QWidget* popup = QApplication::activePopupWidget()) {
    chooseFromPopup(*popup);
    return;
  }
  const QWidgetList controls = inSight(within != nullptr ? *within : window_, isControl);
  if (controls.isEmpty()) {
    return;
  }
  const QWidget& control = *dice_.oneOf(controls);
  const QPoint place = pointIn(control);
  if (control.inherits("QAbstractButton")) {
    const bool isTick = isAnyOf(&control, {"QCheckBox", "QRadioButton"});  // Its far end is blank.
    click(isTick ? control.mapToGlobal(QPoint(8, control.height() / 2)) : place);
    return;
  }
  switch (dice_.between(0, 9)) {
    case 0: click(place, Qt::RightButton); break;
    case 1: addMouse("double", place, Qt::LeftButton); break;
    case 2: addMouse("wheel", place, dice_.between(-5, 5), anyModifier()); break;
    case 3:
    case 4: drag(place, pointIn(control), Qt::LeftButton, anyModifier()); break;
    default: click(place, Qt::LeftButton, anyModifier());
  }
  then([this] {
    if (const QWidget* popup = QApplication::activePopupWidget()) {
      chooseFromPopup(*popup);
    }
  });
}

// By the keys, since a list that has just opened ignores clicks.
void Monkey::chooseFromPopup(const QWidget& popup) {
  if (popup.inherits("QMenu") && dice_.oneIn(2)) {
    click(pointIn(popup));
    return;
  }
  const QString way = dice_.oneIn(3) ? "Up" : "Down";
  for (int rows = dice_.between(1, 5); rows > 0; --rows) {
    add({"key", way});
  }
  add({"key", "Return"});
}

Qt::KeyboardModifiers Monkey::anyModifier() {
  constexpr std::array modifiers = {Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier};
  return dice_.oneIn(4) ? dice_.oneOf(modifiers) : Qt::NoModifier;
}

QPoint Monkey::pointIn(const QWidget& widget) {
  const QRect area = widget.visibleRegion().boundingRect();
  return widget.mapToGlobal(area.isEmpty() ? QPoint() : dice_.pointIn(area));
}

// Mostly on a body.
QPoint Monkey::pointInView() {
  const SnapshotPointer& shown = document_.snapshot();
  if (shown && !dice_.oneIn(4)) {
    const std::optional<Pixel> pixel =
        viewport_.projection().pixelOf(dice_.oneOf(shown->X_WN).position);
    if (pixel && (pixel->array() > 0).all() && pixel->x() < viewport_.width() &&
        pixel->y() < viewport_.height()) {
      return viewport_.mapToGlobal(QPointF(pixel->x(), pixel->y()).toPoint());
    }
  }
  return pointIn(viewport_);
}

QString Monkey::anyWord() {
  return dice_.oneIn(3) ? dice_.oneOf(oddWords) : dice_.oneOf(plainWords);
}

}  // namespace pivotry::monkey
