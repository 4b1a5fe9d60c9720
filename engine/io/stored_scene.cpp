#include "engine/io/stored_scene.h"

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/json.h"
#include "engine/io/model_file.h"
#include "engine/io/state_file.h"

namespace pivotry {
namespace {

constexpr const char* sceneFormatKey = "pivotryScene";
constexpr int sceneFormatNumber = 1;

const Json& fieldOf(const Json& root, const char* key, bool (Json::*isOfItsKind)() const noexcept,
                    std::string_view kind) {
  if (!root.contains(key) || !(root[key].*isOfItsKind)()) {
    throw InputError(fmt::format(
        "the picture's scene is damaged: '{}' must be {}. Export it again.", key, kind));
  }
  return root[key];
}

}  // namespace

std::string writeScene(const StoredScene& scene) {
  const Json root = {{sceneFormatKey, sceneFormatNumber},
                     {"time", scene.time},
                     {"static", scene.isStatic},
                     {"model", writeModel(scene.model)},
                     {"state", scene.state}};
  return root.dump(1, ' ', false, Json::error_handler_t::replace);
}

StoredScene readScene(std::string_view text) {
  const Json root = parseJson(text);
  if (fieldOf(root, sceneFormatKey, &Json::is_number, "a number") != sceneFormatNumber) {
    throw InputError(fmt::format(
        "the picture's scene has format {}, and this Pivotry reads format {}. Use a newer one.",
        quote(root[sceneFormatKey].dump()), sceneFormatNumber));
  }
  StoredScene scene{readModel(fieldOf(root, "model", &Json::is_string, "text").get<std::string>()),
                    fieldOf(root, "time", &Json::is_number, "a number"),
                    fieldOf(root, "static", &Json::is_boolean, "true or false"),
                    fieldOf(root, "state", &Json::is_string, "text")};
  if (!scene.isStatic && scene.time < 0) {
    throw InputError(
        "the picture's scene is damaged: its time is before the start. Export it again.");
  }
  return scene;
}

std::shared_ptr<const State> motionOf(const StoredScene& scene, const System& system) {
  if (scene.state.empty()) {
    return nullptr;
  }
  std::vector<Diagnostic> notesOnResuming;
  return std::make_shared<State>(readState(scene.state, system, notesOnResuming).state);
}

}  // namespace pivotry
