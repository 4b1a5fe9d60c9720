#include "ui/panels/live_values.h"

#include "engine/system/mass_spread.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

// Numbers that change faster than this cannot be read.
constexpr int millisecondsBetweenUpdates = 100;

constexpr std::size_t usualRowsInBrief = 3;
constexpr std::size_t rowsOfABeamInBrief = 4;
constexpr std::size_t rowsOfAJointInBrief =
    5;  // Its motion and its effort, and then its reactions.

// Whoever asks for every output of one item wants it of the next too.
bool showsAll = false;

// What a value of this unit is compared with, to tell it from round-off.
double scaleOf(const std::string& unit, const System& system) {
  const double force = system.appearance.typicalForce;
  if (unit == "N" || unit == "kg*m/s") {
    return force;
  }
  if (unit == "N*m" || unit == "J" || unit == "W" || unit == "kg*m^2/s") {
    return force * system.length;
  }
  if (unit == "Pa") {
    return 1e6;
  }
  return unit.starts_with("m") ? system.length : 1;
}

QString inked(const QString& text, Ink ink) {
  return QString("<span style='color: %1'>%2</span>").arg(themeColor(ink).name(), text);
}

const std::string& unitOf(const Output& output, int component) {
  return component < std::ssize(output.components) ? output.components[component].unit
                                                   : output.unit;
}

// Those of its components, where they differ.
QString unitsOf(const Output& output) {
  QStringList units;
  for (int i = 0; i < output.size; ++i) {
    if (const QString unit = prettyUnit(unitOf(output, i)); units.empty() || units.back() != unit) {
      units.append(unit);
    }
  }
  return units.join(", ").toHtmlEscaped();
}

QString tableRow(const Output& output, const Reading& reading, double scale) {
  QString row = QString("<tr><td width='37%'>%1 %2</td>")
                    .arg(toQt(labelFromName(output.name)), inked(unitsOf(output), Ink::Faint));
  const double roundOff = 1e-9 * std::max(scale, reading.value.cwiseAbs().maxCoeff());
  for (int i = 0; i < output.size; ++i) {
    const double value = std::abs(reading.value[i]) <= roundOff
                             ? 0.0
                             : reading.value[i] / displayUnit(unitOf(output, i)).inSi;
    const double size = std::abs(value);
    QString text = QString::number(value, 'g',
                                   size < 0.01 || size >= 1e6  ? 2
                                   : size >= 1e4 && size < 1e6 ? 6
                                                               : 4);
    if (std::isnan(value)) {
      text = inked(QObject::tr("no value"), Ink::Faint);
    } else if (reading.isIndeterminate[i]) {
      text = inked(text + "*", Ink::Caution);
    }
    row += "<td width='21%' align='right'><nobr>" + text + "</nobr></td>";
  }
  return row + QString("<td></td>").repeated(3 - output.size) + "</tr>";
}

// What tells of the whole beam comes first. The rest is of its first section.
std::vector<Output> outputsOfBeam(const System& system, ItemId beam) {
  std::vector<Output> outputs = outputsOf(system, beam);
  const auto rest = std::ranges::stable_partition(
      outputs, [](const Output& output) { return output.name.starts_with("Peak"); });
  const auto spread = std::make_shared<const MassSpread>(system, system.sites[beam.index]);
  outputs.insert(rest.begin(), {{"Mass", "kg", 1,
                                 [spread](const Readout&) {
                                   return Reading{{spread->total(), 0, 0}};
                                 }},
                                {"CentreOfMass", "m", 3, [spread](const Readout& now) {
                                   return Reading{spread->centre(now.kinematics)};
                                 }}});
  return outputs;
}

std::vector<Output> outputsShown(const System& system, ItemId item) {
  if (!item) {
    return outputsOfModel();
  }
  if (system.model.find(item) == nullptr) {
    return {};  // The snapshot is older than the item.
  }
  if (system.model.at(item).type->has(Feature::Sections)) {
    return outputsOfBeam(system, item);
  }
  std::vector<Output> outputs = outputsOf(system, item);
  for (int index = 1; index < std::ssize(system.nodes); ++index) {
    const Node& node = system.nodes[index];
    if (node.body == item && node.coordinateCount > 1) {
      const auto mass = [&node](const Readout&) { return Reading{{node.mass_N.mass, 0, 0}}; };
      const auto centre = [index](const Readout& now) {
        return Reading{now.kinematics.nodes[index].p_WC};
      };
      outputs.insert(outputs.begin(), {"Mass", "kg", 1, mass});
      outputs.push_back({"CentreOfMass", "m", 3, centre});
    }
  }
  return outputs;
}

QString indeterminacyLine() {
  return "<tr><td colspan='4'>" +
         inked(QObject::tr("* Indeterminate: redundant joints share this load."), Ink::Caution) +
         "</td></tr>";
}

