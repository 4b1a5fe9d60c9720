#include "ui/results/peaks_panel.h"

#include <QBoxLayout>
#include <QLabel>

#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/results/result_table.h"
#include "ui/timeline/time_field.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenPeakSearches = 250;

void addCells(ResultRow& row, const Peak& peak, const std::string& unit, double roundOff) {
  if (peak.value <= roundOff) {
    row.cells.insert(row.cells.end(), {{"–"}, {}});
    return;
  }
  ResultCell value = numberCell(peak.value, unit);
  value.text += " " + prettyUnit(unit) + (peak.isIndeterminate ? "*" : "");
  value.isCaution = peak.isIndeterminate;
  value.toolTip =
      peak.isIndeterminate ? QObject::tr("Indeterminate: redundant joints share this load.") : "";
  row.cells.push_back(value);
  row.cells.push_back(
      {timeText(peak.time) + " s", peak.time, peak.time, false, QObject::tr("Show this instant")});
}

}  // namespace

PeaksPanel::PeaksPanel(Document& document)
    : document_(document),
      caption_(plainLabel("", "faint")),
      table_(new ResultTable(document, "peaks")),
      refresher_(*this, millisecondsBetweenPeakSearches, [this] { refresh(); }) {
  table_->setSortingEnabled(true);
  caption_->setContentsMargins(10, 4, 10, 4);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(caption_);
  column->addWidget(table_);
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (document_.timeline().recording() != shown_) {
      refresher_.request();
    }
  });
  connect(&document.timeline(), &Timeline::rangeChanged, this, [this] { refresher_.request(); });
  connect(&document, &Document::modelChanged, this, [this] { refresher_.request(); });
}

void PeaksPanel::refresh() {
  const Timeline& timeline = document_.timeline();
  shown_ = timeline.recording();
  const TimeRange range = timeline.rangeOrAll();
  const RunSummary summary = timeline.range() ? shown_->summaryOf(range) : shown_->summary;
  const System& system = document_.system();
  double force = system.appearance.typicalForce;
  for (const ItemPeaks& peaks : summary.items) {
    force = std::max(force, peaks.force.value);
  }
  const double roundOff = 1e-8 * force;

  std::vector<ResultRow> rows;
  for (const ItemPeaks& peaks : summary.items) {
    const Item* item = system.model.find(peaks.item);
    if (item == nullptr ||
        (item->type->category != Category::Joint && item->type->category != Category::Connector)) {
      continue;
    }
    ResultRow& row = rows.emplace_back(ResultRow{toQt(item->name), {}, item->id});
    addCells(row, peaks.force, "N", roundOff);
    addCells(row, peaks.torque, "N*m", roundOff * system.length);
    const bool pushes = peaks.motorForce.value > roundOff;
    addCells(row, pushes ? peaks.motorForce : peaks.motorTorque, pushes ? "N" : "N*m",
             roundOff * system.length);
  }
  table_->setContents(
      {tr("Joint or spring"), tr("Force"), tr("at"), tr("Moment"), tr("at"), tr("Motor"), tr("at")},
      std::move(rows));
  const int stride = timeline.range() ? shown_->stride : 1;
  caption_->setText(
      shown_->isEmpty()
          ? tr("Run the model to see the largest loads of its joints and springs.")
          : tr("The largest at %1, from %2 s to %3 s. Click a time to see it.")
                .arg(stride > 1 ? tr("one output time in %1").arg(stride) : tr("the output times"),
                     timeText(range.from), timeText(range.to)));
}

}  // namespace pivotry
