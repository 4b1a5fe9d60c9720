#include "ui/real_input.h"

#include <QProcess>
#include <QWidget>
#include <stdexcept>

#include "ui/event_fence.h"

namespace pivotry::test::real {
namespace {

int presses = 0;

}  // namespace

QString xdotool(const QStringList& arguments) {
  QProcess process;
  process.start("xdotool", arguments);
  if (!process.waitForFinished() || process.exitCode() != 0) {
    throw std::runtime_error("xdotool " + arguments.join(' ').toStdString() + " failed");
  }
  handleSentEvents();
  return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

QPoint centreOf(const QWidget& widget) {
  return widget.mapToGlobal(widget.rect().center());
}

void moveTo(QPoint position) {
  xdotool({"mousemove", QString::number(position.x()), QString::number(position.y())});
}

void buttonDown(int button) {
  ++presses;
  xdotool({"mousedown", QString::number(button)});
}

void buttonUp(int button) {
  xdotool({"mouseup", QString::number(button)});
}

void click(QPoint position, int button) {
  moveTo(position);
  ++presses;
  xdotool({"mousedown", QString::number(button), "mouseup", QString::number(button)});
}

void drag(QPoint from, QPoint to, int button) {
  constexpr int strides = 4;
  moveTo(from);
  buttonDown(button);
  for (int stride = 1; stride <= strides; ++stride) {
    moveTo(from + (to - from) * stride / strides);
  }
  buttonUp(button);
}

void key(const QString& combination, int count) {
  xdotool({"key", "--delay", "1", "--repeat", QString::number(count), combination});
}

void keyDown(const QString& name) {
  xdotool({"keydown", name});
}

void keyUp(const QString& name) {
  xdotool({"keyup", name});
}

void type(const QString& text) {
  xdotool({"type", "--delay", "1", "--", text});
}

void enter(const QString& text) {
  type(text);
  key("Return");
}

int clickCount() {
  return presses;
}

}  // namespace pivotry::test::real
