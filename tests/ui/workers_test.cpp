#include "ui/workers.h"

#include <QImage>
#include <QPainter>
#include <QThread>
#include <atomic>
#include <future>

#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

TEST_F(Window, ItPaintsWhileLongWorkTakesAsManyThreadsAsThereAreCores) {
  std::promise<void> painting;
  const std::shared_future<void> isPainted = painting.get_future();
  const int count = QThread::idealThreadCount();
  std::atomic<int> startedCount = 0;
  std::vector<std::future_status> outcomes;
  const auto waitForPainting = [&startedCount, isPainted] {
    ++startedCount;
    return isPainted.wait_for(std::chrono::minutes(1));
  };
  for (int index = 0; index < count; ++index) {
    inBackground(waitForPainting, [&](std::future_status status) { outcomes.push_back(status); });
  }
  waitUntil([&] { return startedCount == count; });

  QImage picture(1200, 800, QImage::Format_RGBA8888);
  picture.fill(Qt::red);
  QImage canvas(1300, 900, QImage::Format_RGB32);
  QPainter(&canvas).drawImage(canvas.rect(), picture);
  painting.set_value();

  waitUntil([&] { return std::ssize(outcomes) == count; });
  EXPECT_EQ(std::ranges::count(outcomes, std::future_status::ready), count);
}

}  // namespace
}  // namespace pivotry::test
