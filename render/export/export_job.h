#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "engine/record/track.h"
#include "render/view.h"

namespace pivotry {

enum class ExportFormat { Png, Jpeg, Svg, Mp4, Gif };

/// By the extension. Throws InputError.
ExportFormat exportFormatOf(const std::filesystem::path& path);

inline bool isVideo(ExportFormat format) {
  return format == ExportFormat::Mp4 || format == ExportFormat::Gif;
}

inline bool canBeTransparent(ExportFormat format) {
  return format == ExportFormat::Png || format == ExportFormat::Svg;
}

constexpr int mostStrobePoses = 100;

struct ExportJob {
  SnapshotPointer snapshot;  ///< A video and a strobe picture take its recording and its looks.
  View view;
  std::filesystem::path path;

  /// If set, a PNG carries it, with the camera and the time.
  std::optional<Model> carriedModel;

  int strobePoses = 0;  ///< Spread evenly over the range, with the last at its end. 0 for none.
  TimeRange range;
  double framesPerSecond = 30;
  double speed = 1;  ///< Simulated seconds for each second of video.

  /// Throws InputError if the choices do not suit the format or each other.
  void check() const;

  /// The times of a video's frames or of a strobe's poses. Throws InputError if there are too many.
  std::vector<double> times() const;
};

/// It is told the share that is done, and may throw Interrupted.
using Progress = std::function<void(double share)>;

}  // namespace pivotry
