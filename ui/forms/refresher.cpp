#include "ui/forms/refresher.h"

#include <QDockWidget>
#include <QEvent>
#include <utility>

#include "ui/display_units.h"

namespace pivotry {
namespace {

QDockWidget* dockOf(const QWidget& widget) {
  for (QWidget* each = widget.parentWidget(); each != nullptr; each = each->parentWidget()) {
    if (auto* dock = qobject_cast<QDockWidget*>(each)) {
      return dock;
    }
  }
  return nullptr;
}

}  // namespace

// Qt parks the docks of other tabs beyond the window's top left corner.
bool isInSight(const QWidget& widget) {
  const QDockWidget* dock = dockOf(widget);
  return widget.isVisible() &&
         (dock == nullptr || dock->isWindow() || dock->geometry().right() >= 0);
}

Refresher::Refresher(QWidget& widget, std::function<void()> refresh)
    : widget_(widget), refresh_(std::move(refresh)) {
  widget.installEventFilter(this);
  connect(&DisplayUnits::instance(), &DisplayUnits::changed, this, &Refresher::request);
}

void Refresher::request() {
  isStale_ = true;
  catchUp();
}

bool Refresher::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Show) {
    if (const QDockWidget* dock = dockOf(widget_)) {
      connect(dock, &QDockWidget::visibilityChanged, this, &Refresher::catchUp,
              Qt::UniqueConnection);
    }
    catchUp();
  } else if (event->type() == QEvent::PaletteChange && widget_.isVisible()) {
    // Widgets must not be made or deleted while Qt goes through them all.
    QMetaObject::invokeMethod(this, &Refresher::request, Qt::QueuedConnection);
  } else if (event->type() == QEvent::PaletteChange) {
    isStale_ = true;
  }
  return false;
}

void Refresher::catchUp() {
  if (isStale_ && isInSight(widget_)) {
    isStale_ = false;
    refresh_();
  }
}

}  // namespace pivotry
