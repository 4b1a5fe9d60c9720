#include "app/terminal.h"

#include <cerrno>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "engine/core/diagnostic.h"
#include "engine/core/printable.h"

namespace pivotry {
namespace {

int errorOfStandardOutput = 0;

}  // namespace

void guardStandardStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {  // Writing results to it must still fail.
      open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
    }
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

void writePrintable(std::FILE* stream, std::string_view text) {
  if (std::fputs(printable(text).c_str(), stream) == EOF && stream == stdout) {
    errorOfStandardOutput = errno;
  }
}

void finishStandardOutput() {
  const int error = std::fflush(stdout) == 0 ? errorOfStandardOutput : errno;
  if (std::ferror(stdout) != 0) {  // Python may have flushed it, and kept the reason to itself.
    throw InputError(
        fmt::format("the standard output cannot be written: {}. Send it elsewhere.",
                    error != 0 ? std::generic_category().message(error) : "it is full or closed"));
  }
}

}  // namespace pivotry
