#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/core/text.h"
#include "ui/scripting/script_link.h"

namespace pivotry {

inline bool isScript(std::string_view path) {
  return toLower(path).ends_with(".py");
}

struct ScriptJob {
  std::string path;
  std::vector<std::string> arguments;
  std::vector<std::string> assignments;  ///< Applied to the model that it leaves.
};

struct CommandJob {
  std::string source;
  Model model;
  SnapshotPointer snapshot;  ///< The instant whose outputs it reads. May be null.
};

/// Runs the code that a model carries, and binds its functions.
struct LoadCodeJob {
  Model model;
  std::string path;
};

struct CompletionJob {
  std::string start;  ///< Of a name, which may have dots.
};

using Job = std::variant<ScriptJob, CommandJob, LoadCodeJob, CompletionJob>;

/// Python, as far as the window knows it. No call waits for the interpreter.
class Interpreter {
 public:
  virtual ~Interpreter() = default;

  /// False if it is given over to one script, which has opened the window and is not a job.
  virtual bool takesJobs() const = 0;

  /// Each job ends with one JobResult on the link.
  virtual void submit(Job job) = 0;

  /// Stops the job or the script as Ctrl-C would, and a user function that the solver is in.
  virtual void interrupt() = 0;

  /// A number for the call of a user function that the window's solver is in. 0 if it is in none.
  virtual std::uint64_t functionCall() const { return 0; }

  virtual ScriptLink& link() = 0;
};

}  // namespace pivotry
