#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "engine/io/descriptor.h"
#include "engine/study/solve_case.h"

namespace pivotry {

/// Solves jobs with users' code outside this process. It starts with the first, and is killed, with
/// all that it has started, when a job is interrupted. One thread at a time may use it.
class WorkerProcess {
 public:
  WorkerProcess() = default;
  ~WorkerProcess() { end(); }
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  /// Throws what `watch` does.
  CaseResult solve(const std::string& job, const CaseWatch& watch);

 private:
  void start();
  void end();
  void waitFor(short event, const CaseWatch& watch) const;
  void send(std::string_view bytes, const CaseWatch& watch) const;
  std::string receiveLine(const CaseWatch& watch) const;

  pid_t process_ = 0;
  Descriptor socket_;
};

/// The engine knows no Python, so whoever does names the worker's program here, at the start. It
/// reads jobs from its descriptor 3, and answers each there with a result.
void setWorkerCommand(std::vector<std::string> words);

}  // namespace pivotry
