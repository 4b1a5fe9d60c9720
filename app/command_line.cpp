#include "app/command_line.h"

#include <algorithm>
#include <filesystem>
#include <span>
#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "app/commands.h"
#include "app/messages.h"
#include "app/python/calls.h"
#include "app/python/runtime.h"
#include "app/terminal.h"
#include "engine/core/text.h"
#include "engine/core/version.h"
#include "engine/io/reference_page.h"
#include "engine/study/study_run.h"
#include "engine/study/worker_process.h"
#include "engine/subroutines/loader.h"
#include "ui/scripting/interpreter.h"

namespace pivotry {
namespace {

// Each use of the option adds `prefix` and its value to the assignments, in the order given.
void addAssigningOption(CLI::App& command, Options& options, const std::string& name,
                        const std::string& prefix, const std::string& valueName,
                        const std::string& help) {
  const auto assign = [&options, prefix](const std::string& value) {
    options.assignments.push_back(prefix + value);
  };
  command.add_option_function<std::string>(name, assign, help)
      ->type_name(valueName)
      ->trigger_on_parse();
}

void addImportOptions(CLI::App& command, ImportOptions& import) {
  const std::string group = "Importing";
  command.add_flag("--floating", import.isFloating, "URDF: leave the root link free")->group(group);
  command
      .add_flag_callback(
          "--no-mimic", [&import] { import.keepsMimics = false; },
          "URDF: let mimic joints move on their own")
      ->group(group);
  const auto addPackage = [&import](const std::string& value) {
    const std::size_t equals = value.find('=');
    const bool hasName = equals != std::string::npos;
    import.packages[hasName ? value.substr(0, equals) : ""] =
        value.substr(hasName ? equals + 1 : 0);
  };
  command
      .add_option_function<std::string>("--package", addPackage,
                                        "URDF: the folder of package://NAME; may be repeated")
      ->type_name("NAME=FOLDER")
      ->trigger_on_parse()
      ->group(group);
  command
      .add_option_function<std::string>(
          "--mesh-unit",
          [&import](const std::string& text) { import.meshUnit = parseMeshUnit(text); },
          "The unit of a mesh file's numbers, such as mm")
      ->type_name("UNIT")
      ->group(group);
}

void addModelOptions(CLI::App& command, Options& options) {
  command
      .add_option("FILE", options.file,
                  "A .pivotry model, a URDF robot, a deck, a mesh, a script, or a PNG with a scene")
      ->required(command.get_parent() != nullptr);
  command.add_flag("--trust", options.isTrusted, "Run the code that a model file carries or names");
  command
      .add_option("--usersub", options.defaultSubroutine,
                  "The file for subroutines that a model leaves open, as NULL")
      ->type_name("LIB");
  addAssigningOption(command, options, "--set", "", "KEY=VALUE",
                     "A setting or a named parameter; the last one wins");
  addImportOptions(command, options.import);
}

void addSolverOptions(CLI::App& command, Options& options) {
  addAssigningOption(command, options, "--end", "timeIntegration.endTime=", "T", "The end time");
  addAssigningOption(command, options, "--step", "timeIntegration.stepSize=", "H",
                     "A fixed step size");
  CLI::Option* isStatic =
      command.add_flag("--static", options.isStatic, "Find the static equilibrium");
  command
      .add_flag("--from-equilibrium", options.startsFromEquilibrium,
                "Find it, and start the dynamic run there")
      ->excludes(isStatic);
}

void addRunOptions(CLI::App& run, Options& options) {
  run.footer("A script's own arguments follow --, as in: pivotry run SCRIPT.py -- ARGS");
  run.add_flag("--no-window", options.hasNoWindow, "Do not let a script open the window");
  addSolverOptions(run, options);
  run.add_option("--csv", options.output, "Write the sensors to this file")->type_name("OUT");
  run.add_option("--save-state", options.stateToSave, "Write the last state to this file")
      ->type_name("STATE");
  run.add_option("--resume", options.stateToResume, "Go on from a saved state")
      ->type_name("STATE")
      ->excludes("--static", "--from-equilibrium");
}

void addSweepOptions(CLI::App& sweep, Options& options) {
  SweepOptions& asked = options.sweep;
  sweep.footer("After an interruption, the same command goes on where it stopped.");
  sweep
      .add_option("--vary", asked.variations,
                  "FROM:TO:COUNT, FROM:TO:COUNT:log or a list A,B,C. Several make a grid")
      ->type_name("NAME=VALUES");
  sweep.add_option("--cases", asked.caseFile, "A table with parameters' names above its columns")
      ->type_name("CSV");
  sweep.add_option("--csv", options.output, "Write a row for each case to this file")
      ->type_name("OUT")
      ->required();
  addSolverOptions(sweep, options);
  sweep.add_option("--measure-from", asked.measureFrom, "Leave out the motion before this time")
      ->type_name("T");
  sweep.add_option("-j,--jobs", asked.jobs, "Cases at once; by default, one for each core")
      ->type_name("N")
      ->check(CLI::Range(1, mostJobs).description(""));
  sweep.add_option("--time-limit", asked.timeLimit, "Give up a case after so many seconds")
      ->type_name("S");
  sweep.add_flag("--restart", asked.restarts, "Begin anew, and do not resume");
  CLI::Option* plot =
      sweep.add_option("--plot", asked.plotFile, "Draw one result into a .png or .svg file")
          ->type_name("PICTURE");
  sweep.add_option("--plot-y", asked.plottedResult, "That result, such as 'tip.x max'")
      ->type_name("RESULT")
      ->needs(plot);
  sweep.add_option("--plot-x", asked.plottedVariable, "The parameter to draw it against")
      ->type_name("NAME")
      ->needs(plot);
}

void addRenderOptions(CLI::App& render, Options& options) {
  RenderOptions& asked = options.render;
  render.add_option("-o,--output", options.output, "A .png, .jpg, .svg, .mp4 or .gif file")
      ->type_name("OUT")
      ->required();
  CLI::Option* time =
      render
          .add_option("--time", asked.time, "The time to show, or where a video or a strobe begins")
          ->type_name("T");
  CLI::Option* end =
      render.add_option("--end", asked.end, "Where the run, a video or a strobe ends")
          ->type_name("T");
  render.add_flag("--static", options.isStatic, "Show the static equilibrium")->excludes(time, end);
  render.add_option("--size", asked.size, "In pixels")->type_name("WxH")->capture_default_str();
  render.add_option("--fps", asked.framesPerSecond, "Frames for each second of video")
      ->type_name("N")
      ->capture_default_str();
  render.add_option("--speed", asked.speed, "Simulated seconds for each second of video")
      ->type_name("S")
      ->capture_default_str();
  render.add_option("--strobe", asked.strobePoses, "Show so many poses in one picture")
      ->type_name("N");
  render.add_flag("--transparent", asked.isTransparent,
                  "Leave the background out of a PNG or an SVG");
  render.add_flag("--with-scene", asked.carriesScene,
                  "Put the model, the time and the camera into the PNG, so that it can be opened");
}

void addCommands(CLI::App& app, Options& options) {
  CLI::App& run = *app.add_subcommand("run", "Solve without a window, or run a script");
  addModelOptions(run, options);
  addRunOptions(run, options);

  CLI::App& sweep = *app.add_subcommand("sweep", "Solve for many values of the named parameters");
  addModelOptions(sweep, options);
  addSweepOptions(sweep, options);

  CLI::App& render = *app.add_subcommand("render", "Write a picture or a video; needs no display");
  addModelOptions(render, options);
  addRenderOptions(render, options);

  CLI::App& check = *app.add_subcommand(
      "check", "List errors, warnings, degrees of freedom and redundant constraints");
  addModelOptions(check, options);
  check.add_flag("--json", options.asJson, "Print the result as JSON");

  CLI::App& modes =
      *app.add_subcommand("modes", "List the eigenmodes about the static equilibrium");
  addModelOptions(modes, options);
  addAssigningOption(modes, options, "--count", "eigenSolver.numberOfModes=", "N",
                     "How many of the lowest");
  modes.add_flag("--json", options.asJson, "Print the result as JSON, with the shapes");

  CLI::App& convert = *app.add_subcommand("convert", "Write a model file or a Python script");
  addModelOptions(convert, options);
  convert.add_option("OUT", options.output, "A .pivotry or .py file")->required();

  app.add_subcommand("reference", "Print every setting and item type");
}

// "pivotry chek model.pivotry" would otherwise look for a file named chek.
void refuseMistypedCommand(const std::string& word) {
  std::error_code ignored;
  const std::string suggestion =
      suggest(word, {"run", "sweep", "render", "check", "modes", "convert", "reference"}, "");
  if (word.find_first_of("./") == std::string::npos && !word.empty() &&
      !std::filesystem::exists(word, ignored)) {
    throw InputError(fmt::format("it is neither a command nor a file. {}",
                                 suggestion.empty() ? "See 'pivotry --help'." : suggestion));
  }
}

// What follows "--" after a script is the script's. Returns how many words are left.
int takeScriptArguments(int argc, char** argv, Options& options) {
  const std::span words(argv, argc);
  const auto dashes = std::ranges::find(words, std::string_view("--"));
  if (dashes == words.end() || std::none_of(words.begin(), dashes, isScript)) {
    return argc;
  }
  options.scriptArguments.assign(dashes + 1, words.end());
  return static_cast<int>(dashes - words.begin());
}

void refuseMisplacedOptions(const CLI::App& run, const Options& options) {
  if (!isScript(options.file)) {
    if (options.hasNoWindow || !options.scriptArguments.empty()) {
      throw InputError("--no-window and arguments after -- are for scripts. Leave them out.");
    }
    return;
  }
  for (const CLI::Option* option : run.parse_order()) {
    const std::string name = option->get_name();
    if (name != "FILE" && name != "--no-window" && name != "--trust" && name != "--usersub") {
      throw InputError(fmt::format(
          "{} does not apply to a script, which does its own solving. Put the script's own "
          "arguments after --, or make a model of it with 'pivotry convert'.",
          name));
    }
  }
}

int runChosenCommand(const CLI::App& app, const Options& options) {
  if (app.got_subcommand("reference")) {
    say("{}", referencePage());
    return exitSuccess;
  }
  refuseMisplacedOptions(*app.get_subcommand("run"), options);
  setDefaultSubroutine(options.defaultSubroutine);
  embedded::startForSubroutines();
  setWorkerCommand(embedded::studyWorkerCommand());
  if (app.get_subcommands().empty()) {
    refuseMistypedCommand(options.file);
    return openStudio(options);
  }
  if (app.got_subcommand("run")) {
    return isScript(options.file) ? runScript(options) : runModel(options);
  }
  if (app.got_subcommand("sweep")) {
    return sweepModel(options);
  }
  if (app.got_subcommand("convert")) {
    return convertModel(options);
  }
  if (app.got_subcommand("modes")) {
    return listModes(options);
  }
  return app.got_subcommand("render") ? renderModel(options) : checkModel(options);
}

int carryOut(int argc, char** argv) {
  Options options;
  argc = takeScriptArguments(argc, argv, options);
  CLI::App app("Pivotry: a studio for multibody dynamics. With no command, it opens the window.",
               "pivotry");
  app.set_version_flag("--version", "Pivotry " + version());
  app.footer("Exit status: 0 success, 1 the solver failed, 2 bad input or usage.");
  app.require_subcommand(0, 1);
  addModelOptions(app, options);
  app.add_flag("--from-desktop", options.isFromDesktop,
               "Open the window first, so that it shows any error in the file")
      ->excludes("--set", "--trust");
  addCommands(app, options);

  try {
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (app.get_subcommands().empty() && argc > 1 && argv[1][0] != '-') {
        options.file = argv[1];
        refuseMistypedCommand(options.file);
      }
      std::ostringstream help;
      std::ostringstream complaint;
      const bool isContent = app.exit(error, help, complaint) == 0;
      say("{}", help.str());
      say(stderr, "{}", complaint.str());
      return isContent ? exitSuccess : exitBadInput;
    }
    return runChosenCommand(app, options);
  } catch (const InputError& error) {
    printMessages(options, error.diagnostics());
    return exitBadInput;
  } catch (const Interrupted&) {
    return exitInterrupted;
  } catch (const std::exception& error) {
    printMessages(options, {{Severity::Error, "", error.what()}});
    return exitFailure;
  }
}

}  // namespace

int runCommandLine(int argc, char** argv) {
  guardStandardStreams();
  const int status = carryOut(argc, argv);
  embedded::finish();
  try {
    finishStandardOutput();
  } catch (const InputError& error) {
    printMessages({}, error.diagnostics());
    return status == exitSuccess ? exitBadInput : status;
  }
  return status;
}

}  // namespace pivotry
