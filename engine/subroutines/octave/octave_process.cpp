#include "engine/subroutines/octave/octave_process.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/text.h"
#include "engine/io/child_process.h"
#include "engine/subroutines/octave/support_files.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

constexpr double usualTimeLimit = 10;
constexpr double leastTimeLimitForLoading = 60;
constexpr double longestMessage = 1e7;

// Where Octave finds its pipes. Ours lie above, so that no descriptor is overwritten on the way.
constexpr int requestsInOctave = 3;
constexpr int repliesInOctave = 4;
constexpr int firstFreeDescriptor = 5;

// Octave ends by itself when its requests do, unless it is hung. Its first argument is our folder.
constexpr const char* watcherScript = R"(read line; sleep 0.3; rm -rf -- "$1"; kill -s KILL 0)";

[[noreturn]] void failToStart(const std::string& cause) {
  throw OctaveFailure(fmt::format(
      "Octave could not be started: {}. Check TMPDIR, and the limits on files and processes.",
      cause));
}

double timeLimit() {
  const char* const text = std::getenv("PIVOTRY_OCTAVE_TIMEOUT");
  if (text == nullptr || *text == '\0') {
    return usualTimeLimit;
  }
  const double seconds = parseNumber(trim(text)).value_or(0);
  if (seconds > 0) {
    return seconds;
  }
  throw OctaveFailure(fmt::format(
      "Octave's time limit PIVOTRY_OCTAVE_TIMEOUT is {}. Set it to a positive number of seconds.",
      quote(text)));
}

pid_t spawnOctave(const fs::path& folder, const std::vector<Redirection>& redirections) {
  const char* const chosen = std::getenv("PIVOTRY_OCTAVE");
  const bool isChosen = chosen != nullptr && *chosen != '\0';
  const std::vector<std::string> programs = isChosen
                                                ? std::vector<std::string>{chosen}
                                                : std::vector<std::string>{"octave-cli", "octave"};
  for (const std::string& program : programs) {
    const pid_t child =
        spawn({program, "--no-init-file", "--no-history", "--no-line-editing", "--no-window-system",
               "--quiet", (folder / octaveStartFile).string()},
              redirections);
    if (child != 0) {
      return child;
    }
  }
  throw OctaveFailure(fmt::format(
      "Octave runs MATLAB files, but '{}' could not be started: {}. Install GNU Octave, on Debian "
      "with `sudo apt install octave`, or name its program in the environment variable "
      "PIVOTRY_OCTAVE.",
      programs.front(), std::generic_category().message(errno)));
}

fs::path makeScratchFolder() {
  std::error_code ignored;
  std::string name = fs::absolute(fs::temp_directory_path(ignored) / "pivotry-octave-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    failToStart(std::generic_category().message(errno));
  }
  return fs::canonical(name);
}

}  // namespace

OctaveProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    failToStart(std::generic_category().message(errno));
  }
  readEnd.reset(fcntl(ends[0], F_DUPFD_CLOEXEC, firstFreeDescriptor));
  writeEnd.reset(fcntl(ends[1], F_DUPFD_CLOEXEC, firstFreeDescriptor));
  close(ends[0]);
  close(ends[1]);
}

OctaveProcess::OctaveProcess() : owner_(getpid()) {
  try {
    start();
  } catch (const fs::filesystem_error& error) {
    end();
    failToStart(error.what());
  } catch (...) {
    end();
    throw;
  }
}

OctaveProcess::~OctaveProcess() {
  // A forked copy of the program leaves Octave to the original.
  if (getpid() != owner_) {
    return;
  }
  // It closes the files that users' functions have left open.
  requests_.writeEnd.reset();
  endsSoon();
  end();
}

void OctaveProcess::start() {
  startClockForLoading();
  folder_ = makeScratchFolder();
  writeSupportFiles(folder_);
  octave_ = spawnOctave(folder_, {{STDIN_FILENO},
                                  {requestsInOctave, requests_.readEnd.number()},
                                  {repliesInOctave, replies_.writeEnd.number()}});
  watcher_ = spawn({"/bin/sh", "-c", watcherScript, "pivotry-octave-watcher", folder_.string()},
                   {{STDIN_FILENO, lifeline_.readEnd.number()}, {STDOUT_FILENO}, {STDERR_FILENO}},
                   octave_);
  replies_.writeEnd.reset();
  fcntl(requests_.writeEnd.number(), F_SETFL, O_NONBLOCK);
  try {
    receive();
  } catch (const OctaveFailure&) {
    throw OctaveFailure(fmt::format(
        "Octave {} before it was ready. See that `octave-cli` starts, or name another program in "
        "the environment variable PIVOTRY_OCTAVE.",
        howItEnded_));
  }
}

