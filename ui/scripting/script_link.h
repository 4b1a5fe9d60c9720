#pragma once

#include <array>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "engine/run/channels.h"
#include "engine/run/snapshot.h"

namespace pivotry {

/// What a script or a console command is doing.
enum class Activity { Idle, Running, Solving, Paused, Waiting, Replaying };

struct PrintedText {
  std::string text;
  bool isError = false;
};

struct LookRequest {
  std::array<double, 3> toEye{};  ///< Zero keeps the direction. The model is fitted into the view.
};

struct ReplayRequest {
  std::vector<SnapshotPointer> instants;
  double period = 0;  ///< For which each is shown.
  bool playsAtOnce = true;
};

struct PictureRequest {
  std::string path;
};

struct WindowRequest {
  bool isOpen = false;
};

struct JobResult {
  SystemPointer system;       ///< Null if the job has no model to give, or has changed none.
  bool isOtherModel = false;  ///< Its item ids have nothing to do with the open model's.
  std::vector<Diagnostic> messages;
  std::vector<std::string> completions;
};

/// A system or a snapshot is one that the script wants shown.
using ScriptEvent = std::variant<PrintedText, SystemPointer, SnapshotPointer, Activity, LookRequest,
                                 ReplayRequest, PictureRequest, WindowRequest, JobResult>;

/// The user's answers to a script that solves or waits.
enum class ScriptRequest { Toggle, Proceed, Close };

/// All that passes between the window and the thread that runs scripts. Any thread may use it.
class ScriptLink {
 public:
  void post(ScriptEvent event) {
    events_.push(std::move(event));
    bell_.publish(nullptr);
  }

  std::vector<ScriptEvent> takeEvents() { return events_.takeAll(); }

  /// `wake` is called on the sender's thread.
  [[nodiscard]] Subscription onEvent(std::function<void()> wake) const {
    return bell_.subscribe(std::move(wake));
  }

  Queue<ScriptRequest> requests;

 private:
  Queue<ScriptEvent> events_;
  Latest<bool> bell_;
};

}  // namespace pivotry
