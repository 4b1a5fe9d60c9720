#pragma once

#include <QComboBox>
#include <functional>

namespace pivotry {

/// A list to choose from. Scrolling the panel does not change it. A choice that is too long loses
/// its middle, and is whole in the tooltip.
class ListField : public QComboBox {
 public:
  ListField();

  void showPopup() override;

  /// So that a long list is made only when it is opened.
  std::function<void()> beforePopup;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  QString shownText() const;
};

}  // namespace pivotry
