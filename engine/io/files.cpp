#include "engine/io/files.h"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/diagnostic.h"
#include "engine/io/descriptor.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

thread_local std::vector<fs::path>* pathsBeingNoted = nullptr;

std::string lastError() {
  return std::generic_category().message(errno);
}

[[noreturn]] void refuseReading() {
  throw InputError(fmt::format("the file cannot be read: {}. Check its path.", lastError()));
}

// A plain open() of a pipe would wait for a writer without end. Returns whether it is a pipe.
bool openToRead(Descriptor& file, const fs::path& path) {
  constexpr int millisecondsForAWriter = 1000;
  file.reset(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (file.number() < 0 || fstat(file.number(), &status) != 0) {
    refuseReading();
  }
  if (S_ISFIFO(status.st_mode)) {
    pollfd request{.fd = file.number(), .events = POLLIN};
    poll(&request, 1, millisecondsForAWriter);
  }
  fcntl(file.number(), F_SETFL, 0);  // A writer that is there may take its time.
  return S_ISFIFO(status.st_mode);
}

}  // namespace

std::string readFile(const fs::path& path, std::size_t mostBytes) {
  Descriptor file;
  const bool isPipe = openToRead(file, path);
  std::string text;
  std::array<char, 65536> chunk{};
  while (const ssize_t count = read(file.number(), chunk.data(), chunk.size())) {
    if (count < 0 && errno != EINTR) {
      refuseReading();
    }
    const std::size_t size = count < 0 ? 0 : count;
    if (size > mostBytes - text.size()) {
      throw InputError(
          fmt::format("the file is larger than the limit of {} MB.", mostBytes >> 20U));
    }
    text.append(chunk.data(), size);
  }
  if (isPipe && text.empty()) {
    throw InputError("this is a pipe, and nothing was written to it. Start its writer first.");
  }
  if (pathsBeingNoted != nullptr) {
    pathsBeingNoted->push_back(path);
  }
  return text;
}

FilesRead::FilesRead() : outer_(std::exchange(pathsBeingNoted, &paths_)) {}

FilesRead::~FilesRead() {
  pathsBeingNoted = outer_;
}

}  // namespace pivotry
