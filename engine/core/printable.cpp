#include "engine/core/printable.h"

#include <array>
#include <bit>

#include <fmt/core.h>

namespace pivotry {
namespace {

bool isPrintableCode(char32_t code) {
  const bool isControl = code < U' ' || (code >= 0x7F && code < 0xA0);
  const bool isSurrogate = code >= 0xD800 && code < 0xE000;
  const bool isNoCharacter = code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
  return code == U'\n' || code == U'\t' || !(isControl || isSurrogate || isNoCharacter);
}

// In bytes, or 0 if the text does not begin with a printable character.
std::size_t lengthOfPrintable(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  const std::size_t length = std::countl_one(first);
  if (length == 0) {
    return isPrintableCode(first) ? 1 : 0;
  }
  if (length == 1 || length > 4 || length > text.size()) {
    return 0;
  }
  char32_t code = first & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if (std::countl_one(byte) != 1) {
      return 0;
    }
    code = (code << 6U) | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 5> leastOfLength = {0, 0, 0x80, 0x800, 0x10000};
  return code >= leastOfLength.at(length) && isPrintableCode(code) ? length : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = lengthOfPrintable(text);
    if (length > 0) {
      result += text.substr(0, length);
    } else if (!text.starts_with("\r\n")) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  return result;
}

}  // namespace pivotry
