#pragma once

#include <filesystem>

#include <sys/types.h>

#include "engine/io/descriptor.h"
#include "engine/io/files.h"
#include "render/export/export_job.h"

namespace pivotry {

struct VideoShape {
  ExportFormat format = ExportFormat::Mp4;
  int width = 0;
  int height = 0;
  double framesPerSecond = 0;
  std::size_t frameCount = 0;
};

/// Has ffmpeg encode frames. The file appears whole at the commit, or not at all. Everything throws
/// InputError, or what the checkpoint throws, which is called while ffmpeg is waited for.
class VideoWriter {
 public:
  VideoWriter(const std::filesystem::path& path, const VideoShape& shape);

  /// Stops ffmpeg if it is still at work.
  ~VideoWriter();
  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;

  /// The next rows. One frame follows the other.
  void add(const Image& band, const Checkpoint& checkpoint);
  void commit(const Checkpoint& checkpoint);

  /// MP4 needs even sides, and is padded to them.
  int width() const { return evenIfNeeded(shape_.width); }
  int height() const { return evenIfNeeded(shape_.height); }

 private:
  int evenIfNeeded(int side) const {
    return side + (shape_.format == ExportFormat::Mp4 ? side % 2 : 0);
  }
  std::vector<std::string> arguments() const;
  std::string outputUrl() const;
  void finish(const Checkpoint& checkpoint, bool hasTakenAll);

  std::filesystem::path path_;
  VideoShape shape_;
  AtomicFile file_;
  Descriptor input_;       // A socket, since a pipe whose reader has gone would raise a signal.
  Descriptor complaints_;  // A file in memory.
  pid_t process_ = 0;
};

}  // namespace pivotry
