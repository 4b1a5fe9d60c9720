// How long the window's thread is busy with one action of the user, in a model of 1,000 bodies.

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QTest>
#include <algorithm>

#include <benchmark/benchmark.h>

#include "engine/items/shortcuts.h"
#include "engine/system/compile.h"
#include "support/drawing.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/scripting/interpreter.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"

namespace pivotry::test {
namespace {

constexpr int bodyCount = 1000;

class NoPython : public Interpreter {
 public:
  bool takesJobs() const override { return false; }  // So the user's preferences are left alone.
  void submit(Job /*job*/) override {}
  void interrupt() override {}
  ScriptLink& link() override { return link_; }

 private:
  ScriptLink link_;
};

// One chain of drawn links, which winds to and fro in rows of 40.
Vec3 jointOfChain(int index) {
  const int row = index / 40;
  const int column = row % 2 == 0 ? index % 40 : 39 - index % 40;
  return {0.2 * column, 0.2 * row + 0.05 * (index % 2), 0};
}

struct Studio {
  Studio() {
    std::vector<Vec3> points(bodyCount + 1);
    for (int index = 0; index <= bodyCount; ++index) {
      points[index] = jointOfChain(index);
    }
    ModelEdit edit(drawnChain(points, false));
    createGravityOnAll(edit, {0, -9.81, 0});
    for (const char* setting : {"loads.defaultSize=0.08", "camera.azimuth=0", "camera.elevation=0",
                                "camera.projection=orthographic"}) {
      edit.assign(setting);
    }
    window.resize(1366, 768);
    document.replace(compile(edit.result()), "Chain", {});
    window.show();
    settle();
  }

  void settle() {
    while (!document.snapshot() || !document.isCurrent(*document.snapshot()) || !viewport.frame()) {
      QTest::qWait(1);
    }
    QTest::qWait(250);  // For the frame, so that each action starts from rest.
  }

  QPoint middleOfLink(int index) const {
    const Vec3 p_W = (jointOfChain(index) + jointOfChain(index + 1)) / 2;
    return toQt(*viewport.projection().pixelOf(p_W)).toPoint();
  }

  // With the layout and the painting that it causes.
  void time(benchmark::State& state, const std::function<void(int)>& action) {
    double longest = 0;
    int count = 0;
    for ([[maybe_unused]] auto iteration : state) {
      const auto start = std::chrono::steady_clock::now();
      action(count++);
      QCoreApplication::sendPostedEvents();
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      state.SetIterationTime(elapsed.count());
      longest = std::max(longest, elapsed.count());
      settle();
    }
    state.counters["longest_ms"] = 1000 * longest;
  }

  NoPython python;
  Document document;
  MainWindow window{document, python};
  Viewport& viewport = *window.findChild<Viewport*>();
};

void selectABody(benchmark::State& state) {
  Studio studio;
  studio.time(state, [&](int count) {
    QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, studio.middleOfLink(500 + 3 * count));
  });
  if (!studio.document.selection()) {
    state.SkipWithError("Nothing was selected.");
  }
}

void dragABody(benchmark::State& state) {
  Studio studio;
  const QPoint start = studio.middleOfLink(500);
  QTest::mousePress(&studio.viewport, Qt::LeftButton, {}, start);
  studio.time(state, [&](int count) {
    QTest::mouseMove(&studio.viewport, start + (count + 2) * QPoint(3, -2));
  });
  QTest::mouseRelease(&studio.viewport, Qt::LeftButton);
  if (studio.document.history().undoLabel() != "drag") {
    state.SkipWithError("No body was dragged.");
  }
}

// `parameter` is a field of a link's page.
void editABody(benchmark::State& state, const char* parameter, double value) {
  Studio studio;
  studio.document.select(studio.document.model().at("link 500").id);
  studio.settle();
  auto* field = studio.window.findChild<QWidget*>(parameter)->findChild<QLineEdit*>();
  studio.time(state, [&](int count) {
    field->setText(QString::number(value * (1 + 0.01 * count)));
    field->setModified(true);
    Q_EMIT field->editingFinished();
  });
  if (!studio.document.isModified()) {
    state.SkipWithError("Nothing was edited.");
  }
}

void drawALink(benchmark::State& state) {
  Studio studio;
  studio.window.findChild<QAction*>("link")->trigger();
  const QPoint start = studio.middleOfLink(980);
  QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, start);
  studio.time(state, [&](int count) {
    QTest::mouseClick(&studio.viewport, Qt::LeftButton, {},
                      start + QPoint(count % 2 == 0 ? -60 : 60, -50 - 2 * count));
  });
  if (!studio.document.isModified()) {
    state.SkipWithError("Nothing was drawn.");
  }
}

void asUserAction(benchmark::internal::Benchmark* action) {
  action->Iterations(20)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(selectABody)->Apply(asUserAction);
BENCHMARK(dragABody)->Apply(asUserAction);
BENCHMARK_CAPTURE(editABody, density, "density", 1000)->Apply(asUserAction);
BENCHMARK_CAPTURE(editABody, length, "length", 0.21)->Apply(asUserAction);
BENCHMARK(drawALink)->Apply(asUserAction);

}  // namespace
}  // namespace pivotry::test

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  qputenv("QT_QPA_PLATFORM", "offscreen");
  QApplication application(argc, argv);
  pivotry::applyTheme(application);
  benchmark::RunSpecifiedBenchmarks();
}
