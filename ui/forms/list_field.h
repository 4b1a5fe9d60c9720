#pragma once

#include <QAbstractItemView>
#include <QComboBox>
#include <QWheelEvent>
#include <functional>

namespace pivotry {

/// A list to choose from. Scrolling the panel does not change it.
class ListField : public QComboBox {
 public:
  ListField() {
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    setMaxVisibleItems(16);
  }

  void showPopup() override {
    if (beforePopup) {
      beforePopup();
    }
    constexpr int roomForScrollBar = 24;
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + roomForScrollBar);
    QComboBox::showPopup();
  }

  /// So that a long list is made only when it is opened.
  std::function<void()> beforePopup;

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace pivotry
