#include "app/loading.h"

#include <cstring>
#include <filesystem>

#include <fmt/core.h>
#include <unistd.h>

#include "app/messages.h"
#include "app/python/calls.h"
#include "engine/core/text.h"
#include "engine/model/model_edit.h"
#include "engine/model/subroutine.h"
#include "engine/system/compile.h"
#include "render/export/png_file.h"
#include "ui/examples.h"
#include "ui/scripting/interpreter.h"

namespace pivotry {
namespace {

Model readInput(const Options& options, const FileTaker& take) {
  if (isScript(options.file)) {
    checkScriptIsReadable(options.file);
    return embedded::modelOfScript(options.file, options.scriptArguments);
  }
  if (isPng(options.file)) {
    return loadScene(options.file).model;
  }
  if (options.file.empty()) {
    return loadExample(firstExample);
  }
  const OpenedFile file = openModel(options.file, options.import);
  take ? take(file) : printMessages(options, file.report);
  return file.model;
}

SystemPointer compileWithAssignments(const Model& model, const Options& options) {
  ModelEdit edit(model);
  ErrorCollector errors;
  for (const std::string& assignment : options.assignments) {
    errors.attempt([&] { edit.assign(assignment); });
  }
  errors.throwIfAny();
  return compile(edit.result());
}

Model withGivenTrust(const Model& model, const Options& options) {
  if (options.isTrusted) {
    return withSubroutinesTrusted(model);
  }
  return options.defaultSubroutine.empty()
             ? model
             : withSubroutinesTrusted(model, Trust::OnlyThoseLeftOpen);
}

[[noreturn]] void refuseUntrustedCode(const Model& model) {
  const std::vector<std::string> owners = ownersOfUnloadedCode(withSubroutinesTrusted(model));
  const std::string files = describeUntrustedSubroutines(model);
  std::vector<std::string> facts;
  if (!owners.empty()) {
    facts.push_back("carries Python code for " + listNames(owners, "and"));
  }
  if (!files.empty()) {
    facts.push_back("names " + files);
  }
  throw InputError(fmt::format(
      "it {}, and code can do anything that you can. {}, and if you trust it, add --trust.",
      join(facts, " and "), files.empty() ? "Read it in the file" : "See what that code is"));
}

}  // namespace

std::string describeUntrustedSubroutines(const Model& model) {
  std::vector<std::string> parts;
  for (const auto& [item, file] : untrustedSubroutines(model)) {
    parts.push_back(
        file->isLeftOpen()
            ? fmt::format("the subroutine of --usersub or MS_USERSUBDLL for {}", quote(item))
            : fmt::format("the subroutine '{}' for {}", file->name(), quote(item)));
  }
  return join(parts, ", ");
}

SystemPointer loadSystemAsItIs(const Options& options, const FileTaker& take) {
  return compileWithAssignments(withGivenTrust(readInput(options, take), options), options);
}

SystemPointer loadSystem(const Options& options, const FileTaker& take) {
  SystemPointer system = loadSystemAsItIs(options, take);
  if (!hasUnloadedCode(system->model)) {
    return system;
  }
  if (!options.isTrusted) {
    refuseUntrustedCode(system->model);
  }
  return compile(embedded::withCodeLoaded(system->model, options.file));
}

void checkScriptIsReadable(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError("it is a folder, and not a script.");
  }
  if (access(path.c_str(), R_OK) != 0) {
    throw InputError(fmt::format("the script cannot be read: {}.", std::strerror(errno)));
  }
}

}  // namespace pivotry
