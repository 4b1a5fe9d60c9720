#pragma once

#include <QPoint>
#include <QString>
#include <QStringList>

class QWidget;

// A mouse and a keyboard that act through the X server, as a user's do. Positions are the screen's.
// Each call returns once this process has handled what it caused.

namespace pivotry::test::real {

/// Runs xdotool. Throws if that fails.
QString xdotool(const QStringList& arguments);

QPoint centreOf(const QWidget& widget);

void moveTo(QPoint position);
void buttonDown(int button = 1);
void buttonUp(int button = 1);
void click(QPoint position, int button = 1);

/// Presses at `from`, moves in a few strides, and lets go at `to`.
void drag(QPoint from, QPoint to, int button = 1);

/// Such as "Return" or "ctrl+z".
void key(const QString& combination, int count = 1);
void keyDown(const QString& name);
void keyUp(const QString& name);
void type(const QString& text);

/// Types, and presses Enter.
void enter(const QString& text);

/// How often a mouse button has gone down so far.
int clickCount();

}  // namespace pivotry::test::real
