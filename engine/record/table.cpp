#include "engine/record/table.h"

#include <utility>

#include <fmt/core.h>

#include "engine/record/spill_file.h"

namespace pivotry {
namespace {

constexpr std::size_t valuesInAPart = 1U << 13U;

}  // namespace

TablePart::TablePart(Headings headings, std::vector<double> values, std::shared_ptr<SpillFile> file)
    : headings_(std::move(headings)),
      lastTime_(values[values.size() - headings_->size()]),
      count_(values.size()),
      file_(std::move(file)) {
  if (file_) {
    offset_ = file_->append(values);
  } else {
    values_ = std::move(values);
    values_.shrink_to_fit();
  }
}

std::vector<double> TablePart::values() const {
  return file_ ? file_->read(offset_, count_) : values_;
}

std::optional<Diagnostic> TableRecorder::add(const System& system, const Readout& readout,
                                             bool isStatic, std::size_t mostBytesInMemory) {
  if (hasEnded_) {
    return std::nullopt;
  }
  if (!columns_ || revision_ != system.model.revision()) {
    revision_ = system.model.revision();
    columns_.emplace(system, readout, isStatic);
  }
  const bool hasOtherColumns = !headings_ || *headings_ != columns_->headings();
  if (hasOtherColumns || open_.size() >= valuesInAPart) {
    if (std::optional<Diagnostic> failure = closePart(mostBytesInMemory)) {
      return failure;
    }
  }
  if (hasOtherColumns) {
    headings_ = std::make_shared<std::vector<std::string>>(columns_->headings());
  }
  return columns_->read(readout, open_);
}

void TableRecorder::dropRowsAfter(double time) {
  Table parts = table();
  std::vector<double> rows;
  while (!parts.empty() && parts.back()->lastTime() > time) {
    const TablePart& part = *parts.back();
    rows = part.values();
    while (!rows.empty() && rows[rows.size() - part.headings()->size()] > time) {
      rows.resize(rows.size() - part.headings()->size());
    }
    headings_ = part.headings();
    parts.pop_back();
  }
  closed_ = std::move(parts);
  open_ = std::move(rows);
  bytesInMemory_ = 0;
  for (const auto& part : closed_) {
    bytesInMemory_ += part->bytesInMemory();
  }
}

Table TableRecorder::table() const {
  Table parts = closed_;
  if (!open_.empty()) {
    parts.push_back(std::make_shared<TablePart>(headings_, open_));
  }
  return parts;
}

std::optional<Diagnostic> TableRecorder::closePart(std::size_t mostBytesInMemory) {
  if (open_.empty()) {
    return std::nullopt;
  }
  try {
    const bool spills = bytesInMemory_ + open_.size() * sizeof(double) > mostBytesInMemory;
    if (spills && !file_) {
      file_ = std::make_shared<SpillFile>();
    }
    closed_.push_back(std::make_shared<TablePart>(headings_, open_, spills ? file_ : nullptr));
  } catch (const InputError& error) {
    hasEnded_ = true;
    return Diagnostic{Severity::Warning, "",
                      fmt::format("The rows for CSV end at t = {:g} s, because {} The run goes on.",
                                  open_[open_.size() - headings_->size()], error.what())};
  }
  bytesInMemory_ += closed_.back()->bytesInMemory();
  open_.clear();
  return std::nullopt;
}

}  // namespace pivotry
