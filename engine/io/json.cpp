#include "engine/io/json.h"

#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"

namespace pivotry {
namespace {

constexpr std::size_t deepestNesting = 32;
constexpr std::size_t mostKeys = 10000;

// A first pass, for what the parser would accept in silence or choke on.
class Checker final : public Json::json_sax_t {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool string(string_t& value) override {
    if (!levels_.empty() && levels_.back().lastKey == "name") {
      levels_.back().name = value;
    }
    return true;
  }

  bool key(string_t& key) override {
    Level& level = levels_.back();
    if (!level.keys.insert(key).second) {
      throw InputError(level.name, fmt::format("{} is given twice. Keep one of them.", quote(key)));
    }
    if (level.keys.size() > mostKeys) {
      throw InputError(fmt::format("an object has more than the limit of {} keys.", mostKeys));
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
    std::set<std::string> keys;
    std::string lastKey;
    std::string name;
  };

  bool enter() {
    if (levels_.size() == deepestNesting) {
      throw InputError(
          fmt::format("the file is nested more than {} deep, which no model is.", deepestNesting));
    }
    levels_.emplace_back();
    return true;
  }

  bool leave() {
    levels_.pop_back();
    return true;
  }

  std::vector<Level> levels_;
};

}  // namespace

Json parseJson(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw InputError("the file is in UTF-16, but must be in UTF-8. Save it again as UTF-8.");
  }
  if (trim(text).empty()) {
    throw InputError("the file is empty.");
  }
  Checker checker;
  Json::sax_parse(text, &checker);
  return Json::parse(text);
}

}  // namespace pivotry
