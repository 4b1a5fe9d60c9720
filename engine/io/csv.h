#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/core/diagnostic.h"
#include "engine/record/table.h"

// Outputs as CSV, with every digit. The first column is the time.

namespace pivotry {

/// The text stays one field, and a spreadsheet does not take it for a formula.
std::string csvField(std::string text);

/// The same between tabs, as on the clipboard.
std::string tabbedField(std::string text);

std::string csvHeader(const std::vector<std::string>& headings);
std::string csvRow(std::span<const double> values);

/// The columns of several parts, in the order in which they first appear.
class MergedColumns {
 public:
  /// Adds what is new. A heading that a part has twice gets two columns.
  std::vector<std::size_t> placesOf(const std::vector<std::string>& headings);

  const std::vector<std::string>& headings() const { return headings_; }

 private:
  std::vector<std::string> headings_;
  std::map<std::pair<std::string, int>, std::size_t> places_;
};

/// A column that only some parts have is empty in the others. Throws InputError, or Interrupted
/// from `checkpoint`, and then leaves the file as it was.
void saveCsv(const Table& table, const std::filesystem::path& path,
             const Checkpoint& checkpoint = {});

}  // namespace pivotry
