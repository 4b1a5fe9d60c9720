#include "engine/study/worker_process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "engine/io/child_process.h"
#include "engine/study/job.h"

namespace pivotry {
namespace {

constexpr int socketInWorker = 3;
constexpr int millisecondsBetweenWatches = 20;

std::mutex commandMutex;
std::vector<std::string> command;

std::vector<std::string> workerCommand() {
  const std::lock_guard lock(commandMutex);
  return command;
}

[[noreturn]] void failToStart() {
  throw InputError(fmt::format("no process could be started for the model's code: {}.",
                               std::generic_category().message(errno)));
}

// For the outcome of send() or recv().
std::size_t bytesPassed(ssize_t count) {
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
    throw InputError("its process ended without an answer. It may have been killed.");
  }
  return count < 0 ? 0 : count;
}

}  // namespace

CaseResult WorkerProcess::solve(const std::string& job, const CaseWatch& watch) {
  try {
    if (process_ == 0) {
      start();
    }
    send(job + '\n', watch);
    return readResult(receiveLine(watch));
  } catch (const InputError& error) {
    end();
    return {.status = CaseStatus::Lost, .reason = error.what()};
  } catch (...) {
    end();
    throw;
  }
}

void WorkerProcess::start() {
  const std::vector<std::string> words = workerCommand();
  if (words.empty()) {
    throw InputError("this program cannot run a model's code in a study. Use `pivotry sweep`.");
  }
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    failToStart();
  }
  socket_.reset(ends[0]);
  Descriptor theirs;
  theirs.reset(ends[1]);
  process_ = spawn(
      words, {{socketInWorker, theirs.number()}, {STDIN_FILENO}, {STDOUT_FILENO, STDERR_FILENO}});
  if (process_ == 0) {
    failToStart();
  }
}

void WorkerProcess::end() {
  if (process_ != 0) {
    kill(-process_, SIGKILL);
    reap(std::exchange(process_, 0));
  }
  socket_.reset();
}

void WorkerProcess::waitFor(short event, const CaseWatch& watch) const {
  pollfd request{.fd = socket_.number(), .events = event};
  do {
    watch(0);
  } while (poll(&request, 1, millisecondsBetweenWatches) <= 0);
}

void WorkerProcess::send(std::string_view bytes, const CaseWatch& watch) const {
  while (!bytes.empty()) {
    waitFor(POLLOUT, watch);
    bytes.remove_prefix(bytesPassed(
        ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT)));
  }
}

std::string WorkerProcess::receiveLine(const CaseWatch& watch) const {
  std::string line;
  std::array<char, 16384> chunk{};
  while (!line.ends_with('\n')) {
    waitFor(POLLIN, watch);
    line.append(chunk.data(),
                bytesPassed(recv(socket_.number(), chunk.data(), chunk.size(), MSG_DONTWAIT)));
  }
  return line;
}

void setWorkerCommand(std::vector<std::string> words) {
  const std::lock_guard lock(commandMutex);
  command = std::move(words);
}

}  // namespace pivotry
