#include "monkey/watchdog.h"

#include <csignal>

#include <fmt/core.h>
#include <pthread.h>

namespace pivotry::monkey {

Watchdog::Watchdog(std::chrono::seconds patience)
    : thread_([this, patience, watched = pthread_self()](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::this_thread::sleep_for(std::chrono::milliseconds(100));
          if (Clock::now() - lastPat_.load() > patience) {
            fmt::print(stderr, "The window has not answered for {} s.\n", patience.count());
            pthread_kill(watched, SIGABRT);
          }
        }
      }) {}

std::chrono::duration<double> Watchdog::pat() {
  const Clock::time_point now = Clock::now();
  return now - lastPat_.exchange(now);
}

}  // namespace pivotry::monkey
