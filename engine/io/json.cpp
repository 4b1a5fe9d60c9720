#include "engine/io/json.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/file_text.h"
#include "engine/io/files.h"

namespace pivotry {
namespace {

constexpr std::size_t deepestNesting = 32;

// The library's own builder would accept a key twice, nest without end, and search all earlier keys
// for each new one.
class JsonBuilder final : public Json::json_sax_t {
 public:
  explicit JsonBuilder(std::size_t mostKeys) : mostKeys_(mostKeys) {}

  Json take() { return std::move(root_); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  // It gets only numbers with a minus, and -0 must keep that to read back as it was saved.
  bool number_integer(number_integer_t value) override {
    return value == 0 ? add(-0.0) : add(value);
  }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return enter(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return enter(Json::array()); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool string(string_t& value) override {
    if (!levels_.empty() && levels_.back().lastKey == "name") {
      levels_.back().name = value;
    }
    return add(value);
  }

  bool key(string_t& key) override {
    Level& level = levels_.back();
    if (!level.keys.insert(key).second) {
      throw InputError(level.name, fmt::format("{} is given twice. Keep one of them.", quote(key)));
    }
    if (level.keys.size() > mostKeys_) {
      throw InputError(fmt::format("an object has more than the limit of {} keys.", mostKeys_));
    }
    level.lastKey = key;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    constexpr std::size_t longestReason = 200;
    std::string reason = error.what();
    reason = reason.substr(reason.find(']') + 2, longestReason);
    // The bytes that were read last may be anything.
    reason = reason.substr(0, reason.find("; last read"));
    throw InputError(
        fmt::format("this is not valid JSON: {}. Look for a missing or extra comma, "
                    "quote or bracket there.",
                    reason));
  }

 private:
  struct Level {
    Json value;
    std::set<std::string> keys;
    std::string lastKey;
    std::string name;
  };

  bool enter(Json container) {
    if (levels_.size() == deepestNesting) {
      throw InputError(
          fmt::format("the file is nested more than {} deep, which no model is.", deepestNesting));
    }
    levels_.push_back({std::move(container)});
    return true;
  }

  bool leave() {
    Json value = std::move(levels_.back().value);
    levels_.pop_back();
    return add(std::move(value));
  }

  bool add(Json value) {
    if (levels_.empty()) {
      root_ = std::move(value);
    } else if (Level& level = levels_.back(); level.value.is_array()) {
      level.value.push_back(std::move(value));
    } else {
      level.value.get_ref<Json::object_t&>().emplace_back(level.lastKey, std::move(value));
    }
    return true;
  }

  std::size_t mostKeys_;
  Json root_ = Json::value_t::null;
  std::vector<Level> levels_;
};

}  // namespace

Json parseJson(std::string_view bytes, std::size_t mostKeys) {
  const std::string text = decodeText(bytes);
  if (trim(text).empty()) {
    throw InputError("the file is empty.");
  }
  const auto precedesValue = [](char sign) { return sign == ',' || sign == '[' || sign == '{'; };
  if (std::ranges::count_if(text, precedesValue) > mostJsonValues) {
    throw InputError(fmt::format(
        "the file has more than the limit of {} values. Thin out its tables and meshes.",
        mostJsonValues));
  }
  JsonBuilder builder(mostKeys);
  Json::sax_parse(text, &builder);
  return builder.take();
}

void writeJsonFile(const std::filesystem::path& path, std::string_view text, std::size_t mostKeys) {
  try {
    if (text.size() > largestJsonFile) {
      throw InputError(fmt::format(
          "the file would be larger than the limit of {} MB. Keep long tables and large meshes in "
          "files of their own, or make the model smaller.",
          largestJsonFile >> 20U));
    }
    parseJson(text, mostKeys);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not written, since it would not open again: {}",
                                 quote(path.filename().string()), error.what()));
  }
  writeFile(path, text);
}

}  // namespace pivotry
