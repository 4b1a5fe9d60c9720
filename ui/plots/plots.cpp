#include "ui/plots/plots.h"

#include <algorithm>
#include <array>

#include "ui/document.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

// They tell apart on white and on the dark theme, and for most who see colours poorly.
std::size_t curveCount(const Pane& pane) {
  return pane.curves.size() + (pane.abscissa ? 1 : 0);
}

}  // namespace

Plots::Plots(Document& document, QObject* parent) : QObject(parent), document_(document) {
  connect(&document, &Document::replaced, this, &Plots::clear);
  connect(&document, &Document::modelChanged, this, &Plots::rename);
}

std::vector<PlotCurve> Plots::curves() const {
  std::vector<PlotCurve> all;
  for (const Pane& pane : panes_) {
    all.insert(all.end(), pane.curves.begin(), pane.curves.end());
    if (pane.abscissa) {
      all.push_back(*pane.abscissa);
    }
  }
  return all;
}

void Plots::describe(PlotCurve& curve) const {
  const System& system = document_.system();
  const std::optional<Output> output = findOutput(system, curve.key);
  if (!output) {
    return;
  }
  const Item* item = system.model.find(curve.key.item);
  const bool isSensor = item != nullptr && item->type->category == Category::Sensor;
  const QString label = toQt(labelFromName(output->name));
  curve.name =
      item == nullptr ? label : toQt(item->name) + (isSensor ? "" : ": " + label.toLower());
  curve.heading =
      item == nullptr ? output->name : item->name + (isSensor ? "" : "." + output->name);
  const Output::Component part =
      curve.component == magnitude ? Output::Component{"magnitude", output->unit}
                                   : output->component(std::min(curve.component, output->size - 1));
  curve.unit = part.unit;
  if (output->size > 1) {
    curve.name += " " + toQt(part.name);
    curve.heading += "." + part.name;
  }
}

void Plots::rename() {
  for (Pane& pane : panes_) {
    for (PlotCurve& curve : pane.curves) {
      describe(curve);
    }
    if (pane.abscissa) {
      describe(*pane.abscissa);
    }
  }
  if (!panes_.empty()) {
    Q_EMIT changed();
  }
}

void Plots::add(const OutputKey& key, int component) {
  PlotCurve curve{key, component};
  const std::vector<PlotCurve> all = curves();
  const auto isThere = [&](const Pane& pane) {
    return !pane.abscissa && std::ranges::any_of(pane.curves, [&](const PlotCurve& other) {
      return other.isSameAs(curve);
    });
  };
  if (std::ranges::none_of(panes_, isThere)) {
    describe(curve);
    curve.color = std::ranges::min(curveColors, {}, [&](QRgb color) {
      return std::ranges::count(all, QColor(color), &PlotCurve::color);
    });
    const auto suited = std::ranges::find_if(panes_, [&](const Pane& pane) {
      return !pane.abscissa && pane.curves.front().unit == curve.unit;
    });
    (suited != panes_.end() ? *suited : panes_.emplace_back()).curves.push_back(curve);
    settle();
  }
  Q_EMIT curveAdded();
}

void Plots::clear() {
  if (!panes_.empty()) {
    panes_.clear();
    settle();
  }
}

std::size_t Plots::paneOf(std::size_t curve) const {
  std::size_t pane = 0;
  while (curve >= curveCount(panes_.at(pane))) {
    curve -= curveCount(panes_[pane++]);
  }
  return pane;
}

bool Plots::isAbscissa(std::size_t curve) const {
  const bool isLast = curve + 1 == curves().size() || paneOf(curve + 1) != paneOf(curve);
  return isLast && panes_[paneOf(curve)].abscissa;
}

// Its pane stays, even if it is then empty.
PlotCurve Plots::take(std::size_t curve) {
  PlotCurve taken = curves().at(curve);
  Pane& pane = panes_[paneOf(curve)];
  if (isAbscissa(curve)) {
    pane.abscissa.reset();
  } else {
    pane.curves.erase(std::ranges::find(
        pane.curves, true, [&](const PlotCurve& each) { return each.isSameAs(taken); }));
  }
  pane.xZoom = pane.yZoom = std::nullopt;
  return taken;
}

void Plots::remove(std::size_t curve) {
  take(curve);
  settle();
}

void Plots::moveToPane(std::size_t curve, std::size_t pane) {
  PlotCurve moved = take(curve);
  (pane < panes_.size() ? panes_[pane] : panes_.emplace_back()).curves.push_back(std::move(moved));
  settle();
}

void Plots::makeAbscissa(std::size_t curve, std::size_t pane) {
  PlotCurve moved = take(curve);
  panes_.at(pane).xZoom.reset();
  if (const std::optional<PlotCurve> former = std::exchange(panes_[pane].abscissa, moved)) {
    panes_.push_back({{*former}});
  }
  settle();
}

void Plots::settle() {
  for (Pane& pane : panes_) {
    if (pane.curves.empty() && pane.abscissa) {
      pane = {{*pane.abscissa}};
    }
  }
  std::erase_if(panes_, [](const Pane& pane) { return pane.curves.empty(); });
  if (panes_.empty()) {
    timeZoom_.reset();
  }
  std::vector<OutputKey> keys;
  for (const PlotCurve& curve : curves()) {
    if (std::ranges::count(keys, curve.key) == 0) {
      keys.push_back(curve.key);
    }
  }
  document_.solver().watch(std::move(keys));
  Q_EMIT changed();
}

void Plots::zoomTime(const std::optional<TimeRange>& range) {
  timeZoom_ = range;
  Q_EMIT changed();
}

void Plots::zoomPane(std::size_t pane, const std::optional<AxisRange>& x,
                     const std::optional<AxisRange>& y) {
  panes_.at(pane).xZoom = x;
  panes_[pane].yZoom = y;
  Q_EMIT changed();
}

void Plots::fit() {
  for (Pane& pane : panes_) {
    pane.xZoom = pane.yZoom = std::nullopt;
  }
  zoomTime(std::nullopt);
}

std::optional<Shift> shiftOf(const PlotCurve& curve, const Recording& recording) {
  const std::optional<Comparison>& comparison = recording.comparison;
  const Track* track = recording.findTrack(curve.key);
  if (!comparison || !comparison->isDone || track == nullptr) {
    return std::nullopt;
  }
  const auto found = std::ranges::find(comparison->tracks, curve.key, &Comparison::OfTrack::key);
  const std::optional<Statistics> own =
      track->statistics({recording.span().from, comparison->endTime}, curve.component);
  if (found == comparison->tracks.end() || !own) {
    return std::nullopt;
  }
  return Shift{found->largest[curve.component],
               std::max(std::abs(own->minimum), std::abs(own->maximum))};
}

}  // namespace pivotry
