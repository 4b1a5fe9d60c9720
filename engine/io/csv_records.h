#pragma once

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

struct CsvRecords {
  char separator = ',';
  std::vector<CsvRecord> records;
};

/// Splits UTF-8 text as spreadsheets write it. The first record shows whether commas, semicolons or
/// tabs separate the fields. Empty records are left out, and so are lines with # above the first.
/// Throws InputError.
CsvRecords readCsvRecords(std::string_view text);

}  // namespace pivotry
