#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <algorithm>

#include "ui/forms/refresher.h"

namespace pivotry {

/// A Refresher for what follows a run. It rests between two refreshes, and the longer the more the
/// last one took, so a long recording cannot crowd out the user's input.
class PacedRefresher {
 public:
  PacedRefresher(QWidget& widget, int leastMilliseconds, std::function<void()> refresh)
      : refresher_(widget, [this, leastMilliseconds, refresh = std::move(refresh)] {
          QElapsedTimer clock;
          clock.start();
          refresh();
          rest_.start(std::max(leastMilliseconds, 4 * static_cast<int>(clock.elapsed())));
        }) {
    rest_.setSingleShot(true);
    rest_.callOnTimeout([this] {
      if (std::exchange(isWanted_, false)) {
        refresher_.request();
      }
    });
  }

  void request() {
    isWanted_ = rest_.isActive();
    if (!isWanted_) {
      refresher_.request();
    }
  }

  /// For the answer to something that the user has done.
  void requestNow() { refresher_.request(); }

 private:
  QTimer rest_;
  bool isWanted_ = false;
  Refresher refresher_;
};

}  // namespace pivotry
