#pragma once

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <sys/types.h>

#include "engine/io/descriptor.h"

namespace pivotry {

/// Octave is missing, dead or hung. The text begins with "Octave" and ends with a remedy.
class OctaveFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Octave, running pivotry_serve.m. Messages both ways are lists of doubles. For one thread at a
/// time. It ends with this object, or soon after the program, however that ends.
class OctaveProcess {
 public:
  /// Returns when it is ready. Throws OctaveFailure.
  OctaveProcess();
  ~OctaveProcess();

  OctaveProcess(const OctaveProcess&) = delete;
  OctaveProcess& operator=(const OctaveProcess&) = delete;

  /// A scratch folder on Octave's path, which is removed at the end.
  const std::filesystem::path& folder() const { return folder_; }

  bool isAlive();

  /// Gives what follows its time: PIVOTRY_OCTAVE_TIMEOUT, or for loading a longer one.
  void startClockForCall();
  void startClockForLoading();

  // These throw OctaveFailure, and Octave has then ended.
  void send(std::span<const double> message);
  std::vector<double> receive();

 private:
  struct Pipe {
    Pipe();

    Descriptor readEnd;
    Descriptor writeEnd;
  };

  void start();
  void waitFor(const Descriptor& descriptor, short event);
  void read(std::span<double> numbers);
  bool hasEnded();
  bool endsSoon();
  void end();
  [[noreturn]] void failAsDead();

  Pipe requests_;  // We keep its reading end open too, so writing never raises SIGPIPE.
  Pipe replies_;
  Pipe lifeline_;  // The watcher reads it, and so learns that we are gone.
  std::filesystem::path folder_;
  pid_t owner_;
  pid_t octave_ = 0;
  pid_t watcher_ = 0;
  std::string howItEnded_;
  double secondsAllowed_ = 0;
  double secondsWaited_ = 0;
};

}  // namespace pivotry
