#include "engine/expr/lookup_table.h"

#include <algorithm>

namespace pivotry {

LookupTable::LookupTable(const std::vector<double>& cells, std::size_t rowLength)
    : columns_(rowLength - 1) {
  for (std::size_t first = 0; first < cells.size(); first += rowLength) {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      Column& column = columns_[index];
      const double value = cells[first + 1 + index];
      double area = 0;
      if (first > 0) {
        const double width = cells[first] - arguments_.back();
        area = column.areas.back() + width * (column.values.back() + value) / 2;
      }
      column.values.push_back(value);
      column.areas.push_back(area);
    }
    arguments_.push_back(cells[first]);
  }
}

// The row at which the line through `argument` begins.
std::size_t LookupTable::lineAt(double argument) const {
  const auto next = std::upper_bound(arguments_.begin() + 1, arguments_.end() - 1, argument);
  return next - arguments_.begin() - 1;
}

double LookupTable::value(double argument, int column) const {
  const std::size_t row = lineAt(argument);
  return columns_[column].values[row] + slope(argument, column) * (argument - arguments_[row]);
}

double LookupTable::slope(double argument, int column) const {
  const std::size_t row = lineAt(argument);
  const std::vector<double>& values = columns_[column].values;
  return (values[row + 1] - values[row]) / (arguments_[row + 1] - arguments_[row]);
}

double LookupTable::integral(double argument, int column) const {
  return areaTo(argument, column) - areaTo(0, column);
}

double LookupTable::areaTo(double argument, int column) const {
  const std::size_t row = lineAt(argument);
  const double mean = (columns_[column].values[row] + value(argument, column)) / 2;
  return columns_[column].areas[row] + mean * (argument - arguments_[row]);
}

}  // namespace pivotry
