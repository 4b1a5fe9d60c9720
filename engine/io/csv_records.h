#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pivotry {

struct CsvRecord {
  int line = 0;                     ///< Where it begins, counted from 1.
  std::vector<std::string> fields;  ///< Without their quotes, and without blanks at their ends.

  /// Empty beyond the last.
  std::string field(std::size_t index) const { return index < fields.size() ? fields[index] : ""; }
};

/// Takes the records of UTF-8 text one by one. The text must outlive it.
class CsvScanner {
 public:
  static constexpr std::size_t mostFields = 10000;

  explicit CsvScanner(std::string_view text) : rest_(text) {}

  /// Passes over lines that have only separators. Returns whether another follows.
  bool skipEmptyLines();

  int line() const { return line_; }
  std::string_view restOfLine() const { return rest_.substr(0, rest_.find_first_of("\r\n")); }
  void skipLine();

  /// Takes a line such as "sep=;", by which Excel is told the separator, if that comes next.
  std::optional<char> takeStatedSeparator();

  /// A blank as the separator stands for any run of blanks and tabs. Throws InputError.
  CsvRecord takeRecord(char separator);

 private:
  bool takeSeparator(char separator);
  std::string takeField(char separator);
  std::string takeQuoted();
  void skipAny(std::string_view letters);

  std::string_view rest_;
  int line_ = 1;
};

struct CsvRecords {
  char separator = ',';
  std::vector<CsvRecord> records;
};

/// Splits a file as spreadsheets write it. The first record shows whether commas, semicolons or
/// tabs separate the fields. Empty records are left out, and so are lines with # above the first.
/// Throws InputError.
CsvRecords readCsvRecords(std::string_view bytes);

}  // namespace pivotry
