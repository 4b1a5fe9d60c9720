#include "ui/tools/tool_strip.h"

#include <QCoreApplication>
#include <QEvent>
#include <QMenu>
#include <QToolButton>

namespace pivotry {

ToolStrip::ToolStrip(QWidget& view) : QToolBar(&view) {
  setObjectName("toolStrip");
  setOrientation(Qt::Vertical);
  setIconSize({22, 22});
  setAttribute(Qt::WA_NoMousePropagation);
  setCursor(Qt::ArrowCursor);
  view.installEventFilter(this);
  installEventFilter(this);
  // A tool bar takes its margins from the style sheet before it is turned upright.
  QEvent restyling(QEvent::StyleChange);
  QCoreApplication::sendEvent(this, &restyling);
}

void ToolStrip::addGroup(QMenu& menu) {
  auto* button = new QToolButton;
  button->setObjectName(menu.objectName());
  button->setIcon(menu.icon());
  button->setIconSize(iconSize());
  button->setToolTip(menu.title());
  button->setMenu(&menu);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setCheckable(true);
  button->setFocusPolicy(Qt::NoFocus);
  addWidget(button);
  const auto showChoice = [button, &menu] {
    button->setChecked(std::ranges::any_of(menu.actions(), &QAction::isChecked));
  };
  const auto enable = [button, &menu] {
    button->setEnabled(std::ranges::any_of(menu.actions(), [](const QAction* action) {
      return action->isCheckable() && action->isEnabled();
    }));
  };
  for (QAction* action : menu.actions()) {
    connect(action, &QAction::toggled, button, showChoice);
    connect(action, &QAction::enabledChanged, button, enable);
  }
  connect(button, &QToolButton::toggled, button, showChoice, Qt::QueuedConnection);
  connect(&menu, &QMenu::aboutToHide, button, [button] {
    button->setAttribute(Qt::WA_UnderMouse, false);  // The menu has taken the leave event.
  });
}

void ToolStrip::place() {
  constexpr int margin = 10;
  const QSize room = parentWidget()->size();
  resize(sizeHint().boundedTo({room.width(), room.height() - 2 * margin}));
  move(room.width() - width() - margin, margin);
}

bool ToolStrip::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == (watched == this ? QEvent::LayoutRequest : QEvent::Resize)) {
    place();
  }
  return false;
}

}  // namespace pivotry
