#include <algorithm>
#include <functional>
#include <map>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/io/findings.h"
#include "engine/io/json.h"
#include "engine/io/model_file.h"
#include "engine/io/tables/table_entry.h"
#include "engine/items/registry.h"
#include "engine/model/code.h"
#include "engine/model/file_paths.h"
#include "engine/model/model_edit.h"

namespace pivotry {
namespace {

[[noreturn]] void refuse(const std::string& item, std::string_view key, const Json& found,
                         std::string_view rule) {
  throw InputError(item, fmt::format("{} is {}, but must be {}.", key, quote(found.dump()), rule));
}

Scalar toScalar(const std::string& item, std::string_view key, const Json& json) {
  if (json.is_number()) {
    return json.get<double>();
  }
  if (!json.is_string()) {
    refuse(item, key, json, "a number, or an expression in quotes");
  }
  return json.get<std::string>();
}

// As a user would type it, so that the length of each row is checked where that is.
std::string toTableText(const std::string& item, std::string_view key, const Json& rows) {
  const std::string element = fmt::format("an element of {}", key);
  std::vector<std::string> lines;
  for (const Json& row : rows) {
    if (!row.is_array() || row.empty()) {
      refuse(item, fmt::format("a row of {}", key), row, "a list of numbers");
    }
    std::vector<std::string> cells;
    for (const Json& cell : row) {
      cells.push_back(toScalar(item, element, cell).text());
    }
    lines.push_back(join(cells, ", "));
  }
  return join(lines, "; ");
}

FunctionPointer toFunction(const std::string& item, std::string_view key, const Json& json) {
  const Json& name = json["python"];
  if (json.size() != 1 || !name.is_string() || trim(name.get_ref<const std::string&>()).empty()) {
    refuse(item, key, json, R"({"python": "NAME"}, with the name of a function)");
  }
  return unloadedCode(name.get<std::string>());
}

Value toValue(const std::string& item, std::string_view key, const Json& json) {
  if (json.is_boolean()) {
    return json.get<bool>();
  }
  if (json.is_string()) {
    return json.get<std::string>();
  }
  if (json.is_object() && json.contains("python")) {
    return toFunction(item, key, json);
  }
  if (!json.is_array()) {
    return Scalars{toScalar(item, key, json)};
  }
  if (!json.empty() && json.front().is_array()) {
    return toTableText(item, key, json);
  }
  const std::string element = fmt::format("an element of {}", key);
  Scalars scalars;
  for (const Json& each : json) {
    scalars.push_back(toScalar(item, element, each));
  }
  return scalars;
}

std::string toCode(const Json& lines) {
  if (!lines.is_array() ||
      !std::all_of(lines.begin(), lines.end(), std::mem_fn(&Json::is_string))) {
    refuse("", "python", lines, "a list of lines, each in quotes");
  }
  std::string code;
  for (const Json& line : lines) {
    code += line.get<std::string>() + "\n";
  }
  return code;
}

const ItemType& typeInAnyCase(const std::string& name) {
  static const std::map<std::string, const ItemType*> byLowerName = [] {
    std::map<std::string, const ItemType*> types;
    for (const ItemType& type : itemTypes()) {
      types[toLower(type.name)] = &type;
      types[toLower(type.alias.empty() ? type.name : type.alias)] = &type;
    }
    return types;
  }();
  const auto found = byLowerName.find(toLower(name));
  return found != byLowerName.end() ? *found->second : itemType(name);
}

void checkFormat(const Json& root) {
  if (!root.is_object() || !root.contains("format")) {
    throw InputError(
        fmt::format("this is not a Pivotry model, which is a JSON object with \"format\": {}.",
                    modelFormatNumber));
  }
  const Json& format = root["format"];
  if (format.is_number() && format > modelFormatNumber) {
    throw InputError(
        fmt::format("the file has format {}, and this Pivotry reads up to format {}. "
                    "Open it with a newer Pivotry.",
                    format.dump(), modelFormatNumber));
  }
  if (format != modelFormatNumber) {
    refuse("", "format", format, fmt::format("the number {}", modelFormatNumber));
  }
}

class Reader {
 public:
  /// `folder` is that of the model's file, if it has one.
  explicit Reader(std::optional<std::filesystem::path> folder) : folder_(std::move(folder)) {}

  Model read(const Json& root) {
    for (const auto& entry : root.items()) {
      errors_.attempt(0, [&] { readSection(entry.key(), entry.value()); });
    }
    errors_.throwIfErrors();
    return edit_.result();
  }

 private:
  void readSection(const std::string& key, const Json& section) {
    const std::vector<std::string> known = {"format", "description", "parameters", "solver",
                                            "view",   "camera",      "items",      "python"};
    if (std::find(known.begin(), known.end(), key) == known.end()) {
      throw InputError(fmt::format("{} is not a known key. {}", quote(key),
                                   suggest(key, known, "Use " + listNames(known, "or") + ".")));
    }
    if (key == "description") {
      if (!section.is_string()) {
        refuse("", key, section, "text in quotes");
      }
      edit_.setDescription(section.get<std::string>());
    } else if (key == "python") {
      edit_.setCode(toCode(section));
    } else if (key == "items") {
      readItems(section);
    } else if (key != "format") {
      readValues(key, section);
    }
  }

