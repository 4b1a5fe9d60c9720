#include "render/export/export_job.h"

#include <map>

#include <fmt/core.h>

#include "engine/core/paths.h"

namespace pivotry {
namespace {

constexpr int mostFrames = 100000;
constexpr int largestVideoSide = 8192;
constexpr double highestRate = 240;
constexpr double highestRateOfGif = 50;  // Its delays are hundredths, and players refuse just one.

void checkVideo(const ExportJob& job, ExportFormat format) {
  const double highest = format == ExportFormat::Gif ? highestRateOfGif : highestRate;
  if (std::isnan(job.framesPerSecond) || job.framesPerSecond < 1 || job.framesPerSecond > highest) {
    throw InputError(fmt::format("this video can have from 1 to {} frames a second, and not {}.",
                                 highest, job.framesPerSecond));
  }
  if (!std::isfinite(job.speed) || job.speed <= 0) {
    throw InputError(fmt::format("the video's speed is {}, but must be positive.", job.speed));
  }
  if (std::max(job.view.width, job.view.height) > largestVideoSide) {
    throw InputError(fmt::format("a video can have up to {} pixels a side. Choose a smaller size.",
                                 largestVideoSide));
  }
  if (job.strobePoses > 0) {
    throw InputError("a strobe is one picture, and no video. Choose .png, .jpg or .svg.");
  }
}

}  // namespace

ExportFormat exportFormatOf(const std::filesystem::path& path) {
  static const std::map<std::string, ExportFormat> formats = {
      {".png", ExportFormat::Png}, {".jpg", ExportFormat::Jpeg}, {".jpeg", ExportFormat::Jpeg},
      {".svg", ExportFormat::Svg}, {".mp4", ExportFormat::Mp4},  {".gif", ExportFormat::Gif}};
  const auto found = formats.find(endingOf(path));
  if (found == formats.end()) {
    throw InputError(
        fmt::format("'{}' is not a kind of picture or video that can be written. End the name in "
                    ".png, .jpg, .svg, .mp4 or .gif.",
                    path.string()));
  }
  return found->second;
}

void ExportJob::check() const {
  const ExportFormat format = exportFormatOf(path);
  if (view.isTransparent && !canBeTransparent(format)) {
    throw InputError(
        "only PNG and SVG can be transparent. Choose one of them, or keep the background.");
  }
  if (carriedModel && format != ExportFormat::Png) {
    throw InputError(
        "only a PNG can carry its scene. End the name in .png, or leave the scene out.");
  }
  if (strobePoses != 0 && (strobePoses < 2 || strobePoses > mostStrobePoses)) {
    throw InputError(fmt::format("a strobe picture has from 2 to {} poses, and not {}.",
                                 mostStrobePoses, strobePoses));
  }
  if (isVideo(format)) {
    checkVideo(*this, format);
  }
  if ((isVideo(format) || strobePoses > 0) && !(range.to > range.from)) {
    throw InputError(fmt::format("it would run from t = {:g} s to {:g} s. Choose a later end.",
                                 range.from, range.to));
  }
}

// A video stops one frame short of its end, so that it lasts as long as its range, and a whole
// cycle loops without a halt.
std::vector<double> ExportJob::times() const {
  const double spacing =
      strobePoses > 0 ? range.length() / (strobePoses - 1) : speed / framesPerSecond;
  const double count = strobePoses > 0 ? strobePoses : std::ceil(range.length() / spacing - 1e-9);
  if (count > mostFrames) {
    throw InputError(
        fmt::format("the video would have {:g} frames, and can have {}. Make it shorter or faster.",
                    count, mostFrames));
  }
  std::vector<double> result = {range.from};
  for (int index = 1; index < count; ++index) {
    result.push_back(std::min(range.from + index * spacing, range.to));
  }
  return result;
}

}  // namespace pivotry
