#include <QApplication>
#include <QFileInfo>
#include <cstdlib>
#include <filesystem>

#include <fmt/core.h>

#include "app/commands.h"
#include "ui/document.h"
#include "ui/examples.h"
#include "ui/main_window.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

bool hasDisplay() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") ||
         !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

// Qt would abort if the display cannot be opened.
void exitIfFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
  if (type != QtFatalMsg) {
    fmt::print(stderr, "{}\n", text.toStdString());
    return;
  }
  fmt::print(stderr,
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
  fmt::print("There is no display, so the example is simulated and drawn into a file.\n");
  options.output = std::filesystem::absolute("pivotry-loads.png");
  options.time = "2";
  return renderModel(options);
}

}  // namespace

int openStudio(const Options& options, char* programName) {
  const SystemPointer system = loadSystem(options);
  if (!hasDisplay()) {
    return showPictureInstead(options);
  }
  int argumentCount = 1;
  const QtMessageHandler usualHandler = qInstallMessageHandler(exitIfFatal);
  QApplication application(argumentCount, &programName);
  qInstallMessageHandler(usualHandler);
  applyTheme(application);

  Document document;
  MainWindow window(document);
  if (options.file.empty()) {
    document.replace(system, exampleTitle(firstExample), {});
    document.solver().run();
  } else {
    const QFileInfo file(toQt(options.file));
    document.replace(system, file.fileName(), file.absoluteFilePath());
  }
  window.show();
  return QApplication::exec();
}

}  // namespace pivotry
