#include "render/export/video_file.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <span>
#include <system_error>

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/text.h"
#include "engine/io/child_process.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenChecks = 20;
constexpr int outputInFfmpeg = STDERR_FILENO + 1;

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

}  // namespace

VideoWriter::VideoWriter(const std::filesystem::path& path, const VideoShape& shape)
    : path_(path), shape_(shape), file_(path) {
  std::array<int, 2> ends{};
  complaints_.reset(memfd_create("ffmpeg", MFD_CLOEXEC));
  if (complaints_.number() < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    refuseToStart(errno);
  }
  input_.reset(ends[0]);
  Descriptor theirEnd;
  theirEnd.reset(ends[1]);
  process_ = spawn(arguments(), {{STDIN_FILENO, theirEnd.number()},
                                 {STDOUT_FILENO, complaints_.number()},
                                 {STDERR_FILENO, complaints_.number()},
                                 {outputInFfmpeg, file_.descriptor()}});
  if (process_ == 0) {
    refuseToStart(errno);
  }
}

VideoWriter::~VideoWriter() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    reap(process_);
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
  words.push_back(outputUrl());
  return words;
}

// With its protocol, a path can be neither an option nor another protocol.
std::string VideoWriter::outputUrl() const {
  return "file:" + file_.pathForProgram(outputInFfmpeg).string();
}

void VideoWriter::add(const Image& band, const Checkpoint& checkpoint) {
  std::span<const std::uint8_t> rest = band.rgba;
  while (!rest.empty()) {
    checkpoint();
    const ssize_t sent =
        send(input_.number(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      rest = rest.subspan(sent);
    } else if (errno == EAGAIN || errno == EINTR) {
      pollfd waiting{input_.number(), POLLOUT};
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
  said.resize(std::max<ssize_t>(pread(complaints_.number(), said.data(), said.size(), 0), 0));
  if (hasTakenAll && status == 0 && said.empty()) {
    return;
  }
  std::string reason(trim(said.substr(0, said.find('\n'))));
  const std::string staged = outputUrl();
  if (const std::size_t at = reason.find(staged); at != std::string::npos) {
    reason.replace(at, staged.size(), "the file");
  }
  if (reason.empty()) {
    reason = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it stopped early";
  }
  throw InputError(fmt::format("ffmpeg could not write '{}': {}. Check the folder's free space.",
                               path_.string(), reason));
}

}  // namespace pivotry
