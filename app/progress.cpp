#include "app/progress.h"

#include <chrono>
#include <csignal>

#include <fmt/core.h>
#include <unistd.h>

#include "app/exit_status.h"
#include "app/messages.h"
#include "app/python/runtime.h"

namespace pivotry {
namespace {

volatile std::sig_atomic_t isInterrupted = 0;

// While it lives, Ctrl-C and a polite kill end the run and not the program, so output is kept.
// A user function that has not returned a second later is interrupted.
class StopSignals {
 public:
  StopSignals() {
    for (auto& [signal, earlier] : handlers_) {
      earlier = std::signal(signal, [](int) {
        isInterrupted = 1;
        alarm(1);
      });
    }
    std::signal(SIGALRM, [](int) { embedded::raiseKeyboardInterrupt(); });
  }
  ~StopSignals() {
    alarm(0);
    for (const auto& [signal, earlier] : handlers_) {
      std::signal(signal, earlier);
    }
  }
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

 private:
  std::array<std::pair<int, void (*)(int)>, 2> handlers_{{{SIGINT, nullptr}, {SIGTERM, nullptr}}};
};

// One line on a terminal, rewritten a few times a second.
class ProgressLine {
 public:
  void show(const Simulation& simulation) {
    if (isDue()) {
      const double time = simulation.time();
      const double endTime = simulation.system().settings.solver.endTime;
      if (simulation.analysis() == Analysis::Statics) {
        fmt::print(stderr, "\r\033[KStatics: {:.0f}% of the load steps, {} iterations",
                   100 * simulation.loadProgress().share, simulation.statistics().iterations);
      } else {
        fmt::print(stderr, "\r\033[Kt = {:g} s of {:g} s ({:.0f}%)", time, endTime,
                   100 * time / endTime);
      }
    }
  }

  void show(const std::string& doing, double share) {
    if (isDue()) {
      fmt::print(stderr, "\r\033[K{}: {:.0f}%", doing, 100 * share);
    }
  }

  void show(const std::string& status) {
    if (isDue()) {
      fmt::print(stderr, "\r\033[K{}", status);
    }
  }

  ProgressLine() = default;
  ~ProgressLine() { erase(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void erase() const {
    if (isTerminal_) {
      fmt::print(stderr, "\r\033[K");
    }
  }

 private:
  bool isDue() {
    if (!isTerminal_ || std::chrono::steady_clock::now() < next_) {
      return false;
    }
    next_ = std::chrono::steady_clock::now() + interval;
    return true;
  }

  static constexpr std::chrono::milliseconds interval{200};
  bool isTerminal_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + interval;
};

// Returns whether the run may go on.
bool passStops(Simulation& simulation, const Stops& stops, const std::function<bool()>& goOn) {
  for (const double time : stops.times) {
    while (simulation.time() < time * (1 - 1e-14) && !simulation.hasReachedEnd()) {
      if (!simulation.stepTowards(time) || !goOn()) {
        return false;
      }
    }
    stops.arrive();
  }
  return true;
}

}  // namespace

int simulate(const Options& options, Simulation& simulation,
             const std::function<void(double, const Readout&)>& onSample, const Stops& stops) {
  printMessages(options, simulation.takeMessages());
  if (simulation.failure()) {
    return exitBadInput;
  }
  ProgressLine progress;
  const auto goOn = [&] {
    if (const std::vector<Diagnostic> messages = simulation.takeMessages(); !messages.empty()) {
      progress.erase();
      printMessages(options, messages);
    }
    progress.show(simulation);
    return isInterrupted == 0;
  };
  const StopSignals signals;
  simulation.setCheckpoint([&] {
    if (!goOn()) {
      throw Interrupted();
    }
  });
  const bool hasFinished =
      passStops(simulation, stops, goOn) && runToEnd(simulation, onSample, goOn);
  simulation.setCheckpoint({});
  progress.erase();
  printMessages(options, simulation.takeMessages());
  if (hasFinished) {
    return exitSuccess;
  }
  return simulation.failure() && isInterrupted == 0 ? exitFailure : exitInterrupted;
}

void showingProgress(const std::string& doing,
                     const std::function<void(const std::function<void(double)>&)>& work) {
  ProgressLine line;
  const StopSignals signals;
  work([&](double share) {
    line.show(doing, share);
    if (isInterrupted != 0) {
      throw Interrupted();
    }
  });
}

void showingStatus(const Options& options, const std::function<void(const StatusReport&)>& work) {
  ProgressLine line;
  const StopSignals signals;
  work([&](const std::string& status, const std::vector<Diagnostic>& messages) {
    if (!messages.empty()) {
      line.erase();
      printMessages(options, messages);
    }
    line.show(status);
    if (isInterrupted != 0) {
      throw Interrupted();
    }
  });
}

}  // namespace pivotry
