#include <filesystem>

#include <fmt/core.h>

#include "app/commands.h"
#include "app/loading.h"
#include "app/messages.h"
#include "app/output_guard.h"
#include "app/python/calls.h"
#include "app/terminal.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/file_paths.h"
#include "engine/model/subroutine.h"
#include "ui/scripting/interpreter.h"

namespace pivotry {
namespace {

void noteUntrustedCode(const Options& options, const Model& model) {
  if (hasUnloadedCode(withSubroutinesTrusted(model)) && !options.isTrusted) {
    printMessages(
        options, {{Severity::Note, "",
                   "its Python code is copied into the script, and runs with it. Read it first."}});
  }
  if (const std::string files = describeUntrustedSubroutines(model); !files.empty()) {
    printMessages(options, {{Severity::Note, "",
                             fmt::format("it names {}. The script refuses to run that code, unless "
                                         "you convert with --trust.",
                                         files)}});
  }
}

}  // namespace

int convertModel(const Options& options) {
  const bool writesScript = isScript(options.output);
  if (!writesScript && !toLower(options.output).ends_with(".pivotry")) {
    throw InputError(
        fmt::format("{} is neither a .pivotry file nor a .py script. Name one of those.",
                    quote(options.output)));
  }
  OutputGuard guard(options.file);
  const SystemPointer system = loadSystemAsItIs(options);
  guard.protectSubroutinesOf(system->model);
  guard.check("the output", options.output);
  printMessages(options, system->warnings);
  if (writesScript) {
    noteUntrustedCode(options, system->model);
    const std::filesystem::path folder = std::filesystem::path(options.output).parent_path();
    writeFile(options.output, embedded::scriptOf(withFilesSeenFrom(system->model, folder)));
  } else {
    saveModel(system->model, options.output);
  }
  say("Wrote {}\n", options.output);
  return exitSuccess;
}

}  // namespace pivotry
