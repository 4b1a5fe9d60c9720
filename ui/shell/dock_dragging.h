#pragma once

#include <QObject>

class QMainWindow;
class QMouseEvent;
class QTabBar;

namespace pivotry {

/// Lets go of any panel that is being dragged. Until then, Qt's layout holds that panel twice, and
/// must not be replaced or destroyed.
void dropDraggedDock(QMainWindow& window);

/// Lets a panel be dragged out by its tab, as if by its title bar, and ends a drag that a dialog or
/// the closing of the window interrupts.
///
/// QMainWindow::GroupedDragging would drag tabs too, but its floating groups of tabs leave stale
/// items in the layout, and in Qt 6.4 two drags can crash the program.
class DockDragging : public QObject {
 public:
  /// It belongs to the window, which must have no tabs yet.
  explicit DockDragging(QMainWindow& window);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void handOver(QTabBar& bar, const QMouseEvent& move);

  QMainWindow& window_;
  bool isOnTab_ = false;  // The left button went down on one.
};

}  // namespace pivotry
