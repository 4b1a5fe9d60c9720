#pragma once

#include <QObject>
#include <functional>

class QWidget;

namespace pivotry {

/// False also behind another panel's tab, where Qt still calls a widget visible.
bool isInSight(const QWidget& widget);

/// Puts off bringing a widget up to date until it is in sight, so that edits do not pay for hidden
/// panels. A change of the display units or of the theme is a request too.
class Refresher : public QObject {
 public:
  Refresher(QWidget& widget, std::function<void()> refresh);

  void request();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void catchUp();

  QWidget& widget_;
  std::function<void()> refresh_;
  bool isStale_ = false;
};

}  // namespace pivotry
