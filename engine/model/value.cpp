#include "engine/model/value.h"

#include <algorithm>

#include "engine/core/text.h"

namespace pivotry {

namespace {

// Text that is pasted from a document has typographic blanks and signs.
std::string plainSpelling(std::string_view typed) {
  static const std::vector<std::pair<std::string_view, std::string_view>> spellings = {
      {"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "}, {"\u2212", "-"}, {"\u2013", "-"},
      {"×", "*"},      {"·", "*"},      {"²", "^2"},     {"³", "^3"}};
  std::string text;
  while (!typed.empty()) {
    const auto special =
        std::find_if(spellings.begin(), spellings.end(),
                     [&](const auto& spelling) { return typed.starts_with(spelling.first); });
    text += special != spellings.end() ? special->second : typed.substr(0, 1);
    typed.remove_prefix(special != spellings.end() ? special->first.size() : 1);
  }
  return std::string(trim(text));
}

}  // namespace

Scalar::Scalar(std::string_view text) {
  std::string plain = plainSpelling(text);
  if (const std::optional<double> number = parseNumber(plain)) {
    number_ = *number;
  } else {
    expression_ = std::make_shared<const std::string>(std::move(plain));
  }
}

std::string Scalar::text() const {
  return expression_ ? *expression_ : formatNumber(number_);
}

constinit const Scalars SharedScalars::none;

SharedScalars::SharedScalars(Scalars numbers)
    : numbers_(numbers.empty() ? nullptr : std::make_shared<const Scalars>(std::move(numbers))) {}

std::span<const ItemId> Value::references() const {
  if (is<ItemIds>()) {
    return as<ItemIds>();
  }
  return is<ItemId>() ? std::span(&as<ItemId>(), 1) : std::span<const ItemId>();
}

}  // namespace pivotry
