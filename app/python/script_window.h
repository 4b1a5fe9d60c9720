#pragma once

#include <string>
#include <vector>

#include "engine/run/pacer.h"
#include "ui/scripting/script_link.h"

namespace pivotry::embedded {

/// The window, as the thread that runs scripts sees it. This one is the studio's, and always open.
class ScriptWindow {
 public:
  virtual ~ScriptWindow() = default;

  virtual bool mayOpen() const { return true; }

  /// Returns whether it is on the screen.
  virtual bool open() { return true; }
  virtual void close() {}

  /// Throws InputError.
  void showModel(const Model& model);
  void showSnapshot(Snapshot snapshot, bool isMoving);
  void showSolution(std::vector<Snapshot> instants, double period, bool playsAtOnce);

  /// The assignments that only change the view apply to each model that the job shows.
  void beginJob(std::vector<std::string> assignments) {
    shown_ = nullptr;
    assignments_ = std::move(assignments);
  }

  ScriptLink& link() { return link_; }

 private:
  ScriptLink link_;
  std::vector<std::string> assignments_;
  SystemPointer shown_;
  Pacer pacer_;
  double lastTime_ = 0;
  bool wasMoving_ = false;
};

/// Says which window the module `_pivotry_window` works. It must outlive the interpreter. Without
/// one, the module has no window to open.
void setScriptWindow(ScriptWindow* window);

}  // namespace pivotry::embedded
