#include "ui/plots/plots_panel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <limits>

#include "engine/record/track_reader.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/plots/plot_export.h"
#include "ui/plots/plot_menu.h"
#include "ui/plots/plot_view.h"
#include "ui/results/result_table.h"
#include "ui/timeline/time_field.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenUpdates = 100;
constexpr int mostRowsInSight = 4;
constexpr double openEnd = std::numeric_limits<double>::infinity();

QToolButton* makeButton(const QString& name, const QString& text, const QString& toolTip,
                        bool hasMenu) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setText(text + (hasMenu ? " ▾" : ""));
  button->setToolTip(toolTip);
  button->setProperty("role", "panel");
  button->setFocusPolicy(Qt::NoFocus);
  if (hasMenu) {
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
  }
  return button;
}

ResultRow rowOf(const PlotCurve& curve, const Document& document) {
  const Timeline& timeline = document.timeline();
  const Recording& recording = *timeline.recording();
  const Track* track = recording.findTrack(curve.key);
  ResultRow row{withUnitInBrackets(curve.name, curve.unit), std::vector<ResultCell>(6),
                curve.key.item, curve.color};
  const std::optional<Statistics> numbers =
      track != nullptr ? track->statistics(timeline.rangeOrAll(), curve.component) : std::nullopt;
  const double roundOff =
      numbers ? 1e-9 * std::max(std::abs(numbers->minimum), std::abs(numbers->maximum)) : 0;
  const auto cell = [&](double value) { return numberCell(value, curve.unit, roundOff); };
  const auto extreme = [&](double value, double time) {
    return ResultCell{cell(value).text, value, time, false,
                      QObject::tr("At %1 s. Click to see it.").arg(timeText(time))};
  };
  if (const std::optional<Reading> now =
          timeline.shown() ? TrackReader(curve.key).read(*timeline.shown(), nullptr)
                           : std::nullopt) {
    row.cells[0] = cell(componentOf(now->value, curve.component));
  }
  if (numbers) {
    row.cells[1] = extreme(numbers->minimum, numbers->timeOfMinimum);
    row.cells[2] = extreme(numbers->maximum, numbers->timeOfMaximum);
    row.cells[3] = cell(numbers->mean);
    row.cells[4] = cell(numbers->rms);
  }
  if (const std::optional<Shift> shift = shiftOf(curve, recording)) {
    row.cells[5] = numberCell(shift->size, curve.unit);
    row.cells[5].toolTip = QObject::tr("The most by which the finer run differs");
  }
  if (track != nullptr && curve.component != magnitude && track->isIndeterminate[curve.component]) {
    row.name += QObject::tr(" (indeterminate)");
  }
  return row;
}

}  // namespace

PlotsPanel::PlotsPanel(Document& document, Plots& plots)
    : document_(document),
      plots_(plots),
      from_(makeRangeField(false)),
      to_(makeRangeField(true)),
      table_(new ResultTable(document, "curves")),
      refresher_(*this, millisecondsBetweenUpdates, [this] { refresh(); }) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addLayout(makeTopRow());
  column->addWidget(new PlotView(plots, document.timeline()), 1);
  column->addWidget(table_);
  table_->hide();
  table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  table_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(table_, &QWidget::customContextMenuRequested, this,
          [this](const QPoint& at) { showCurveMenu(at); });
  connect(&plots, &Plots::changed, this, [this] {
    plots_.curves().size() != table_->rows().size() ? refresher_.requestNow()
                                                    : refresher_.request();
  });
  connect(&document, &Document::snapshotChanged, this, [this] { refresher_.request(); });
  connect(&document.timeline(), &Timeline::rangeChanged, this, [this] { showRange(); });
}

QHBoxLayout* PlotsPanel::makeTopRow() {
  QToolButton* add = makeButton("addCurve", tr("Add"),
                                tr("Plot an output of the selection, or of the whole model"), true);
  offerOutputs(*add->menu(), document_, plots_);
  QToolButton* fit =
      makeButton("fitPlots", tr("Fit"),
                 tr("Show all again. The wheel zooms the time, and with Ctrl the values. "
                    "Right-drag pans."),
                 false);
  connect(fit, &QToolButton::clicked, &plots_, &Plots::fit);
  QToolButton* clear = makeButton("clearPlots", tr("Clear"),
                                  tr("Remove all curves. Right-click a curve's row "
                                     "to remove it, move it, or plot against it."),
                                  false);
  connect(clear, &QToolButton::clicked, &plots_, &Plots::clear);
  QToolButton* save = makeButton("exportPlots", tr("Export"),
                                 tr("Write the curves or their picture to a file"), true);
  for (const char* suffix : {"csv", "png", "svg"}) {
    save->menu()->addAction(QString(suffix).toUpper() + "…", this,
                            [this, suffix] { exportPlots(*window(), document_, plots_, suffix); });
  }
  auto* row = new QHBoxLayout;
  row->setContentsMargins(4, 2, 8, 2);
  row->setSpacing(4);
  for (QToolButton* button : {add, fit, clear, save}) {
    row->addWidget(button);
  }
  row->addStretch();
  for (QWidget* widget : std::initializer_list<QWidget*>{plainLabel(tr("Range"), "faint"), from_,
                                                         plainLabel(tr("to"), "faint"), to_,
                                                         plainLabel(tr("s"), "faint")}) {
    row->addWidget(widget);
  }
  return row;
}

