#include "engine/study/job.h"

#include <fmt/core.h>

#include "engine/core/version.h"
#include "engine/editing/mesh_shapes.h"
#include "engine/io/model_file.h"
#include "engine/model/subroutine.h"
#include "engine/study/result_json.h"

namespace pivotry {
namespace {

// One that was not found keeps its name, and the case then says that it is missing.
Model withSubroutinesAt(const Model& model, const Json& paths,
                        const std::filesystem::path& origin) {
  ModelEdit edit(model);
  for (const Item* item : model.items()) {
    for (const Record::Entry& entry : item->values.given()) {
      if (const SubroutineFile* file = subroutineFileIn(entry.value)) {
        edit.set(
            item->id, item->values.table()[entry.row].name,
            trustedSubroutine(paths.value(file->name(), file->name()), {origin.parent_path()}));
      }
    }
  }
  return edit.result();
}

}  // namespace

std::string writeJob(const Study& study, std::size_t index) {
  Json subroutines = Json::object();
  for (const auto& [name, path] : study.subroutines()) {
    subroutines[name] = path.string();
  }
  return toLine({{"release", version()},
                 {"analysis", study.procedure().analysis},
                 {"measureFrom", study.procedure().measureFrom},
                 {"origin", study.origin().string()},
                 {"hasCode", study.hasCode()},
                 {"subroutines", subroutines},
                 {"model", writeModel(withoutMeshFiles(study.modelOf(index)))}});
}

Job readJob(std::string_view line) {
  const Json json = parseJson(line);
  if (const std::string release = json.value("release", ""); release != version()) {
    throw InputError(
        fmt::format("the study is run by Pivotry {}, and this worker has {}. Install the same.",
                    release, version()));
  }
  const std::string origin = json.at("origin");
  const std::string model = json.at("model");
  return {withSubroutinesAt(readModel(model), json.at("subroutines"), origin),
          {json.at("analysis"), json.at("measureFrom")},
          origin,
          json.at("hasCode")};
}

std::string writeResult(const CaseResult& result) {
  return toLine(toJson(result));
}

CaseResult readResult(std::string_view line) {
  try {
    return resultFrom(Json::parse(line));
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("the worker's answer cannot be read: {}", error.what()));
  }
}

}  // namespace pivotry
