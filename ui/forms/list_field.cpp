#include "ui/forms/list_field.h"

#include <QAbstractItemView>
#include <QStylePainter>
#include <QToolTip>
#include <QWheelEvent>

#include "ui/plain_text.h"

namespace pivotry {

ListField::ListField() {
  setFocusPolicy(Qt::StrongFocus);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(6);
  setMaxVisibleItems(16);
}

void ListField::showPopup() {
  if (beforePopup) {
    beforePopup();
  }
  constexpr int roomForScrollBar = 24;
  view()->setMinimumWidth(view()->sizeHintForColumn(0) + roomForScrollBar);
  QComboBox::showPopup();
}

bool ListField::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && shownText() != currentText()) {
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), asToolTip(currentText()),
                       this);
    return true;
  }
  return QComboBox::event(event);
}

void ListField::paintEvent(QPaintEvent* event) {
  if (shownText() == currentText()) {
    QComboBox::paintEvent(event);
    return;
  }
  QStyleOptionComboBox option;
  initStyleOption(&option);
  option.currentText = shownText();
  QStylePainter painter(this);
  painter.drawComplexControl(QStyle::CC_ComboBox, option);
  painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

void ListField::wheelEvent(QWheelEvent* event) {
  event->ignore();
}

QString ListField::shownText() const {
  QStyleOptionComboBox option;
  initStyleOption(&option);
  const QRect room =
      style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
  return fontMetrics().elidedText(currentText(), Qt::ElideMiddle, room.width());
}

}  // namespace pivotry
