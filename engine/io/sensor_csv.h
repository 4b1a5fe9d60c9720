#pragma once

#include <filesystem>
#include <string>

#include "engine/io/files.h"
#include "engine/system/system.h"

namespace pivotry {

/// Such as "tip.x [m]".
std::string channelHeading(const System& system, const Channel& channel);

/// Writes sensor values as they come, with every digit. Throws InputError.
class SensorCsv {
 public:
  SensorCsv(const std::filesystem::path& path, const System& system);

  void addRow(double time, const Readout& readout);
  void commit() { file_.commit(); }

 private:
  AtomicFile file_;
};

}  // namespace pivotry
