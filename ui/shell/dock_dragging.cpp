#include "ui/shell/dock_dragging.h"

#include <QApplication>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QMouseEvent>
#include <QTabBar>

namespace pivotry {
namespace {

constexpr QPoint gripInTitleBar(24, 8);

void sendLeftButton(QWidget& widget, QEvent::Type type, QPoint place, QPointF onScreen) {
  QMouseEvent event(type, place, onScreen,
                    type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                    type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
  QApplication::sendEvent(&widget, &event);
}

}  // namespace

void dropDraggedDock(QMainWindow& window) {
  for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
    sendLeftButton(*dock, QEvent::MouseButtonRelease, gripInTitleBar,
                   dock->mapToGlobal(gripInTitleBar));
  }
}

DockDragging::DockDragging(QMainWindow& window) : QObject(&window), window_(window) {
  window.installEventFilter(this);
}

bool DockDragging::eventFilter(QObject* watched, QEvent* event) {
  if (watched == &window_ &&
      (event->type() == QEvent::WindowBlocked || event->type() == QEvent::Close)) {
    dropDraggedDock(window_);
  }
  if (event->type() == QEvent::ChildPolished) {
    if (auto* added = qobject_cast<QTabBar*>(static_cast<QChildEvent*>(event)->child())) {
      added->installEventFilter(this);
    }
    return false;
  }
  auto* bar = qobject_cast<QTabBar*>(watched);
  const bool isPress = event->type() == QEvent::MouseButtonPress;
  if (bar == nullptr || (!isPress && event->type() != QEvent::MouseMove)) {
    return false;
  }
  const auto& mouse = static_cast<const QMouseEvent&>(*event);
  const QPoint place = mouse.position().toPoint();
  isOnTab_ = mouse.buttons() == Qt::LeftButton && (isPress ? bar->tabAt(place) >= 0 : isOnTab_);

  // Near the bar, the drag puts the tabs in another order.
  const int slack = 2 * QApplication::startDragDistance();
  if (!isOnTab_ || bar->rect().adjusted(-slack, -slack, slack, slack).contains(place)) {
    return false;
  }
  isOnTab_ = false;
  handOver(*bar, mouse);
  return true;
}

// Once the panel has felt the drag in its title bar, it takes the mouse for itself.
void DockDragging::handOver(QTabBar& bar, const QMouseEvent& move) {
  const QString title = bar.tabText(bar.currentIndex());
  sendLeftButton(bar, QEvent::MouseButtonRelease, move.position().toPoint(), move.globalPosition());
  for (QDockWidget* dock : window_.findChildren<QDockWidget*>()) {
    if (dock->windowTitle() == title) {
      dock->setTitleBarWidget(nullptr);
      dock->layout()->activate();
      const QPoint farOff = gripInTitleBar + QPoint(0, 2 * QApplication::startDragDistance());
      sendLeftButton(*dock, QEvent::MouseButtonPress, gripInTitleBar, move.globalPosition());
      sendLeftButton(*dock, QEvent::MouseMove, farOff, move.globalPosition());
    }
  }
}

}  // namespace pivotry
