#include <filesystem>

#include <fmt/core.h>

#include "app/commands.h"
#include "app/python/calls.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/code.h"

namespace pivotry {

int convertModel(const Options& options) {
  const bool writesScript = isScript(options.output);
  if (!writesScript && !toLower(options.output).ends_with(".pivotry")) {
    throw InputError(
        fmt::format("{} is neither a .pivotry file nor a .py script. Name one of those.",
                    quote(options.output)));
  }
  std::error_code ignored;
  if (isScript(options.file) &&
      std::filesystem::equivalent(options.file, options.output, ignored)) {
    throw InputError("the output would replace the script itself. Choose another file.");
  }
  const SystemPointer system = loadSystemAsItIs(options);
  printMessages(options, system->warnings);
  if (writesScript && hasUnloadedCode(system->model) && !options.isTrusted) {
    printMessages(
        options, {{Severity::Note, "",
                   "its Python code is copied into the script, and runs with it. Read it first."}});
  }
  if (writesScript) {
    writeFile(options.output, embedded::scriptOf(system->model));
  } else {
    saveModel(system->model, options.output);
  }
  fmt::print("Wrote {}\n", options.output);
  return exitSuccess;
}

}  // namespace pivotry
