#include "app/commands.h"
#include "app/loading.h"
#include "app/python/runtime.h"
#include "app/python/window_thread.h"

namespace pivotry {

int runScript(const Options& options) {
  checkScriptIsReadable(options.file);
  // After sys.exit(), Python exits without returning here. The window must close then too, and
  // before the static objects of Qt and OpenGL go.
  static std::unique_ptr<embedded::WindowThread> window;
  window = std::make_unique<embedded::WindowThread>(options.file, !options.hasNoWindow);
  embedded::setScriptWindow(window.get());
  return embedded::runAsProgram(options.file, options.scriptArguments, [] { window = nullptr; });
}

}  // namespace pivotry
