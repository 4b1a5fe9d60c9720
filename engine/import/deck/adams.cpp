#include "engine/import/deck/adams.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/import/deck/adams_grammar.h"
#include "engine/import/deck/adams_statements.h"
#include "engine/import/deck/adams_text.h"
#include "engine/import/deck/builder.h"
#include "engine/import/deck/commands.h"
#include "engine/io/any_case.h"
#include "engine/io/file_text.h"
#include "engine/io/files.h"

namespace pivotry {
namespace deck {
namespace {

namespace fs = std::filesystem;
using Role = AdamsGrammar::Role;
using Verb = Command::Verb;

constexpr std::size_t largestFile = std::size_t{64} << 20U;
constexpr std::size_t mostSwitches = 1'000'000;

// A data set has a title. A command file has the name of its data set, and that of the output.
AdamsText readText(const fs::path& path, const fs::path& opened, Log& log) {
  const bool hasCommands = endingOf(path) == ".acf";
  const std::string name = path == opened ? "" : path.filename().string();
  std::string text;
  try {
    text = decodeText(readFile(path, largestFile));
  } catch (const InputError& error) {
    throw InputError(name, error.what());
  }
  return readAdamsText(text, hasCommands ? 2 : 1, name, log);
}

std::optional<fs::path> firstFile(const std::vector<fs::path>& candidates) {
  const auto found = std::ranges::find_if(candidates, [](const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
  });
  return found != candidates.end() ? std::optional(*found) : std::nullopt;
}

// Empty if it names none.
fs::path dataSetNamedIn(const AdamsText& commands) {
  std::string name = commands.headLines.empty() ? "" : commands.headLines.front();
  for (const Element& statement : commands.statements) {
    if (statement.type == "FILE") {
      name = statement.textOr("MODEL", name);
    }
  }
  std::erase(name, '"');
  std::ranges::replace(name, '\\', '/');
  const bool needsEnding = !name.empty() && !toLower(name).ends_with(".adm");
  return name + (needsEnding ? ".adm" : "");
}

fs::path findDataSet(const fs::path& commandFile, const AdamsText& commands) {
  fs::path name = dataSetNamedIn(commands);
  if (name.empty()) {
    name = commandFile.filename().replace_extension(".adm");
  }
  const fs::path folder = commandFile.parent_path();
  const std::optional<fs::path> found =
      firstFile({folder / name, findInAnyCase(folder, name.filename())});
  if (!found) {
    failAt(1, "",
           fmt::format("its data set {} is not there. Put that beside it, or correct the name.",
                       quote(name.string())));
  }
  return *found;
}

AdamsText commandsBeside(const fs::path& dataSet, Log& log) {
  const std::optional<fs::path> file = firstFile(
      {findInAnyCase(dataSet.parent_path(), dataSet.filename().replace_extension(".acf"))});
  if (!file) {
    return {};
  }
  AdamsText commands = readText(*file, dataSet, log);
  const std::string named = dataSetNamedIn(commands).filename().string();
  const std::string name = file->filename().string();
  if (!named.empty() && toLower(named) != toLower(dataSet.filename().string())) {
    log.findings().warn(0, name, fmt::format("it is left out, since it runs {}.", quote(named)));
    return {};
  }
  log.findings().note(0, name, "the commands are read from this file.");
  return commands;
}

Command simulation(const Element& statement) {
  const Verb verb = statement.requiredKeyword<Verb>({{"DYNAMICS", Verb::SolveDynamics},
                                                     {"TRANSIENT", Verb::SolveDynamics},
                                                     {"KINEMATICS", Verb::SolveDynamics},
                                                     {"STATICS", Verb::SolveStatics},
                                                     {"INITIAL_CONDITIONS", Verb::Assemble}});
  return {.verb = verb,
          .element = statement,
          .end = statement.numberIfAny("END"),
          .duration = statement.numberIfAny("DURATION"),
          .interval = statement.numberIfAny("DTOUT"),
          .stepCount = statement.numberIfAny("STEPS")};
}

using ElementKeys = std::set<std::pair<std::string, Id>>;

Command switching(const Element& statement, const ElementKeys& model) {
  Command command{statement.type == "ACTIVATE" ? Verb::Activate : Verb::Deactivate, statement};
  Element::Choices<std::string> kinds;
  for (const AdamsGrammar::Argument& argument : findAdamsGrammar(statement.type)->arguments) {
    if (argument.form == AdamsGrammar::Form::Flag) {
      kinds.emplace_back(argument.name, argument.name);
    }
  }
  command.targetKind = statement.requiredKeyword(kinds);
  if (!statement.has("RANGE")) {
    command.targets = statement.ids("ID");
    return command;
  }
  const std::vector<Id> range = statement.ids("RANGE");
  if (range.size() != 2) {
    statement.refuse("RANGE", "the first id and the last");
  }
  const std::pair last(command.targetKind, range.back());
  for (auto key = model.lower_bound({command.targetKind, range.front()});
       key != model.end() && *key <= last; ++key) {
    command.targets.push_back(key->second);
  }
  return command;
}

std::vector<Command> readCommands(const std::vector<Element>& statements,
                                  const std::vector<Element>& model, Omissions& omissions,
                                  Log& log) {
  ElementKeys keys;
  for (const Element& element : model) {
    keys.emplace(element.type, element.origin.id);
  }
  std::vector<Command> commands;
  std::size_t switchCount = 0;
  for (const Element& statement : statements) {
    const Role role = findAdamsGrammar(statement.type)->role;
    log.attempt(statement.origin, [&] {
      if (role == Role::Skipped) {
        omissions.addSkipped(statement);
      } else if (role != Role::Command) {
        commands.push_back({Verb::Change, statement});
      } else if (statement.type == "SIMULATE") {
        commands.push_back(simulation(statement));
      } else if (statement.type != "FILE") {
        commands.push_back(switching(statement, keys));
        switchCount += commands.back().targets.size();
      }
    });
    if (switchCount > mostSwitches) {
      failAt(statement.origin.line, statement.origin.file,
             fmt::format("the commands switch elements more than {} times in all. Use fewer.",
                         mostSwitches));
    }
  }
  return commands;
}

Deck readAdams(const fs::path& path, Log& log) {
  const bool hasCommands = endingOf(path) == ".acf";
  AdamsText opened = readText(path, path, log);
  const fs::path dataSet = hasCommands ? findDataSet(path, opened) : path;
  AdamsText other = hasCommands ? readText(dataSet, path, log) : commandsBeside(path, log);
  AdamsText& model = hasCommands ? other : opened;
  std::vector<Element>& commands = (hasCommands ? opened : other).statements;

  // Commands that were written into the data set come first.
  const auto written = std::ranges::stable_partition(model.statements, [](const Element& element) {
    return findAdamsGrammar(element.type)->role != Role::Command;
  });
  commands.insert(commands.begin(), written.begin(), written.end());
  model.statements.erase(written.begin(), written.end());

  Deck deck{.title = join(model.headLines, ""), .folder = path.parent_path()};
  Omissions omissions;
  removeDuplicates(model.statements, log);
  fillDeck(deck, model.statements, readCommands(commands, model.statements, omissions, log),
           readAdamsStatements, omissions, log);
  return deck;
}

}  // namespace
}  // namespace deck

Imported importAdams(const std::filesystem::path& path, const ImportOptions& options) {
  deck::Log log(options.checkpoint);
  return deck::buildModel(deck::readAdams(path, log), log);
}

}  // namespace pivotry
