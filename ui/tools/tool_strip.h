#pragma once

#include <QToolBar>

namespace pivotry {

/// The tools, in a column that floats at the right edge of the view.
class ToolStrip : public QToolBar {
 public:
  explicit ToolStrip(QWidget& view);

  /// One button that opens the menu, and shows which of its tools is in hand.
  void addGroup(QMenu& menu);

  /// To be called once it is filled.
  void place();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
};

}  // namespace pivotry
