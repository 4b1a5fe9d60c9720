#include "engine/run/solver_thread.h"

#include "engine/run/solver_loop.h"
#include "engine/run/thread_priority.h"

namespace pivotry {

SolverThread::SolverThread()
    : thread_([this] {
        lowerPriorityTo(ThreadPriority::Solver);
        SolverLoop(commands_, snapshots_, messages_).run();
      }) {}

SolverThread::~SolverThread() {
  commands_.push(command::Quit{});
  thread_.join();
}

std::future<Table> SolverThread::requestTable() {
  auto reply = std::make_shared<std::promise<Table>>();
  std::future<Table> table = reply->get_future();
  commands_.push(command::SendTable{std::move(reply)});
  return table;
}

}  // namespace pivotry
