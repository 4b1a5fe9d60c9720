#include <QApplication>
#include <QFileInfo>
#include <cstdlib>
#include <filesystem>

#include <fmt/core.h>

#include "app/commands.h"
#include "app/display.h"
#include "app/loading.h"
#include "app/messages.h"
#include "app/python/python_worker.h"
#include "app/terminal.h"
#include "engine/model/code.h"
#include "render/export/png_file.h"
#include "ui/document.h"
#include "ui/examples.h"
#include "ui/main_window.h"
#include "ui/plain_text.h"
#include "ui/scripting/interpreter.h"
#include "ui/shell/autosave_slot.h"
#include "ui/shell/import_record.h"

namespace pivotry {
namespace {

void exitForLackOfDisplay() {
  say(stderr,
      "pivotry: error: the window cannot be opened. Check DISPLAY, or use 'pivotry run' "
      "or 'pivotry render', which need no display.\n");
  std::_Exit(exitBadInput);
}

int showPictureInstead(Options options) {
  if (!options.file.empty()) {
    throw InputError(
        "there is no display for the window. Use 'pivotry run' or 'pivotry render', which need "
        "none.");
  }
  say("There is no display, so the example is simulated and drawn into a file.\n");
  options.output = std::filesystem::absolute("pivotry-loads.png");
  options.render.time = "2";
  return renderModel(options);
}

void showModel(const Options& options, const SystemPointer& system, Document& document,
               MainWindow& window) {
  if (options.file.empty()) {
    document.replace(system, exampleTitle(firstExample), {});
    document.solver().run();
    return;
  }
  const QFileInfo file(toQt(options.file));
  if (isPng(options.file)) {
    window.files().showScene(loadScene(options.file), system, file.fileName());
  } else {
    document.replace(system, file.fileName(), file.absoluteFilePath());
  }
  if (hasUnloadedCode(system->model) && options.isTrusted) {
    window.scripts().loadCode();
  } else {
    QMetaObject::invokeMethod(
        &window, [&window] { window.files().offerToRunCode(); }, Qt::QueuedConnection);
  }
}

}  // namespace

int openStudio(const Options& options) {
  SystemPointer system;
  ImportRecord record;
  const bool opensInWindow = options.isFromDesktop && !options.file.empty();
  const QString path = QFileInfo(toQt(options.file)).absoluteFilePath();
  if (isScript(options.file)) {
    checkScriptIsReadable(options.file);
  } else if (!opensInWindow) {
    system = loadSystemAsItIs(options, [&](const OpenedFile& file) {
      record = {path, file.kind, options.import, file.report};
      if (file.kind == FileKind::Model) {
        printMessages(options, file.report);
      }
    });
  }
  if (!hasDisplay()) {
    return showPictureInstead(options);
  }
  embedded::PythonWorker interpreter;
  const std::unique_ptr<QApplication> application = startQt(exitForLackOfDisplay);
  Document document;
  MainWindow window(document, interpreter);
  if (system) {
    showModel(options, system, document, window);
  } else if (opensInWindow) {
    window.files().openBlank();
    QMetaObject::invokeMethod(
        &window, [&] { window.files().open(path); }, Qt::QueuedConnection);
  } else {
    window.scripts().runScript({options.file, options.scriptArguments, options.assignments});
  }
  window.show();
  if (record.kind != FileKind::Model) {
    Q_EMIT window.files().imported(record);
  }
  if (options.file.empty() || !findAbandonedWork().empty()) {
    window.showStartPage();
  }
  const int status = QApplication::exec();
  interpreter.hurryToEnd(status);
  return status;
}

}  // namespace pivotry
