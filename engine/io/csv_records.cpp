#include "engine/io/csv_records.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"

namespace pivotry {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  /// Returns whether a record follows.
  bool skipEmptyLines(bool skipsComments) {
    while (!rest_.empty()) {
      const std::string_view text = trim(restOfLine());
      const bool isComment = skipsComments && text.starts_with('#');
      if (text.find_first_not_of(",;\t\" ") != std::string_view::npos && !isComment) {
        return true;
      }
      skipLine();
    }
    return false;
  }

  char takeSeparator() {
    const std::string_view text = restOfLine();
    if (text.starts_with("sep=") && text.size() == 5) {  // Excel's way to say it.
      skipLine();
      return text.back();
    }
    const std::size_t first = trim(text).find_first_of(",;\t");
    return first == std::string_view::npos ? ',' : trim(text)[first];
  }

  CsvRecord takeRecord(char separator) {
    CsvRecord record{line_, {takeField(separator)}};
    while (rest_.starts_with(separator)) {
      rest_.remove_prefix(1);
      record.fields.push_back(takeField(separator));
    }
    skipLine();
    return record;
  }

 private:
  std::string_view restOfLine() const { return rest_.substr(0, rest_.find_first_of("\r\n")); }

  void skipLine() {
    rest_.remove_prefix(restOfLine().size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++line_;
  }

  std::string takeField(char separator) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    std::string field = rest_.starts_with('"') ? takeQuoted() : "";
    const std::string_view plain =
        rest_.substr(0, rest_.find_first_of(std::string{separator, '\r', '\n'}));
    rest_.remove_prefix(plain.size());
    return std::string(trim(field.append(plain)));
  }

  // A doubled quote is the end of one quoted piece and the start of the next.
  std::string takeQuoted() {
    std::vector<std::string> pieces;
    while (rest_.starts_with('"')) {
      const std::size_t end = rest_.find('"', 1);
      if (end == std::string_view::npos) {
        throw InputError(fmt::format("line {}: a quote is never closed. Add the other.", line_));
      }
      pieces.emplace_back(rest_.substr(1, end - 1));
      line_ += static_cast<int>(std::ranges::count(pieces.back(), '\n'));
      rest_.remove_prefix(end + 1);
    }
    return join(pieces, "\"");
  }

  std::string_view rest_;
  int line_ = 1;
};

}  // namespace

CsvRecords readCsvRecords(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("the file is not text in UTF-8. Save it from the spreadsheet as 'CSV UTF-8'.");
  }
  Scanner scanner(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
  CsvRecords file;
  if (scanner.skipEmptyLines(true)) {
    file.separator = scanner.takeSeparator();
  }
  while (scanner.skipEmptyLines(file.records.empty())) {
    file.records.push_back(scanner.takeRecord(file.separator));
  }
  return file;
}

}  // namespace pivotry
