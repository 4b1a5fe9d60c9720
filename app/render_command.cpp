#include <cmath>

#include <fmt/core.h>

#include "app/commands.h"
#include "app/loading.h"
#include "app/messages.h"
#include "app/output_guard.h"
#include "app/progress.h"
#include "app/terminal.h"
#include "engine/core/text.h"
#include "engine/model/model_edit.h"
#include "engine/record/recorder.h"
#include "engine/record/replay.h"
#include "engine/run/simulation.h"
#include "engine/system/compile.h"
#include "render/export/exporter.h"
#include "render/export/png_file.h"
#include "render/scene/framing.h"

namespace pivotry {
namespace {

// An automatic camera is fitted to about so many instants of a video.
constexpr std::size_t instantsToFit = 40;

std::pair<int, int> parseSize(const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  const auto side = [&](std::string_view part) {
    const double pixels = parseNumber(trim(part)).value_or(0);
    if (cross == std::string::npos || pixels != std::round(pixels) || pixels < 1 ||
        pixels > largestImageSide) {
      throw InputError(fmt::format(
          "--size is {}, but must be a width and a height from 1 to {}, as in 1280x720.",
          quote(text), largestImageSide));
    }
    return static_cast<int>(pixels);
  };
  return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
}

Model endingAt(const Value& time, const Model& model) {
  ModelEdit edit(model);
  edit.setSetting("timeIntegration.endTime", time);
  return edit.result();
}

// It may be an expression of the model's parameters.
std::optional<double> parseTime(std::string_view option, const std::string& text,
                                const Model& model) {
  try {
    return text.empty() ? std::nullopt
                        : std::optional(resolveSettings(endingAt(text, model)).solver.endTime);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is read as an end of the run, and {}", option, error.what()));
  }
}

class RenderCommand {
 public:
  explicit RenderCommand(const Options& options) : options_(options), asked_(options.render) {
    const auto [width, height] = parseSize(asked_.size);
    job_ = {.view = View().resized(width, height),
            .path = options.output,
            .strobePoses = asked_.strobePoses,
            .framesPerSecond = asked_.framesPerSecond,
            .speed = asked_.speed};
    job_.view.isTransparent = asked_.isTransparent;
    isOverTime_ = isVideo(exportFormatOf(job_.path)) || job_.strobePoses != 0;
    OutputGuard guard(options.file);
    system_ = loadSystem(options);
    guard.check("the output", options.output);
    job_.view.settings = system_->settings.view;
    if (asked_.carriesScene) {
      job_.carriedModel = system_->model;
    }
    chooseTimes();
    job_.check();
  }

  int carryOut() {
    const std::vector<double> times = isOverTime_ ? job_.times() : std::vector{job_.range.from};
    if (const int status = solve(isStatic_ ? std::vector<double>() : times);
        status != exitSuccess) {
      return status;
    }
    const RecordingPointer recording = recorder_.recording();
    if (!isStatic_ && recording->span().to < times.back() * (1 - 1e-12)) {
      printMessages(options_, {{Severity::Warning, "",
                                fmt::format("A step function has ended the run at t = {:g} s.",
                                            recording->span().to)}});
      job_.range.to = recording->span().to;
    }
    std::vector<Snapshot> shown;
    for (std::size_t index = 0; index < times.size(); index += 1 + times.size() / instantsToFit) {
      shown.push_back(isStatic_ ? *recording->instants.back()
                                : instantAt(*recording, times[index]));
      shown.back().recording = recording;
    }
    job_.snapshot = std::make_shared<Snapshot>(shown.back());
    job_.view.camera = cameraOf(shown, job_.view.aspect());
    std::string outcome;
    showingProgress("Drawing",
                    [&](const Progress& progress) { outcome = exportView(job_, progress); });
    say("{}\n", outcome);
    return exitSuccess;
  }

 private:
  // A picture's range begins at its time, and ends where the run does.
  void chooseTimes() {
    std::optional<double> time = parseTime("--time", asked_.time, system_->model);
    const std::optional<double> end = parseTime("--end", asked_.end, system_->model);
    isStatic_ = options_.isStatic;
    if (isPng(options_.file) && !time && !end && !isOverTime_ && !isStatic_) {
      const StoredScene scene = loadScene(options_.file);
      isStatic_ = scene.isStatic;
      time = std::max(scene.time, 0.0);
      motion_ = motionOf(scene, *system_);
    }
    if (isStatic_ && isOverTime_) {
      throw InputError("--static gives one pose, and so no video or strobe. Leave it out.");
    }
    if (isOverTime_) {
      job_.range = {time.value_or(0), end.value_or(system_->settings.solver.endTime)};
    } else {
      job_.range.from = time.value_or(end.value_or(0));
      job_.range.to = std::max(job_.range.from, end.value_or(0));
    }
  }

  int solve(const std::vector<double>& stops) {
    const SystemPointer system = compile(endingAt(job_.range.to, system_->model), system_.get());
    Simulation simulation(system, isStatic_ ? Analysis::Statics : Analysis::Dynamics);
    recorder_.begin(system);
    simulation.setSampleListener(
        [&](const Readout& now) { recorder_.addSample(simulation.snapshotOf(now)); });
    const auto keepInstant = [&] {
      if (simulation.time() > recorder_.recording()->span().to) {
        recorder_.addInstant(simulation.snapshot());
      }
    };
    const int status = simulate(options_, simulation, {}, {stops, keepInstant});
    if (status == exitSuccess && motion_) {
      simulation.setMotion(*motion_);
      recorder_.addChange({simulation.time(), system->model});
      recorder_.addInstant(simulation.snapshot());
    }
    return status;
  }

  const Options& options_;
  const RenderOptions& asked_;
  ExportJob job_;
  SystemPointer system_;
  bool isOverTime_ = false;
  bool isStatic_ = false;
  std::shared_ptr<const State> motion_;  // Of a picture whose run was changed on the way.
  Recorder recorder_;
};

}  // namespace

int renderModel(const Options& options) {
  return RenderCommand(options).carryOut();
}

}  // namespace pivotry
