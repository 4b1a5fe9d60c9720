#include "ui/panels/live_values.h"

#include "ui/document.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

// Numbers that change faster than this cannot be read.
constexpr int millisecondsBetweenUpdates = 100;

QString tableRow(const QString& name, const std::string& unit, std::span<const double> values,
                 double scale = 0) {
  for (const double value : values) {
    scale = std::max(scale, std::abs(value));
  }
  QString row = QString("<tr><td width='34%'>%1 <span style='color: #7d8798'>%2</span></td>")
                    .arg(name, prettyUnit(unit));
  for (const double value : values) {
    const bool isRoundOff = std::abs(value) <= 1e-9 * scale;
    row +=
        QString("<td width='22%' align='right'>%1</td>").arg(isRoundOff ? 0.0 : value, 0, 'g', 4);
  }
  return row + QString("<td></td>").repeated(3 - static_cast<int>(values.size())) + "</tr>";
}

QString rowsOf(const Snapshot& snapshot, ItemId item) {
  const System& system = *snapshot.system;
  const double force = system.appearance.typicalForce;
  QString rows;
  for (std::size_t index = 1; index < system.nodes.size(); ++index) {
    const Node& node = system.nodes[index];
    if ((node.body == item || node.item == item) && node.coordinateCount > 1) {
      const Vec3 p_WC = snapshot.X_WN[index] * node.mass_N.centre;
      rows += tableRow(QObject::tr("Mass"), "kg", {&node.mass_N.mass, 1});
      rows += tableRow(QObject::tr("Centre"), "m", {p_WC.data(), 3}, system.length);
    }
  }
  for (std::size_t index = 0; index < system.effortOwners.size(); ++index) {
    if (system.effortOwners[index] == item) {
      const Effort& effort = snapshot.readout.efforts[index];
      rows += tableRow(QObject::tr("Force"), "N", {effort.force_W.data(), 3}, force);
      rows += tableRow(QObject::tr("Torque"), "N*m", {effort.torque_W.data(), 3},
                       force * system.length);
    }
  }
  for (const Sensor& sensor : system.sensors) {
    if (sensor.item == item) {
      rows += tableRow(
          QObject::tr("Value"), system.channels[sensor.firstChannel].unit,
          std::span(snapshot.readout.sensors).subspan(sensor.firstChannel, sensor.channelCount));
    }
  }
  return rows;
}

}  // namespace

LiveValues::LiveValues(Document& document, ItemId item) : document_(document), item_(item) {
  setObjectName("liveValues");
  setTextFormat(Qt::RichText);
  setWordWrap(true);
  setToolTip(
      tr("Now, along the world's x, y and z. A joint or a spring acts so on its second marker."));
  pause_.setSingleShot(true);
  pause_.callOnTimeout(this, [this] { refresh(); });
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (!pause_.isActive()) {
      pause_.start(millisecondsBetweenUpdates);
    }
  });
  refresh();
}

void LiveValues::refresh() {
  const QString rows = document_.snapshot() ? rowsOf(*document_.snapshot(), item_) : "";
  setText("<table width='100%' cellspacing='2'>" + rows + "</table>");
  if (rows.isEmpty() || parentWidget() != nullptr) {  // Without a parent it would open as a window.
    setHidden(rows.isEmpty());
  }
}

}  // namespace pivotry
