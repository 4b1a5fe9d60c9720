#include <cmath>

#include <fmt/core.h>

#include "app/commands.h"
#include "engine/core/text.h"
#include "engine/model/model_edit.h"
#include "engine/system/compile.h"
#include "render/renderer.h"
#include "render/scene/build_scene.h"

namespace pivotry {
namespace {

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

SystemPointer endingAt(const std::string& time, const System& system) {
  try {
    ModelEdit edit(system.model);
    edit.setSetting("timeIntegration.endTime", time);
    return compile(edit.result(), &system);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--time sets the end of the run, and {}", error.what()));
  }
}

}  // namespace

int renderModel(const Options& options) {
  const auto [width, height] = parseSize(options.size);
  checkImagePath(options.output);
  Simulation simulation(endingAt(options.time, *loadSystem(options)),
                        options.isStatic ? Analysis::Statics : Analysis::Dynamics);
  if (const int status = simulate(options, simulation); status != exitSuccess) {
    return status;
  }

  const Snapshot snapshot = simulation.snapshot();
  View view = View{.settings = snapshot.system->settings.view}.resized(width, height);
  view.camera = cameraOf(snapshot, view.aspect());
  saveImage(Renderer().render(snapshot, view).image, options.output);
  fmt::print("Wrote {} ({}x{}, t = {:g} s)\n", options.output, width, height, snapshot.time);
  return exitSuccess;
}

}  // namespace pivotry