  // The keys of settings are unique, so a setting is understood under any of the three headings.
  void readValues(const std::string& key, const Json& section) {
    if (!section.is_object()) {
      refuse("", key, section, "an object of names and values");
    }
    for (const auto& entry : section.items()) {
      errors_.attempt(0, [&] {
        if (key == "parameters") {
          edit_.setParameter(entry.key(), toScalar("", entry.key(), entry.value()));
        } else {
          edit_.setSetting(entry.key(), toValue("", entry.key(), entry.value()));
        }
      });
    }
  }

  // All items first, so that a reference may name one that comes later.
  void readItems(const Json& items) {
    if (!items.is_array()) {
      refuse("", "items", items, "a list");
    }
    std::vector<ItemId> ids;
    for (const Json& item : items) {
      errors_.attempt(0, [&] { ids.push_back(addItem(item)); });
    }
    if (ids.size() != items.size()) {
      return;  // References to the missing ones would only add noise.
    }
    // After each result() the edit copies its list of items, so that is not asked for each item.
    const Model named = edit_.result();
    for (std::size_t index = 0; index < ids.size(); ++index) {
      for (const auto& entry : items[index].items()) {
        errors_.attempt(0, [&] { readEntry(named, ids[index], entry.key(), entry.value()); });
      }
    }
    // Last, since the units of a table's columns depend on other values and other items.
    const Model model = edit_.result();
    std::ptrdiff_t cellCount = 0;
    for (const CsvEntry& entry : csvEntries_) {
      errors_.attempt(0, [&] { cellCount += readCsvEntry(model, entry); });
      if (cellCount > mostJsonValues) {
        throw InputError(fmt::format(
            "the model's CSV files have more than the limit of {} numbers. Thin them out.",
            mostJsonValues));
      }
    }
  }

  struct CsvEntry {
    ItemId item;
    std::string key;
    const Json* json = nullptr;
  };

  // Returns the count of its numbers.
  std::ptrdiff_t readCsvEntry(const Model& model, const CsvEntry& entry) {
    const Item& item = model.at(entry.item);
    Scalars cells;
    try {
      const std::size_t row = item.values.rowOf(entry.key);
      if (item.values.table()[row].kind != Parameter::Kind::Table || !folder_) {
        throw InputError("only a table in a model's own file can name a CSV file. Give numbers.");
      }
      cells = readTableEntry(*entry.json, tableShapeOf(item.values, row, model), *folder_);
    } catch (const InputError& error) {
      throw InputError(item.name, fmt::format("{}: {}", entry.key, error.what()));
    }
    const std::ptrdiff_t count = std::ssize(cells);
    edit_.set(entry.item, entry.key, std::move(cells));
    return count;
  }

  void readEntry(const Model& named, ItemId id, const std::string& key, const Json& value) {
    const std::string& name = named.at(id).name;
    if (key == "script") {
      if (!value.is_object()) {
        refuse(name, key, value, "an object, as a Python script saved it");
      }
      edit_.setScriptData(id, value.dump());
    } else if (value.is_object() && value.contains("csv")) {
      csvEntries_.push_back({id, key, &value});
    } else if (takesReferences(edit_.item(id), key)) {
      edit_.set(id, key, toReferences(named, name, key, value));
    } else if (key != "type" && key != "name") {
      edit_.set(id, key, toValue(name, key, value));
    }
  }

  static bool takesReferences(const Item& item, const std::string& key) {
    const std::optional<std::size_t> row = item.values.find(key);
    return row && item.values.table()[*row].kind == Parameter::Kind::References;
  }

  static ItemIds toReferences(const Model& named, const std::string& owner, const std::string& key,
                              const Json& names) {
    if (!names.is_array() ||
        !std::all_of(names.begin(), names.end(), std::mem_fn(&Json::is_string))) {
      refuse(owner, key, names, "a list of the names of items, each in quotes");
    }
    ItemIds ids;
    try {
      for (const Json& name : names) {
        ids.push_back(named.at(name.get_ref<const std::string&>()).id);
      }
    } catch (const InputError& error) {
      throw InputError(owner, error.what());
    }
    return ids;
  }

  ItemId addItem(const Json& item) {
    for (const char* key : {"name", "type"}) {
      if (!item.is_object() || !item.contains(key) || !item[key].is_string()) {
        refuse("", "an item", item, fmt::format("an object with a \"{}\" in quotes", key));
      }
    }
    const auto name = item["name"].get<std::string>();
    const ItemType* type = nullptr;
    try {
      type = &typeInAnyCase(item["type"].get<std::string>());
    } catch (const InputError& error) {
      throw InputError(name, error.what());
    }
    return edit_.add(*type, name);
  }

  std::optional<std::filesystem::path> folder_;
  std::vector<CsvEntry> csvEntries_;
  ModelEdit edit_;
  Findings errors_;
};

Model readModelIn(std::optional<std::filesystem::path> folder, std::string_view text) {
  const Json root = parseJson(text);
  checkFormat(root);
  return Reader(std::move(folder)).read(root);
}

}  // namespace

Model readModel(std::string_view text) {
  return readModelIn(std::nullopt, text);
}

Model loadModel(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.parent_path();
  return withFilesIn(readModelIn(folder, readFile(path, largestJsonFile)), folder);
}

}  // namespace pivotry
