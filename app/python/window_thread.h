#pragma once

#include <future>
#include <string>
#include <thread>

#include <sys/types.h>

#include "app/python/script_window.h"
#include "ui/scripting/interpreter.h"

namespace pivotry::embedded {

/// The window of `pivotry run SCRIPT.py`. The script keeps the process's main thread, to which this
/// belongs, and Qt starts on another when the script first asks for the window.
class WindowThread final : public ScriptWindow, private Interpreter {
 public:
  WindowThread(const std::string& script, bool isWanted);
  ~WindowThread() override;
  WindowThread(const WindowThread&) = delete;
  WindowThread& operator=(const WindowThread&) = delete;

  bool mayOpen() const override { return mayOpen_; }
  bool open() override;
  void close() override;

 private:
  bool takesJobs() const override { return false; }
  void submit(Job /*job*/) override {}
  void interrupt() override;
  ScriptLink& link() override { return ScriptWindow::link(); }

  void runGui(std::promise<bool>& hasStarted);

  std::string script_;
  bool mayOpen_;
  pid_t process_;
  pthread_t scriptThread_;
  std::thread gui_;
};

}  // namespace pivotry::embedded
