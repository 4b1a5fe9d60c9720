#pragma once

#include <QCoreApplication>
#include <functional>
#include <utility>

// The threads for the window's long work. Only the GUI thread starts any.

namespace pivotry {

void startWorker(std::function<void()> work);

/// The application does so itself before it ends.
void waitForWorkers();

/// Calls `work` on another thread, and then `take` with its result on this one.
template <class Work, class Take>
void inBackground(Work work, Take take) {
  startWorker([work = std::move(work), take = std::move(take)] {
    QMetaObject::invokeMethod(
        QCoreApplication::instance(), [take, result = work()] { take(result); },
        Qt::QueuedConnection);
  });
}

}  // namespace pivotry
