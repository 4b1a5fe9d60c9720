// How long the window's thread is busy with one action of the user, in a model of 1,000 bodies.

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QTest>
#include <algorithm>

#include <benchmark/benchmark.h>

#include "benchmarks/window/no_python.h"
#include "engine/editing/attach.h"
#include "engine/editing/creation.h"
#include "engine/editing/deletion.h"
#include "engine/items/registry.h"
#include "engine/items/shortcuts.h"
#include "engine/system/compile.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/plain_text.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"

namespace pivotry::test {
namespace {

constexpr int bodyCount = 1000;

enum class Linkage {
  Chain,  // Of hinged links, pinned at one end.
  Ladder  // A chain of half the length, carried on parallel cranks. That makes 499 loops.
};

// The chain winds to and fro in rows of 40.
Vec3 jointOfChain(int index) {
  const int row = index / 40;
  const int column = row % 2 == 0 ? index % 40 : 39 - index % 40;
  return {0.2 * column, 0.2 * row + 0.05 * (index % 2), 0};
}

Model drawn(Linkage linkage) {
  ModelEdit edit;
  const auto hinge = [&](const Spot& parent, const Spot& child) {
    attachPair(edit, itemType("JointRevolute"), parent, child, Vec3::UnitZ());
  };
  const int chainLength = linkage == Linkage::Chain ? bodyCount : bodyCount / 2;
  std::vector<DrawnLink> chain;
  for (int index = 0; index < chainLength; ++index) {
    chain.push_back(drawLink(edit, {}, jointOfChain(index), jointOfChain(index + 1)));
    if (index > 0) {
      hinge(chain[index - 1].ends[1], chain[index].ends[0]);
    }
  }
  if (linkage == Linkage::Chain) {
    hinge({.p_W = jointOfChain(0)}, chain[0].ends[0]);
  }
  for (int index = 0; index < bodyCount - chainLength; ++index) {
    const Vec3 bearing_W = jointOfChain(index) - Vec3(0.07, 0.1, 0);
    const DrawnLink crank = drawLink(edit, {}, bearing_W, jointOfChain(index));
    hinge({.p_W = bearing_W}, crank.ends[0]);
    hinge(crank.ends[1], chain[index].ends[0]);
  }
  createGravityOnAll(edit, {0, -9.81, 0});
  for (const char* setting : {"loads.defaultSize=0.08", "camera.azimuth=0", "camera.elevation=0",
                              "camera.projection=orthographic"}) {
    edit.assign(setting);
  }
  return edit.result();
}

struct Studio {
  explicit Studio(Linkage linkage) {
    static const Model chain = drawn(Linkage::Chain);
    static const Model ladder = drawn(Linkage::Ladder);
    window.resize(1366, 768);
    document.replace(compile(linkage == Linkage::Chain ? chain : ladder), "Linkage", {});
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

  // Returns a field of the link's page.
  QLineEdit& openLink(const char* parameter) {
    document.select(document.model().at("link 260").id);
    settle();
    return *window.findChild<QWidget*>(parameter)->findChild<QLineEdit*>();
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

void enter(QLineEdit& field, double value) {
  field.setText(QString::number(value));
  field.setModified(true);
  Q_EMIT field.editingFinished();
}

void selectABody(benchmark::State& state, Linkage linkage) {
  Studio studio(linkage);
  studio.time(state, [&](int count) {
    QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, studio.middleOfLink(260 + 3 * count));
  });
  if (!studio.document.selection()) {
    state.SkipWithError("Nothing was selected.");
  }
}

void dragABody(benchmark::State& state, Linkage linkage) {
  Studio studio(linkage);
  const QPoint start = studio.middleOfLink(260);
  QTest::mousePress(&studio.viewport, Qt::LeftButton, {}, start);
  studio.time(state, [&](int count) {
    QTest::mouseMove(&studio.viewport, start + QPoint(count % 2 == 0 ? -6 : -2, count / 4));
  });
  QTest::mouseRelease(&studio.viewport, Qt::LeftButton);
  if (studio.document.history().undoLabel() != "drag") {
    state.SkipWithError("No body was dragged.");
  }
}

void editABody(benchmark::State& state, Linkage linkage, const char* parameter, double value) {
  Studio studio(linkage);
  QLineEdit& field = studio.openLink(parameter);
  studio.time(state, [&](int count) {
    const std::uint64_t before = studio.document.model().revision();
    enter(field, value * (1 + 0.001 * count));
    if (studio.document.model().revision() == before) {
      state.SkipWithError("An edit was refused.");
    }
  });
}

void changeADensity(benchmark::State& state, Linkage linkage) {
  editABody(state, linkage, "density", 1000);
}

void changeALength(benchmark::State& state, Linkage linkage) {
  editABody(state, linkage, "length", 0.21);
}

// Every link uses it.
void changeAParameter(benchmark::State& state, Linkage linkage) {
  Studio studio(linkage);
  studio.document.edit("name the thickness", [&](ModelEdit& edit) {
    edit.setParameter("thickness", "20 mm");
    for (const Item* shape : studio.document.model().items(Category::Shape)) {
      edit.set(shape->id, "radius", "thickness / 2");
    }
  });
  studio.settle();
  studio.time(state, [&](int count) {
    const auto change = [&](ModelEdit& edit) {
      edit.setParameter("thickness", std::to_string(21 + count) + " mm");
    };
    if (!studio.document.edit("change the thickness", change)) {
      state.SkipWithError("An edit was refused.");
    }
  });
}

void undoAndRedo(benchmark::State& state, Linkage linkage) {
  Studio studio(linkage);
  enter(studio.openLink("length"), 0.21);
  studio.settle();
  if (!studio.document.isModified()) {
    state.SkipWithError("Nothing was edited.");
    return;
  }
  studio.time(state,
              [&](int count) { count % 2 == 0 ? studio.document.undo() : studio.document.redo(); });
}

void drawALink(benchmark::State& state, Linkage linkage) {
  Studio studio(linkage);
  studio.window.findChild<QAction*>("link")->trigger();
  const QPoint start = studio.middleOfLink(linkage == Linkage::Chain ? 980 : 490);
  QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, start);
  studio.time(state, [&](int count) {
    const std::size_t nodesBefore = studio.document.system().nodes.size();
    QTest::mouseClick(&studio.viewport, Qt::LeftButton, {},
                      start + QPoint(25 * (count - 10), count % 2 == 0 ? -40 : -80));
    if (studio.document.system().nodes.size() == nodesBefore) {
      state.SkipWithError("A click drew no link.");
    }
  });
}

// With its joints, and without the question about those.
void deleteABody(benchmark::State& state, Linkage linkage) {
  Studio studio(linkage);
  studio.time(state, [&](int count) {
    const Model& model = studio.document.model();
    const ItemId link = model.at("link " + std::to_string(260 + 3 * count)).id;
    const Deletion deletion = planDeletion(model, {link});
    if (!studio.document.edit("delete", [&](ModelEdit& edit) { carryOut(deletion, edit); })) {
      state.SkipWithError("A deletion was refused.");
    }
  });
}

void add(const std::string& name, void (*action)(benchmark::State&, Linkage)) {
  for (const Linkage linkage : {Linkage::Chain, Linkage::Ladder}) {
    const std::string title = name + (linkage == Linkage::Chain ? "/chain" : "/ladder");
    benchmark::RegisterBenchmark(title.c_str(), action, linkage)
        ->Iterations(20)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace
}  // namespace pivotry::test

int main(int argc, char** argv) {
  using namespace pivotry::test;
  add("selectABody", selectABody);
  add("dragABody", dragABody);
  add("changeADensity", changeADensity);
  add("changeALength", changeALength);
  add("changeAParameter", changeAParameter);
  add("undoAndRedo", undoAndRedo);
  add("drawALink", drawALink);
  add("deleteABody", deleteABody);
  benchmark::Initialize(&argc, argv);
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");  // That platform says what it lacks.
  QApplication application(argc, argv);
  pivotry::applyTheme(application);
  benchmark::RunSpecifiedBenchmarks();
}
