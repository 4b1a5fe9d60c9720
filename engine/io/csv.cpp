#include "engine/io/csv.h"

#include <cmath>
#include <limits>
#include <map>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/files.h"

namespace pivotry {
namespace {

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

// Spreadsheets may skip blanks before they look for a formula.
std::string fieldOfText(std::string text, const char* lettersToQuote) {
  if (text.find_first_of("\t\r") == 0 || trim(text).find_first_of("=+-@") == 0) {
    text.insert(0, "'");
  }
  if (text.find_first_of(lettersToQuote) == std::string::npos) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

}  // namespace

std::string csvField(std::string text) {
  return fieldOfText(std::move(text), ",;\"\t\r\n");
}

std::string tabbedField(std::string text) {
  return fieldOfText(std::move(text), "\"\t\r\n");
}

std::vector<std::size_t> MergedColumns::placesOf(const std::vector<std::string>& headings) {
  std::map<std::string, int> seen;
  std::vector<std::size_t> places;
  for (const std::string& heading : headings) {
    const bool isMarked = heading.ends_with(indeterminateMark);
    const std::string name =
        heading.substr(0, heading.size() - (isMarked ? indeterminateMark.size() : 0));
    const auto [place, isNew] = places_.try_emplace({name, seen[name]++}, headings_.size());
    if (isNew) {
      headings_.push_back(heading);
    } else if (isMarked) {
      headings_[place->second] = heading;
    }
    places.push_back(place->second);
  }
  return places;
}

std::string csvHeader(const std::vector<std::string>& headings) {
  std::vector<std::string> fields;
  fields.reserve(headings.size());
  for (const std::string& heading : headings) {
    fields.push_back(csvField(heading));
  }
  return join(fields, ",") + '\n';
}

std::string csvRow(std::span<const double> values) {
  std::string row = fmt::format("{:.14g}", values.front());  // 0.07, and not 0.07000000000000001.
  for (const double value : values.subspan(1)) {
    row += ',';
    row += std::isnan(value) ? "" : formatNumber(value + 0.0);
  }
  return row + '\n';
}

void saveCsv(const Table& table, const std::filesystem::path& path, const Checkpoint& checkpoint) {
  MergedColumns columns;
  for (const auto& part : table) {
    columns.placesOf(*part->headings());
  }
  AtomicFile file(path);
  file.write(csvHeader(columns.headings()));
  for (const auto& part : table) {
    if (checkpoint) {
      checkpoint();
    }
    const std::vector<std::size_t> places = columns.placesOf(*part->headings());
    const std::vector<double> values = part->values();
    std::vector<double> row(columns.headings().size(), noValue);
    for (std::size_t first = 0; first < values.size(); first += places.size()) {
      for (std::size_t column = 0; column < places.size(); ++column) {
        row[places[column]] = values[first + column];
      }
      file.write(csvRow(row));
    }
  }
  file.commit();
}

}  // namespace pivotry
