#include "engine/run/recording.h"

#include <fmt/core.h>

namespace pivotry {
namespace {

constexpr std::size_t valuesInAPart = 1U << 16U;

}  // namespace

std::optional<Diagnostic> Recorder::add(const System& system, const Readout& readout,
                                        bool isStatic) {
  if (bytes_ > mostBytes_) {
    return std::nullopt;
  }
  if (!columns_ || revision_ != system.model.revision()) {
    closePart();
    revision_ = system.model.revision();
    columns_.emplace(system, readout, isStatic);
    open_.headings = std::make_shared<std::vector<std::string>>(columns_->headings());
  }
  std::optional<Diagnostic> warning = columns_->read(readout, open_.values);
  if (open_.values.size() >= valuesInAPart) {
    closePart();
  }
  bytes_ += open_.headings->size() * sizeof(double);
  if (bytes_ > mostBytes_) {
    return Diagnostic{
        Severity::Warning, "",
        fmt::format("The recording is full, and ends at t = {:g} s. The run goes on. Raise "
                    "solutionSettings.sensorsWritePeriod, or use 'pivotry run --csv'.",
                    readout.kinematics.time)};
  }
  return warning;
}

const Recording& Recorder::recording() {
  closePart();
  return closed_;
}

void Recorder::closePart() {
  if (!open_.values.empty()) {
    closed_.push_back(std::make_shared<RecordedRows>(open_));
    open_.values.clear();
  }
}

}  // namespace pivotry
