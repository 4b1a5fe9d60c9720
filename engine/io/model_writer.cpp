#include <cmath>
#include <span>
#include <sstream>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/json.h"
#include "engine/io/model_file.h"
#include "engine/model/file_paths.h"
#include "engine/model/subroutine.h"

// The layout is one line for each item or setting, so that files read well and compare well.

namespace pivotry {
namespace {

using Lines = std::vector<std::string>;

std::string toText(const Scalar& scalar) {
  const bool isPlain = !scalar.isExpression() && std::isfinite(scalar.number());
  // JSON reads -0 as 0.
  return isPlain ? formatNumber(scalar.number() + 0.0) : jsonString(scalar.text());
}

std::string toText(std::span<const Scalar> scalars) {
  Lines elements;
  for (const Scalar& scalar : scalars) {
    elements.push_back(toText(scalar));
  }
  return elements.size() == 1 ? elements[0] : fmt::format("[{}]", join(elements, ", "));
}

std::string toText(const Model& model, const Parameter& parameter, const Value& value) {
  if (value.is<bool>()) {
    return value.as<bool>() ? "true" : "false";
  }
  if (value.is<std::string>()) {
    return jsonString(value.as<std::string>());
  }
  if (value.is<ItemId>()) {
    return jsonString(model.at(value.as<ItemId>()).name);
  }
  if (value.is<ItemIds>()) {
    Lines names;
    for (const ItemId id : value.references()) {
      names.push_back(jsonString(model.at(id).name));
    }
    return fmt::format("[{}]", join(names, ", "));
  }
  const std::span<const Scalar> scalars = value.as<Scalars>();
  if (!parameter.hasRows()) {
    return toText(scalars);
  }
  Lines rows;
  for (std::size_t first = 0; first < scalars.size(); first += parameter.components.size()) {
    rows.push_back(toText(scalars.subspan(first, parameter.components.size())));
  }
  return fmt::format("[{}]", join(rows, ", "));
}

std::string member(const std::string& key, const std::string& text) {
  return jsonString(key) + ": " + text;
}

std::string codeText(const std::string& owner, const std::string& key, const CodeFunction* code) {
  if (code == nullptr || code->name().empty()) {
    const bool knowsWhy = code != nullptr && !code->whyNameless().empty();
    throw InputError(owner, fmt::format("{} is program code, which cannot be saved. {}", key,
                                        knowsWhy ? code->whyNameless() : "Use expressions."));
  }
  return fmt::format("{{{}}}", member("python", jsonString(code->name())));
}

// Whatever is written must load again.
std::string scriptText(const Item& item) {
  const Json data = Json::parse(item.scriptData, nullptr, false);
  if (!data.is_object()) {
    throw InputError(
        item.name, fmt::format("its script data {} cannot be saved, since it is not a JSON object "
                               "of finite numbers and text.",
                               quote(item.scriptData)));
  }
  return data.dump();
}

Lines changedValues(const Model& model, const Record& record, const std::string& owner = {}) {
  Lines members;
  for (std::size_t row = 0; row < record.size(); ++row) {
    const std::string& key = record.table()[row].name;
    if (const SubroutineFile* file = subroutineFileIn(record[row])) {
      members.push_back(member(key, jsonString(file->name())));
    } else if (record[row].is<FunctionPointer>()) {
      members.push_back(member(key, codeText(owner, key, codeIn(record[row]))));
    } else if (!record.isDefault(row)) {
      members.push_back(member(key, toText(model, record.table()[row], record[row])));
    }
  }
  return members;
}

void addSection(Lines& sections, const std::string& key, std::string_view brackets,
                const Lines& lines) {
  if (!lines.empty()) {
    sections.push_back(member(
        key, fmt::format("{}\n    {}\n  {}", brackets[0], join(lines, ",\n    "), brackets[1])));
  }
}

}  // namespace

const char* keyOf(SettingsGroup group) {
  constexpr std::array keys = {"solver", "view", "camera"};
  return keys.at(static_cast<std::size_t>(group));
}

std::string jsonString(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string writeModel(const Model& model) {
  Lines sections{member("format", std::to_string(modelFormatNumber))};
  if (!model.description().empty()) {
    sections.push_back(member("description", jsonString(model.description())));
  }
  Lines parameters;
  for (const NamedParameter& parameter : model.parameters()) {
    parameters.push_back(member(parameter.name, toText(parameter.value)));
  }
  addSection(sections, "parameters", "{}", parameters);
  for (const SettingsGroup group : settingsGroups) {
    addSection(sections, keyOf(group), "{}", changedValues(model, model.settings(group)));
  }
  Lines items;
  for (const Item* item : model.items()) {
    Lines members = changedValues(model, item->values, item->name);
    members.insert(members.begin(), {member("type", jsonString(item->type->name)),
                                     member("name", jsonString(item->name))});
    if (!item->scriptData.empty()) {
      members.push_back(member("script", scriptText(*item)));
    }
    items.push_back(fmt::format("{{{}}}", join(members, ", ")));
  }
  addSection(sections, "items", "[]", items);

  Lines code;
  std::istringstream lines(model.code());
  for (std::string line; std::getline(lines, line);) {
    code.push_back(jsonString(line));
  }
  addSection(sections, "python", "[]", code);
  return fmt::format("{{\n  {}\n}}\n", join(sections, ",\n  "));
}

void saveModel(const Model& model, const std::filesystem::path& path) {
  writeJsonFile(path, writeModel(withFilesSeenFrom(model, path.parent_path())));
}

}  // namespace pivotry
