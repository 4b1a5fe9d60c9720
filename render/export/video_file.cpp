#include "render/export/video_file.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <span>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/text.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenChecks = 20;

// One palette for a whole GIF makes it far smaller, but ffmpeg holds every frame to find it.
constexpr double mostBytesHeldForAPalette = 1 << 30;

[[noreturn]] void refuseToStart(int error) {
  if (error == ENOENT) {
    throw InputError(
        "videos are encoded by the program ffmpeg, which was not found. Install it (on Debian: apt "
        "install ffmpeg), or export pictures.");
  }
  throw InputError(fmt::format("ffmpeg cannot be started: {}. Check its installation.",
                               std::generic_category().message(error)));
}

// In a group of its own, so that Ctrl-C reaches only us. Returns the error, or 0.
int spawn(std::vector<std::string> arguments, int input, int output, pid_t& process) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) {
    words.push_back(argument.data());
  }
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&process, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

void VideoWriter::Descriptor::reset(int number) {
  if (const int old = std::exchange(number_, number); old >= 0) {
    close(old);
  }
}

VideoWriter::VideoWriter(const std::filesystem::path& path, const VideoShape& shape)
    : path_(path), shape_(shape), file_(path) {
  std::array<int, 2> ends{};
  complaints_.reset(memfd_create("ffmpeg", MFD_CLOEXEC));
  if (complaints_.get() < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    refuseToStart(errno);
  }
  input_.reset(ends[0]);
  const int error = spawn(arguments(), ends[1], complaints_.get(), process_);
  close(ends[1]);
  if (error != 0) {
    refuseToStart(error);
  }
}

VideoWriter::~VideoWriter() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
}

std::vector<std::string> VideoWriter::arguments() const {
  // clang-format off
  std::vector<std::string> words = {
      "ffmpeg", "-loglevel", "error", "-xerror", "-y",
      "-f", "rawvideo", "-pix_fmt", "rgb0",
      "-video_size", fmt::format("{}x{}", shape_.width, shape_.height),
      "-framerate", formatNumber(shape_.framesPerSecond),
      "-i", "pipe:0"};
  if (shape_.format == ExportFormat::Mp4) {
    words.insert(words.end(), {
        "-vf", fmt::format("pad={}:{}:color=white,scale=out_color_matrix=bt709,format=yuv420p",
                           width(), height()),
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-crf", "18", "-movflags", "+faststart", "-f", "mp4"});
  } else {
    const double bytes = 4.0 * shape_.width * shape_.height * static_cast<double>(shape_.frameCount);
    const bool sharesPalette = bytes <= mostBytesHeldForAPalette;
    words.insert(words.end(), {
        "-vf", fmt::format("split[a][b];[a]palettegen=stats_mode={}[p];"
                           "[b][p]paletteuse=dither=bayer:bayer_scale=5:new={:d}",
                           sharesPalette ? "full" : "single", !sharesPalette),
        "-f", "gif"});
  }
  // clang-format on
  words.push_back("file:" + file_.stagingPath().string());
  return words;
}

void VideoWriter::add(const Image& band, const Checkpoint& checkpoint) {
  std::span<const std::uint8_t> rest = band.rgba;
  while (!rest.empty()) {
    checkpoint();
    const ssize_t sent = send(input_.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      rest = rest.subspan(sent);
    } else if (errno == EAGAIN || errno == EINTR) {
      pollfd waiting{input_.get(), POLLOUT};
      poll(&waiting, 1, millisecondsBetweenChecks);
    } else {
      finish(checkpoint, false);
    }
  }
}

void VideoWriter::commit(const Checkpoint& checkpoint) {
  finish(checkpoint, true);
  file_.commit();
}

// After a full disk, ffmpeg may complain and still say that all went well.
void VideoWriter::finish(const Checkpoint& checkpoint, bool hasTakenAll) {
  input_.reset();
  int status = 0;
  while (waitpid(process_, &status, WNOHANG) == 0) {
    checkpoint();
    poll(nullptr, 0, millisecondsBetweenChecks);
  }
  process_ = 0;
  std::string said(1000, '\0');
  said.resize(std::max<ssize_t>(pread(complaints_.get(), said.data(), said.size(), 0), 0));
  if (hasTakenAll && status == 0 && said.empty()) {
    return;
  }
  std::string reason(trim(said.substr(0, said.find('\n'))));
  if (reason.empty()) {
    reason = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it stopped early";
  }
  throw InputError(fmt::format("ffmpeg could not write '{}': {}. Check the folder's free space.",
                               path_.string(), reason));
}

}  // namespace pivotry
