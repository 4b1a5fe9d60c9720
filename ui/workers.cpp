#include "ui/workers.h"

#include <QPointer>
#include <QThreadPool>
#include <algorithm>

namespace pivotry {
namespace {

// So that an export or two leave room for a file to be opened, also on two cores.
constexpr int fewestWorkers = 4;

// Qt paints large pictures on its global pool, and waits for that. Long work there would stop the
// window.
QThreadPool& workerPool() {
  static QPointer<QThreadPool> pool;
  if (pool == nullptr) {
    pool = new QThreadPool(QCoreApplication::instance());
    pool->setMaxThreadCount(std::max(fewestWorkers, QThread::idealThreadCount()));
    qAddPostRoutine(waitForWorkers);
  }
  return *pool;
}

}  // namespace

void startWorker(std::function<void()> work) {
  workerPool().start(std::move(work));
}

void waitForWorkers() {
  workerPool().waitForDone();
}

}  // namespace pivotry