// A row for each of its joints.
QString textOfCoupler(const Snapshot& snapshot, const Coupler& coupler,
                      const std::vector<Output>& outputs) {
  const auto cell = [](const QString& text, Ink ink) {
    return "<td width='24%' align='right'><nobr>" + inked(text, ink) + "</nobr></td>";
  };
  QString text = "<table width='100%' cellspacing='2'><tr><td width='28%'></td>";
  for (const char* heading : {"Position", "Speed", "Effort on it"}) {
    text += cell(QObject::tr(heading), Ink::Faint);
  }
  text += "</tr>";
  bool isAnyIndeterminate = false;
  for (int index = 0; index < coupler.size(); ++index) {
    const QString joint = toQt(snapshot.system->nameOf(coupler.freedoms[index].joint.item));
    text += "<tr><td>" + joint.toHtmlEscaped() + "</td>";
    for (const char* name : {"JointPosition", "JointVelocity", "JointEffort"}) {
      const Output& output = *std::ranges::find(outputs, name, &Output::name);
      const Reading reading = output.read(snapshot.readout);
      const QString value = describeQuantity(reading.value[index], output.components[index].unit);
      text +=
          reading.isIndeterminate[index] ? cell(value + "*", Ink::Caution) : cell(value, Ink::Text);
      isAnyIndeterminate = isAnyIndeterminate || reading.isIndeterminate[index];
    }
    text += "</tr>";
  }
  return text + (isAnyIndeterminate ? indeterminacyLine() : "") + "</table>";
}

// Null if the item is none.
const Coupler* findCoupler(const System& system, ItemId item) {
  for (const std::vector<Coupler>* couplers : {&system.couplers, &system.idleCouplers}) {
    if (const auto found = std::ranges::find(*couplers, item, &Coupler::item);
        found != couplers->end()) {
      return &*found;
    }
  }
  return nullptr;
}

QString textOf(const Snapshot& snapshot, ItemId item) {
  const std::vector<Output> outputs = outputsShown(*snapshot.system, item);
  if (const Coupler* coupler = findCoupler(*snapshot.system, item)) {
    return textOfCoupler(snapshot, *coupler, outputs);
  }
  const bool hasCoordinates = !outputs.empty() && outputs.front().name == "JointPosition";
  const bool hasPeaks = !outputs.empty() && outputs.front().name.starts_with("Peak");
  const std::size_t rowsInBrief =
      hasCoordinates ? rowsOfAJointInBrief : (hasPeaks ? rowsOfABeamInBrief : usualRowsInBrief);
  const std::size_t count = showsAll ? outputs.size() : std::min(outputs.size(), rowsInBrief);
  if (count == 0) {
    return {};
  }
  QString text = "<table width='100%' cellspacing='2'>";
  bool isAnyIndeterminate = false;
  for (const Output& output : std::span(outputs).first(count)) {
    const Reading reading = output.read(snapshot.readout);
    const bool isAboutRoundOff = output.name.ends_with("Drift") || output.name.ends_with("Error");
    // A beam's stiffness multiplies the round-off of its positions.
    const double scale = (hasPeaks && output.name.starts_with("Peak") ? 1e3 : 1) *
                         scaleOf(output.unit, *snapshot.system);
    text += tableRow(output, reading, isAboutRoundOff ? 0 : scale);
    isAnyIndeterminate = isAnyIndeterminate || reading.isIndeterminate.any();
  }
  if (isAnyIndeterminate) {
    text += indeterminacyLine();
  }
  if (outputs.size() > rowsInBrief) {
    text +=
        "<tr><td colspan='4'><a href='more' style='text-decoration: none'>" +
        inked(showsAll ? QObject::tr("Fewer outputs") : QObject::tr("All outputs"), Ink::Accent) +
        "</a></td></tr>";
  }
  return text + "</table>";
}

}  // namespace

LiveValues::LiveValues(Document& document, ItemId item)
    : document_(document), item_(item), refresher_(*this, [this] { refresh(); }) {
  setObjectName("liveValues");
  setTextFormat(Qt::RichText);
  setWordWrap(true);
  ensurePolished();  // Its font and its margins count for its height.
  setToolTip(
      tr("Now, along x, y and z, or along the coordinates of a joint. A joint or a spring acts so "
         "on its second marker, and a coupler on each of its joints."));
  pause_.setSingleShot(true);
  // While it is hidden for lack of outputs, it must still look for some.
  pause_.callOnTimeout(this, [this] { isHidden() ? refresh() : refresher_.request(); });
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (!pause_.isActive()) {
      pause_.start(millisecondsBetweenUpdates);
    }
  });
  refresh();
}

// The link is too often redrawn to be relied on, so a click anywhere does its job.
void LiveValues::mousePressEvent(QMouseEvent* /*event*/) {
  showsAll = !showsAll;
  refresh();
}

int LiveValues::heightForWidth(int width) const {
  if (!heightsByWidth_.contains(width)) {
    heightsByWidth_[width] = QLabel::heightForWidth(width);
  }
  return heightsByWidth_[width];
}

void LiveValues::refresh() {
  const QString table = document_.snapshot() ? textOf(*document_.snapshot(), item_) : "";
  if (table != text()) {
    heightsByWidth_.clear();
    setText(table);
  }
  if (text().isEmpty() || parentWidget() != nullptr) {  // Without a parent it would be a window.
    setHidden(text().isEmpty());
  }
}

}  // namespace pivotry
