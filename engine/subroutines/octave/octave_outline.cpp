#include "engine/subroutines/octave/octave_outline.h"

#include <algorithm>

#include "engine/core/text.h"

namespace pivotry {
namespace {

bool isNameLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || isDigit(letter) ||
         letter == '_';
}

std::string_view leadingName(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, isNameLetter)};
}

// `text` follows the keyword: "name", "result = name" or "[a, b] = name", and then arguments.
std::string declaredName(std::string_view text) {
  std::string_view name;
  bool isInBrackets = false;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("...")) {
      length = std::min(text.find('\n'), text.size() - 1) + 1;
    } else if (isNameLetter(text[0])) {
      name = leadingName(text);
      length = name.size();
    } else if (text[0] == '[' || text[0] == ']') {
      isInBrackets = text[0] == '[';
    } else if (!isInBrackets && std::string_view("(,;%#\n").find(text[0]) != text.npos) {
      break;
    }
    text.remove_prefix(length);
  }
  return std::string(name);
}

}  // namespace

OctaveOutline outlineOf(std::string_view text) {
  constexpr std::string_view keyword = "function";
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

  OctaveOutline outline{{}, text.size(), text.size()};
  int commentDepth = 0;
  std::size_t start = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  while (start < text.size()) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line = trim(text.substr(start, end - start));
    if (line == "%{" || line == "#{") {
      ++commentDepth;
    } else if (commentDepth > 0) {
      commentDepth -= line == "%}" || line == "#}" ? 1 : 0;
    } else if (!line.empty() && line[0] != '%' && line[0] != '#') {
      outline.firstCode = std::min(outline.firstCode, start);
      if (leadingName(line) == keyword) {
        outline.firstFunction = std::min(outline.firstFunction, start);
        outline.functions.push_back(
            declaredName(text.substr(text.find(keyword, start) + keyword.size())));
      }
    }
    start = end + 1;
  }
  return outline;
}

bool isOctaveName(std::string_view text) {
  return !text.empty() && !isDigit(text[0]) && leadingName(text) == text;
}

}  // namespace pivotry
