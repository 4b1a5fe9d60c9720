#include "support/foreign_habits.h"

#include <clocale>
#include <stdexcept>

#include <fmt/core.h>
#include <iconv.h>

namespace pivotry::test {

GermanLocale::GermanLocale()
    : earlier_(std::setlocale(LC_ALL, nullptr)),
      path_("LOCPATH", folder_ / ""),
      name_("LC_ALL", "de_DE.UTF-8") {
  const std::string command =
      fmt::format("localedef -i de_DE -f UTF-8 '{}'", (folder_ / "de_DE.UTF-8").string());
  if (std::system(command.c_str()) != 0 || std::setlocale(LC_ALL, "") == nullptr ||
      std::to_string(0.5) != "0,500000") {
    throw std::runtime_error("The German locale cannot be made. Install the package 'locales'.");
  }
}

GermanLocale::~GermanLocale() {
  std::setlocale(LC_ALL, earlier_.c_str());
}

std::string savedOnWindows(std::string_view text, const std::string& encoding) {
  std::string marked = encoding.starts_with("UTF") ? "\uFEFF" : "";
  for (const char letter : text) {
    marked += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  std::string bytes(2 * marked.size(), '\0');
  char* input = marked.data();
  char* output = bytes.data();
  std::size_t inputLeft = marked.size();
  std::size_t outputLeft = bytes.size();
  iconv_t converter = iconv_open(encoding.c_str(), "UTF-8");
  iconv(converter, &input, &inputLeft, &output, &outputLeft);
  iconv_close(converter);
  if (inputLeft != 0) {
    throw std::runtime_error("The text cannot be written in " + encoding);
  }
  bytes.resize(bytes.size() - outputLeft);
  return bytes;
}

}  // namespace pivotry::test
