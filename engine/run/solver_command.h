#pragma once

#include <future>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "engine/record/recording.h"
#include "engine/record/table.h"

// What SolverThread sends to its loop. Its member functions say what each one does.

namespace pivotry::command {

enum class Verb { Run, Pause, Toggle, Step, Reset, Statics, FindModes };

struct Load {
  SystemPointer system;  ///< Null to unload.
};
struct Show {
  SnapshotPointer snapshot;
};
struct ShowRun {
  std::vector<SnapshotPointer> instants;
};
struct Edit {
  SystemPointer system;
};
struct GoBack {
  SnapshotPointer instant;
  SystemPointer system;
};
struct ShowMode {
  int mode = 0;
};
struct RunTo {
  double time = 0;
  std::shared_ptr<const State> motion;
};
struct SetPull {
  std::optional<Pull> pull;
};
struct Watch {
  std::vector<OutputKey> keys;
};
struct ForgetGhost {};
struct CompareFiner {
  bool isWanted = true;
};
struct SendTable {
  std::shared_ptr<std::promise<Table>> reply;
};
struct Quit {};

using Any = std::variant<Verb, Load, Show, ShowRun, Edit, GoBack, ShowMode, RunTo, SetPull, Watch,
                         ForgetGhost, CompareFiner, SendTable, Quit>;

}  // namespace pivotry::command
