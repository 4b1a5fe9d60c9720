#include "engine/io/csv_records.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/file_text.h"

namespace pivotry {
namespace {

constexpr std::size_t mostRowsBelowHeader = 1'000'000;
constexpr std::size_t mostCells = 20'000'000;

char firstSeparatorIn(std::string_view line) {
  const std::size_t first = line.find_first_of(",;\t");
  return first == std::string_view::npos ? ',' : line[first];
}

void skipComments(CsvScanner& scanner) {
  while (scanner.skipEmptyLines() && trim(scanner.restOfLine()).starts_with('#')) {
    scanner.skipLine();
  }
}

}  // namespace

bool CsvScanner::skipEmptyLines() {
  while (!rest_.empty() && restOfLine().find_first_not_of(",;\t\" ") == std::string_view::npos) {
    skipLine();
  }
  return !rest_.empty();
}

void CsvScanner::skipLine() {
  rest_.remove_prefix(restOfLine().size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
  ++line_;
}

std::optional<char> CsvScanner::takeStatedSeparator() {
  const std::string_view text = restOfLine();
  if (!text.starts_with("sep=") || text.size() != 5) {
    return std::nullopt;
  }
  skipLine();
  return text.back();
}

CsvRecord CsvScanner::takeRecord(char separator) {
  CsvRecord record{line_, {takeField(separator)}};
  while (takeSeparator(separator)) {
    if (record.fields.size() == mostFields) {
      throw InputError(fmt::format("line {}: it has more than the limit of {} columns.",
                                   record.line, mostFields));
    }
    record.fields.push_back(takeField(separator));
  }
  skipLine();
  return record;
}

bool CsvScanner::takeSeparator(char separator) {
  if (separator == ' ') {
    skipAny(" \t");
    return !rest_.empty() && rest_.front() != '\r' && rest_.front() != '\n';
  }
  const bool isNext = rest_.starts_with(separator);
  rest_.remove_prefix(isNext ? 1 : 0);
  return isNext;
}

std::string CsvScanner::takeField(char separator) {
  skipAny(separator == ' ' ? " \t" : " ");
  std::string field = rest_.starts_with('"') ? takeQuoted() : "";
  const auto endsField = [separator](char letter) {
    return letter == separator || letter == '\r' || letter == '\n' ||
           (letter == '\t' && separator == ' ');
  };
  const std::string_view plain(rest_.begin(), std::ranges::find_if(rest_, endsField));
  rest_.remove_prefix(plain.size());
  return std::string(trim(field.append(plain)));
}

// A doubled quote is the end of one quoted piece and the start of the next.
std::string CsvScanner::takeQuoted() {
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

void CsvScanner::skipAny(std::string_view letters) {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(letters), rest_.size()));
}

CsvRecords readCsvRecords(std::string_view bytes) {
  const std::string text = decodeText(bytes);
  CsvScanner scanner(text);
  skipComments(scanner);
  const std::optional<char> stated = scanner.takeStatedSeparator();
  skipComments(scanner);
  CsvRecords file{.separator = stated.value_or(firstSeparatorIn(trim(scanner.restOfLine())))};
  std::size_t cellCount = 0;
  while (scanner.skipEmptyLines()) {
    const CsvRecord& record = file.records.emplace_back(scanner.takeRecord(file.separator));
    cellCount += record.fields.size();
    if (file.records.size() > 1 + mostRowsBelowHeader || cellCount > mostCells) {
      throw InputError(fmt::format(
          "line {}: the table has more than the limit of {} rows or {} cells. Split it.",
          record.line, mostRowsBelowHeader, mostCells));
    }
  }
  return file;
}

}  // namespace pivotry
