#include "app/program.h"

#include <fmt/core.h>
#include <sys/wait.h>

namespace pivotry::test {

int Program::pivotry(const std::string& arguments, const std::string& launcher) {
  const std::string command = fmt::format(
      "cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM "
      "XDG_CONFIG_HOME=\"$PWD/config\" XDG_STATE_HOME=\"$PWD/state\" {} '{}' {} >out 2>errors",
      (folder / "").string(), launcher, PIVOTRY_PROGRAM, arguments);
  const int status = std::system(command.c_str());
  output = textOf(folder / "out");
  errors = textOf(folder / "errors");
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::pair<int, int> Program::sizeOfPng(const std::string& name) {
  const std::string bytes = textOf(folder / name);
  const auto numberAt = [&](int at) {
    return 256 * static_cast<std::uint8_t>(bytes.at(at + 2)) +
           static_cast<std::uint8_t>(bytes.at(at + 3));
  };
  return bytes.starts_with("\x89PNG") ? std::pair(numberAt(16), numberAt(20)) : std::pair(0, 0);
}

}  // namespace pivotry::test
