#pragma once

#include <QPointer>
#include <QWindow>

#include "monkey/step.h"

class QMainWindow;

namespace pivotry::monkey {

/// The menu or the modal dialog that takes all input, if any.
QWidget* frontWindow();

/// Whether input there could choose any file on the machine, trust code, or follow a link.
bool isOffLimits(const QWidget* widget);

/// Carries out steps. Input enters where the window system's does, so shortcuts, grabs and modal
/// dialogs work as they do for a user. A step that opens a modal dialog returns when that closes.
/// A step that is impossible or off limits does nothing.
class Hands {
 public:
  explicit Hands(QMainWindow& window) : window_(window) {}

  void perform(const Step& step);

 private:
  void useMouse(const Step& step);
  QWindow* keyboardWindow() const;
  void pressKey(Qt::Key key, Qt::KeyboardModifiers modifiers, const QString& text) const;
  void command(const QString& name) const;
  void dismiss() const;
  void dock(const Step& step) const;
  void drop(const QString& file) const;

  QMainWindow& window_;
  QPointer<QWindow> pressed_;  // It gets the mouse until the button is released.
};

}  // namespace pivotry::monkey
