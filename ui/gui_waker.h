#pragma once

#include <QObject>
#include <atomic>
#include <functional>
#include <utility>

namespace pivotry {

/// Lets any thread have a function run on the GUI thread. However often it is woken, at most one
/// call is ever waiting, so a busy window builds up no backlog.
class GuiWaker : public QObject {
 public:
  explicit GuiWaker(std::function<void()> function) : function_(std::move(function)) {}

  void wake() {
    if (!isPosted_.exchange(true)) {
      const auto call = [this] {
        isPosted_ = false;
        function_();
      };
      QMetaObject::invokeMethod(this, call, Qt::QueuedConnection);
    }
  }

 private:
  std::function<void()> function_;
  std::atomic<bool> isPosted_ = false;
};

}  // namespace pivotry
