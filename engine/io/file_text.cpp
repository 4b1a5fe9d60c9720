#include "engine/io/file_text.h"

#include <algorithm>
#include <cstdint>

#include <fmt/core.h>
#include <iconv.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/findings.h"

namespace pivotry {
namespace {

using namespace std::string_view_literals;

struct Conversion {
  std::string text;  // As far as the bytes were valid.
  bool isWhole = false;
};

// iconv takes codes above U+10FFFF for UTF-8, and neither JSON nor Python does.
bool isBeyondUnicode(unsigned char first, unsigned char second) {
  return first > 0xF4U || (first == 0xF4U && second >= 0x90U);
}

Conversion toUtf8(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(atLine(
        1, fmt::format("the encoding {} is unknown. Save the file as UTF-8.", quote(encoding))));
  }
  const std::size_t mostGrowth = encoding == "UTF-8" ? 1 : 3;
  std::string text(mostGrowth * bytes.size(), '\0');
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it.
  char* output = text.data();
  std::size_t inputLeft = bytes.size();
  std::size_t outputLeft = text.size();
  iconv(converter, &input, &inputLeft, &output, &outputLeft);
  iconv_close(converter);
  text.resize(text.size() - outputLeft);
  const auto beyond = std::ranges::adjacent_find(text, isBeyondUnicode);
  const bool isWhole = inputLeft == 0 && beyond == text.end();
  text.erase(beyond, text.end());
  return {std::move(text), isWhole};
}

// Null if it is not UTF-16. Without a mark, the first two letters are taken to be ASCII.
const char* wideEncodingOf(std::string_view bytes) {
  const auto hasZerosFrom = [bytes](std::size_t first) {
    return bytes.size() >= 4 && bytes[first] == '\0' && bytes[first + 2] == '\0' &&
           bytes[1 - first] != '\0';
  };
  if (bytes.starts_with("\xFF\xFE") || hasZerosFrom(1)) {
    return "UTF-16LE";
  }
  return bytes.starts_with("\xFE\xFF") || hasZerosFrom(0) ? "UTF-16BE" : nullptr;
}

void unifyLineEnds(std::string& text) {
  std::size_t size = 0;
  char previous = '\0';
  for (const char letter : text) {
    if (letter != '\n' || previous != '\r') {
      text[size++] = letter == '\r' ? '\n' : letter;
    }
    previous = letter;
  }
  text.resize(size);
}

int lineAfter(std::string_view text) {
  return 1 + static_cast<int>(std::ranges::count(text, '\n'));
}

}  // namespace

std::string decodeText(std::string_view bytes, const std::string& legacyEncoding) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  const char* wideEncoding = wideEncodingOf(bytes);
  if (bytes.starts_with(byteOrderMark)) {
    bytes.remove_prefix(byteOrderMark.size());
  }
  std::string encoding = wideEncoding != nullptr ? wideEncoding : "UTF-8";
  Conversion conversion = toUtf8(bytes, encoding);
  if (!conversion.isWhole && wideEncoding == nullptr) {
    encoding = legacyEncoding;
    conversion = toUtf8(bytes, encoding);
  }
  std::string text = std::move(conversion.text);
  if (text.starts_with(byteOrderMark)) {
    text.erase(0, byteOrderMark.size());
  }
  unifyLineEnds(text);
  text.erase(text.find_last_not_of("\0\x1A"sv) + 1);  // Padding, and the end of a DOS file.

  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    throw InputError(atLine(lineAfter(std::string_view(text).substr(0, zero)),
                            "the file holds binary data, but this format is text. Check that it "
                            "is the right file, and that it is not compressed."));
  }
  if (!conversion.isWhole) {
    throw InputError(
        atLine(lineAfter(text),
               fmt::format("a character is not valid in {}. Save the file as UTF-8.", encoding)));
  }
  return text;
}

}  // namespace pivotry
