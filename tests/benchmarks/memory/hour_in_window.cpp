// Runs a model flat out in the whole window, with plots, traces and all forces, for memory.py.
//
//   hour_in_window MODEL [KEY=VALUE...]

#include <QApplication>
#include <span>

#include "benchmarks/window/no_python.h"
#include "engine/editing/tracing.h"
#include "engine/io/model_file.h"
#include "engine/system/compile.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/plots/plots.h"
#include "ui/theme.h"

namespace pivotry::test {
namespace {

SystemPointer withEverythingOnShow(const Model& model, std::span<char*> assignments) {
  const SystemPointer plain = compile(model);
  ModelEdit edit(model);
  for (const Item* item : model.items()) {
    if (item->type->category == Category::Body && canBeTraced(*plain, item->id)) {
      toggleTrace(edit, *plain, item->id);
    }
  }
  for (const char* setting : {"forces.reactions", "forces.springs", "forces.motors"}) {
    edit.setSetting(setting, true);
  }
  edit.setSetting("timeIntegration.simulateInRealtime", false);
  edit.setSetting("timeIntegration.runUntilStopped", false);
  for (const char* assignment : assignments) {
    edit.assign(assignment);
  }
  return compile(edit.result());
}

int runInWindow(const SystemPointer& system) {
  NoPython interpreter;
  Document document;
  MainWindow window(document, interpreter);
  document.replace(system, "Model", {});
  window.show();
  for (const Joint& joint : system->joints) {
    window.findChild<Plots*>()->add({joint.item, "JointPosition"}, 0);
  }
  QObject::connect(&document, &Document::snapshotChanged, &window, [&] {
    const RunStatus status = document.snapshot()->status;
    if (status == RunStatus::Finished || status == RunStatus::Failed) {
      QApplication::exit(status == RunStatus::Finished ? 0 : 1);
    }
  });
  document.solver().run();
  return QApplication::exec();
}

}  // namespace
}  // namespace pivotry::test

int main(int argc, char** argv) {
  using namespace pivotry;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");  // That platform says what it lacks.
  QApplication application(argc, argv);
  applyTheme(application);
  const std::span arguments(argv, argc);
  return argc < 2 ? 2
                  : test::runInWindow(
                        test::withEverythingOnShow(loadModel(argv[1]), arguments.subspan(2)));
}
