#include "engine/io/sensor_csv.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry {
namespace {

// A name stays one field, and a spreadsheet does not take it for a formula.
std::string csvField(std::string text) {
  if (text.find_first_of("=+-@") == 0) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",\";") == std::string::npos) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

}  // namespace

std::string channelHeading(const System& system, const Channel& channel) {
  std::string heading = system.nameOf(channel.sensor);
  heading += channel.component.empty() ? "" : "." + channel.component;
  heading += channel.unit.empty() ? "" : " [" + channel.unit + "]";
  return heading;
}

SensorCsv::SensorCsv(const std::filesystem::path& path, const System& system) : file_(path) {
  std::string header = "t [s]";
  for (const Channel& channel : system.channels) {
    header += "," + csvField(channelHeading(system, channel));
  }
  file_.write(header + '\n');
}

void SensorCsv::addRow(double time, const Readout& readout) {
  std::string row = fmt::format("{:.14g}", time);  // 0.07, and not 0.07000000000000001.
  for (const double value : readout.sensors) {
    row += "," + formatNumber(value + 0.0);
  }
  file_.write(row + '\n');
}

}  // namespace pivotry
