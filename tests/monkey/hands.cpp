#include "monkey/hands.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QMimeData>
#include <QTest>
#include <QTreeView>
#include <map>

#include "monkey/invariants.h"
#include "ui/shell/menu_entries.h"

namespace pivotry::monkey {
namespace {

// Whatever a log says, it is in the working folder.
QString scratchFile(const QString& name) {
  return QDir::current().filePath(QFileInfo(name).fileName());
}

void chooseFile(const QString& name) {
  if (auto* dialog = qobject_cast<QFileDialog*>(frontWindow())) {
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(scratchFile(name));
    dialog->findChild<QTreeView*>("treeView")->clearSelection();  // It would count before the name.
    static_cast<QDialog*>(dialog)->accept();
  }
}

void turnWheel(QWindow& window, QPoint place, int notches, Qt::KeyboardModifiers modifiers) {
  QWheelEvent event(window.mapFromGlobal(place), place, {}, {0, 120 * notches}, Qt::NoButton,
                    modifiers, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&window, &event);
}

}  // namespace

QWidget* frontWindow() {
  QWidget* popup = QApplication::activePopupWidget();
  return popup != nullptr ? popup : QApplication::activeModalWidget();
}

bool isOffLimits(const QWidget* widget) {
  if (widget == nullptr) {
    return false;
  }
  const QString name = widget->objectName();
  if (widget->inherits("QFileDialog") || widget->inherits("QTextBrowser") ||
      name == "trustQuestion" || name == "subroutine") {
    return true;
  }
  return !widget->inherits("QMessageBox") && isOffLimits(widget->parentWidget());
}

void Hands::perform(const Step& step) {
  const QString& verb = step.front();
  const QString word = step.value(1);
  if (QStringList{"press", "move", "release", "double", "wheel"}.contains(verb)) {
    useMouse(step);
  } else if (verb == "key") {
    const QKeyCombination keys = QKeySequence(word)[0];
    const bool isLetter = word.size() == 1;
    pressKey(keys.key(), keys.keyboardModifiers(), isLetter ? word.toLower() : QString());
  } else if (verb == "type") {
    const QString letters = QString(word).replace("\\n", "\r");
    for (const QChar letter : letters) {
      pressKey(letter == '\r' ? Qt::Key_Return : Qt::Key(letter.toUpper().unicode()), {}, letter);
    }
  } else if (verb == "command") {
    command(word);
  } else if (verb == "resize") {
    window_.resize(word.toInt(), step.value(2).toInt());
  } else if (verb == "dock") {
    dock(step);
  } else if (verb == "choose") {
    chooseFile(word);
  } else if (verb == "drop") {
    drop(word);
  } else if (verb == "dismiss") {
    dismiss();
  } else {
    throw Broken("The log has an unknown step: " + verb.toStdString());
  }
}

void Hands::dismiss() const {
  if (QWidget* front = frontWindow()) {
    front->close();
    return;
  }
  for (QWidget* widget : window_.findChildren<QWidget*>()) {
    if (widget->isWindow() && widget->isVisible() && !widget->inherits("QDockWidget")) {
      widget->close();
      return;
    }
  }
}

void Hands::useMouse(const Step& step) {
  const QString& verb = step.front();
  const QPoint place(step.value(1).toInt(), step.value(2).toInt());
  const int number = step.value(3).toInt();
  const auto modifiers = Qt::KeyboardModifiers::fromInt(step.value(4).toInt());

  const QWidget* below = QApplication::widgetAt(place);
  const QWidget* grabber = QApplication::activePopupWidget();
  grabber = grabber != nullptr ? grabber : QWidget::mouseGrabber();
  QWindow* target = grabber != nullptr ? grabber->window()->windowHandle() : pressed_.data();
  if (target == nullptr) {
    target = (below != nullptr ? below : &window_)->window()->windowHandle();
  }
  const QPoint local = target->mapFromGlobal(place);
  const auto button = static_cast<Qt::MouseButton>(number);
  if (verb == "move") {
    QTest::mouseEvent(QTest::MouseMove, target, Qt::NoButton, modifiers, local);
  } else if (verb == "release") {
    pressed_ = nullptr;
    QTest::mouseRelease(target, button, modifiers, local);
  } else if (isOffLimits(below) || isOffLimits(frontWindow())) {
    return;
  } else if (verb == "wheel") {
    turnWheel(*target, place, number, modifiers);
  } else if (verb == "double") {
    QTest::mouseDClick(target, button, modifiers, local);
  } else {
    pressed_ = target;
    if (frontWindow() == nullptr) {
      target->requestActivate();  // There is no window manager to do it.
    }
    QTest::mousePress(target, button, modifiers, local);
  }
}

QWindow* Hands::keyboardWindow() const {
  QWidget* widget = frontWindow();
  widget = widget != nullptr ? widget : QApplication::activeWindow();
  widget = widget != nullptr ? widget : &window_;
  const bool isForbidden = isOffLimits(widget) || isOffLimits(widget->focusWidget()) ||
                           (frontWindow() == nullptr && isOffLimits(QApplication::focusWidget()));
  return isForbidden ? nullptr : widget->windowHandle();
}

void Hands::pressKey(Qt::Key key, Qt::KeyboardModifiers modifiers, const QString& text) const {
  for (const bool isPress : {true, false}) {
    if (QWindow* target = keyboardWindow()) {
      QTest::simulateEvent(target, isPress, key, modifiers, text, false);
    }
  }
}

void Hands::command(const QString& name) const {
  if (frontWindow() != nullptr) {
    return;
  }
  for (const MenuEntry& entry : menuEntries(*window_.menuBar())) {
    const QString way = (entry.menus + QStringList(entry.text)).join(" > ");
    if (entry.action && entry.isEnabled && (way == name || entry.action->objectName() == name)) {
      entry.action->trigger();
      return;
    }
  }
}

void Hands::dock(const Step& step) const {
  static const std::map<QString, Qt::DockWidgetArea> areas = {{"left", Qt::LeftDockWidgetArea},
                                                              {"right", Qt::RightDockWidgetArea},
                                                              {"bottom", Qt::BottomDockWidgetArea}};
  auto* panel = window_.findChild<QDockWidget*>(step.value(1));
  const QString how = step.value(2);
  if (panel == nullptr || frontWindow() != nullptr) {
    return;
  }
  if (how == "close") {
    panel->close();
    return;
  }
  if (how == "float") {
    panel->setFloating(!panel->isFloating());
  } else if (areas.contains(how)) {
    window_.addDockWidget(areas.at(how), panel);
    panel->setFloating(false);
  } else if (auto* other = window_.findChild<QDockWidget*>(step.value(3));
             how == "tab" && other != nullptr && other != panel && other->window() == &window_) {
    window_.tabifyDockWidget(other, panel);
    panel->setFloating(false);
  }
  panel->show();
  panel->raise();
}

void Hands::drop(const QString& file) const {
  if (frontWindow() != nullptr) {
    return;
  }
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(scratchFile(file))});
  const QPoint place = window_.rect().center();
  QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&window_, &enter);
  QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&window_, &release);
}

}  // namespace pivotry::monkey
