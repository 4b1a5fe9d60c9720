#include "engine/study/result_json.h"

#include <limits>

namespace pivotry {

NLOHMANN_JSON_SERIALIZE_ENUM(CaseStatus,  // NOLINT(modernize-avoid-c-arrays)
                             {{CaseStatus::Lost, "lost"},
                              {CaseStatus::Failed, "failed"},
                              {CaseStatus::Solved, "ok"}})

Json toJson(const CaseResult& result, const Headings& known) {
  Json json = {{"status", result.status}};
  if (!result.warnings.empty()) {
    json["warnings"] = result.warnings;
  }
  if (result.status != CaseStatus::Solved) {
    json["reason"] = result.reason;
    return json;
  }
  if (!known || *known != *result.outputs) {
    json["outputs"] = *result.outputs;
  }
  json["values"] = result.values;
  return json;
}

CaseResult resultFrom(const Json& json, const Headings& known) {
  CaseResult result{.status = json.at("status").get<CaseStatus>(),
                    .warnings = json.value("warnings", "")};
  if (result.status != CaseStatus::Solved) {
    result.reason = json.at("reason").get<std::string>();
    return result;
  }
  using Names = std::vector<std::string>;
  const bool repeatsOutputs = known && !json.contains("outputs");
  result.outputs =
      repeatsOutputs ? known : std::make_shared<Names>(json.at("outputs").get<Names>());
  for (const Json& value : json.at("values")) {
    result.values.push_back(value.is_null() ? std::numeric_limits<double>::quiet_NaN()
                                            : value.get<double>());
  }
  return result;
}

std::string toLine(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pivotry