TimeField* PlotsPanel::makeRangeField(bool isEnd) {
  auto* field = new TimeField(
      document_, isEnd ? "rangeTo" : "rangeFrom", [this, isEnd](std::optional<double> time) {
        Timeline& timeline = document_.timeline();
        TimeRange range = timeline.range().value_or(TimeRange{0, openEnd});
        (isEnd ? range.to : range.from) = time.value_or(isEnd ? openEnd : 0);
        if (!(range.from < range.to)) {
          throw InputError(
              "the range must end after it begins. Change or empty its other end first.");
        }
        timeline.setRange(range == TimeRange{0, openEnd} ? std::nullopt : std::optional(range));
      });
  field->setPlaceholderText(isEnd ? tr("end") : tr("start"));
  field->setToolTip(
      tr("The part of the run that is measured and looped. Shift-drag in a plot marks it too."));
  return field;
}

void PlotsPanel::showRange() {
  const std::optional<TimeRange>& range = document_.timeline().range();
  from_->display(range ? std::optional(range->from) : std::nullopt);
  to_->display(range && range->to != openEnd ? std::optional(range->to) : std::nullopt);
  refresher_.request();
}

void PlotsPanel::refresh() {
  std::vector<ResultRow> rows;
  for (const PlotCurve& curve : plots_.curves()) {
    rows.push_back(rowOf(curve, document_));
  }
  QStringList headings = {tr("Curve"),   tr("Now"),  tr("Minimum"),
                          tr("Maximum"), tr("Mean"), tr("RMS")};
  if (const std::optional<Comparison>& comparison = document_.timeline().recording()->comparison;
      comparison && comparison->isDone) {
    headings.append(tr("Moved by"));
  }
  table_->setContents(headings, std::move(rows));
  fitTable();
}

// In a low panel the table gives way, so that the buttons and the plot are not crushed.
void PlotsPanel::fitTable() {
  int room = height();
  for (int above = 0; above < layout()->indexOf(table_); ++above) {
    room -= layout()->itemAt(above)->sizeHint().height();
  }
  int count = std::min(static_cast<int>(table_->rows().size()), mostRowsInSight);
  while (count > 0 && table_->heightFor(count) > room) {
    --count;
  }
  table_->setFixedHeight(table_->heightFor(count));
  table_->setVisible(count > 0);
}

void PlotsPanel::resizeEvent(QResizeEvent* /*event*/) {
  fitTable();
}

void PlotsPanel::showCurveMenu(const QPoint& position) {
  const std::optional<std::size_t> row = table_->rowAt(position);
  if (!row || *row >= plots_.curves().size()) {
    return;
  }
  const std::size_t curve = *row;
  const std::size_t own = plots_.paneOf(curve);
  const std::vector<Pane>& panes = plots_.panes();
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  connect(&document_, &Document::replaced, menu, &QMenu::close);
  QMenu* move = menu->addMenu(tr("Move to the Pane Of"));
  QMenu* against = menu->addMenu(tr("Use as the x Axis Of"));
  for (std::size_t pane = 0; pane < panes.size(); ++pane) {
    const auto other = std::ranges::find_if(panes[pane].curves, [&](const PlotCurve& each) {
      return !each.isSameAs(plots_.curves()[curve]);
    });
    if (other == panes[pane].curves.end()) {
      continue;
    }
    const QString name = asCaption(other->name);
    if (pane != own) {
      move->addAction(name, this, [=, this] { plots_.moveToPane(curve, pane); });
    }
    if (pane != own || !plots_.isAbscissa(curve)) {
      against->addAction(name, this, [=, this] { plots_.makeAbscissa(curve, pane); });
    }
  }
  move->setEnabled(!move->isEmpty());
  against->setEnabled(!against->isEmpty());
  menu->addAction(tr("Move to a Pane of Its Own"), this,
                  [=, this] { plots_.moveToPane(curve, plots_.panes().size()); });
  menu->addSeparator();
  menu->addAction(tr("Remove"), this, [=, this] { plots_.remove(curve); });
  menu->popup(table_->viewport()->mapToGlobal(position));
}

void PlotsPanel::keyPressEvent(QKeyEvent* event) {
  const int row = table_->hasFocus() ? table_->currentIndex().row() : -1;
  if (event->matches(QKeySequence::Delete) && row >= 0 && row < std::ssize(plots_.curves())) {
    plots_.remove(row);
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace pivotry
