#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "app/python/script_window.h"
#include "ui/scripting/interpreter.h"

namespace pivotry::embedded {

/// The studio's interpreter. The first job starts Python, on a thread that becomes its main one.
/// It belongs to the GUI thread, and must outlive every model that it has made.
class PythonWorker final : public Interpreter {
 public:
  PythonWorker() { setScriptWindow(&window_); }
  ~PythonWorker() override;
  PythonWorker(const PythonWorker&) = delete;
  PythonWorker& operator=(const PythonWorker&) = delete;

  bool takesJobs() const override { return true; }
  void submit(Job job) override;
  void interrupt() override;
  std::uint64_t functionCall() const override;
  ScriptLink& link() override { return window_.link(); }

  /// Keeps interrupting whatever Python runs, on any thread. If the program has still not ended
  /// after a few seconds, this ends it with `status`.
  void hurryToEnd(int status);

 private:
  enum class Order { InterruptUserFunctions, KeepInterrupting, Quit };

  void work();
  void carryOut(const Job& job);
  void interruptOnOrders();
  void interruptJob();

  ScriptWindow window_;
  Queue<std::optional<Job>> jobs_;  // An empty one ends the thread.
  Queue<Order> orders_;
  bool isReady_ = false;  // Only the worker uses it.
  std::atomic<bool> isBusy_ = false;
  std::thread worker_;
  std::thread interrupter_;  // It may wait for the GIL, which the GUI thread must not.
};

}  // namespace pivotry::embedded