bool OctaveProcess::isAlive() {
  return getpid() == owner_ && !hasEnded();
}

void OctaveProcess::startClockForCall() {
  secondsAllowed_ = timeLimit();
  secondsWaited_ = 0;
}

void OctaveProcess::startClockForLoading() {
  startClockForCall();
  secondsAllowed_ = std::max(secondsAllowed_, leastTimeLimitForLoading);
}

void OctaveProcess::send(std::span<const double> message) {
  if (octave_ == 0 || getpid() != owner_) {
    throw OctaveFailure("Octave has ended earlier. Start the run again, which starts a new one.");
  }
  std::vector<double> numbers = {static_cast<double>(message.size())};
  numbers.insert(numbers.end(), message.begin(), message.end());
  for (auto rest = std::as_bytes(std::span(numbers)); !rest.empty();) {
    const ssize_t count = write(requests_.writeEnd.number(), rest.data(), rest.size());
    if (count > 0) {
      rest = rest.subspan(count);
    } else {
      waitFor(requests_.writeEnd, POLLOUT);
    }
  }
}

std::vector<double> OctaveProcess::receive() {
  double size = 0;
  read({&size, 1});
  const bool isSize = size >= 1 && size <= longestMessage;
  if (!isSize) {
    howItEnded_ = "gave no proper answer";
    end();
    throw OctaveFailure("Octave gave no proper answer. Write only to files that you have opened.");
  }
  std::vector<double> message(static_cast<std::size_t>(size));
  read(message);
  return message;
}

void OctaveProcess::read(std::span<double> numbers) {
  for (auto rest = std::as_writable_bytes(numbers); !rest.empty();) {
    waitFor(replies_.readEnd, POLLIN);
    const ssize_t count = ::read(replies_.readEnd.number(), rest.data(), rest.size());
    if (count > 0) {
      rest = rest.subspan(count);
    } else if (count == 0 || errno != EINTR) {
      failAsDead();
    }
  }
}

// It waits in slices, so the time for which the program is suspended does not count.
void OctaveProcess::waitFor(const Descriptor& descriptor, short event) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds slice(50);
  while (secondsWaited_ < secondsAllowed_) {
    const Clock::time_point start = Clock::now();
    pollfd wanted{descriptor.number(), event};
    const bool isReady = poll(&wanted, 1, slice.count()) > 0;
    const std::chrono::duration<double> waited =
        std::min<Clock::duration>(Clock::now() - start, 2 * slice);
    secondsWaited_ += waited.count();
    if (isReady) {
      return;
    }
    if (hasEnded()) {
      failAsDead();
    }
  }
  howItEnded_ = fmt::format("did not answer within {} s", formatNumber(secondsAllowed_));
  end();
  throw OctaveFailure(fmt::format(
      "Octave {}, and was ended. Look for an endless loop, or allow more seconds in the "
      "environment variable PIVOTRY_OCTAVE_TIMEOUT.",
      howItEnded_));
}

// It leaves Octave unreaped, so that the id of its group stays ours until end().
bool OctaveProcess::hasEnded() {
  if (octave_ == 0) {
    return true;
  }
  siginfo_t info{};
  if (waitid(P_PID, octave_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
    howItEnded_ = "ended";
    return true;
  }
  if (info.si_pid == 0) {
    return false;
  }
  howItEnded_ = info.si_code == CLD_EXITED ? fmt::format("ended with status {}", info.si_status)
                                           : fmt::format("ended by signal {}", info.si_status);
  return true;
}

bool OctaveProcess::endsSoon() {
  for (int attempt = 0; attempt < 100 && !hasEnded(); ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return hasEnded();
}

void OctaveProcess::end() {
  if (octave_ != 0) {
    kill(-octave_, SIGKILL);
  }
  reap(std::exchange(octave_, 0));
  reap(std::exchange(watcher_, 0));
  if (!folder_.empty()) {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }
}

void OctaveProcess::failAsDead() {
  if (!endsSoon()) {
    howItEnded_ = "ended";
  }
  end();
  throw OctaveFailure(fmt::format(
      "Octave has {}. Remove any exit or quit from the function, and start the run again, which "
      "starts a new Octave.",
      howItEnded_));
}

}  // namespace pivotry
