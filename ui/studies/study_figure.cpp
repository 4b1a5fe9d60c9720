#include "ui/studies/study_figure.h"

#include <cmath>
#include <numeric>

#include "engine/study/study_curves.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

constexpr QMarginsF aroundFrame(58, 38, 16, 34);
constexpr std::size_t longestLegend = 6;

// Too many curves for a legend shade from the first to the last.
QColor colorOf(std::size_t curve, std::size_t count) {
  if (count <= longestLegend) {
    return curveColors.at(curve);
  }
  const float share = static_cast<float>(curve) / static_cast<float>(count - 1);
  return QColor::fromHsvF(std::lerp(0.62F, 0.05F, share), 0.8F, 0.8F);
}

// `word(variable, value)` for each variable but the one along the axis.
template <class Word>
QString listOthers(const Cases& cases, std::size_t index, std::size_t along, const Word& word) {
  QStringList words;
  for (std::size_t column = 0; column < cases.variables.size(); ++column) {
    if (column != along) {
      words.append(prettySpelling(word(cases.variables[column], cases[index][column])));
    }
  }
  return words.join(", ");
}

// Where a value stands along the x axis.
double placeOf(double value, const Variable& variable, const Axis& axis) {
  const double shown = value / variable.shownUnit().inSi;
  return axis.isLogarithmic ? std::log10(shown) : shown;
}

// Results that differ only in their later digits need long numbers.
double roomForNumbers(const Axis& axis) {
  constexpr double widthOfDigit = 7;
  const double size =
      std::max({std::abs(axis.range.low), std::abs(axis.range.high), axis.unitInSi});
  const double digits = std::ceil(std::log10(size / axis.range.length())) + 1;
  return widthOfDigit * std::clamp(digits - 5, 0.0, 9.0);
}

void addAxes(PaneFigure& pane, const StudyTable& table, std::size_t measure, std::size_t variable) {
  const Cases& cases = table.study().cases();
  pane.x.isLogarithmic = spansDecades(cases, variable);
  AxisRange x{NAN, NAN};
  AxisRange y{NAN, NAN};
  const auto extend = [](AxisRange& range, double value) {
    range = {std::fmin(range.low, value), std::fmax(range.high, value)};
  };
  for (std::size_t index = 0; index < table.size(); ++index) {
    extend(x, placeOf(cases[index][variable], cases.variables[variable], pane.x));
    extend(y, table.value(index, measure));
  }
  const std::string& unit = table.measures()[measure].unit;
  pane.x.range = padded(x.low, x.high);
  pane.y = {padded(y.low, y.high), displayUnit(unit).inSi, prettyUnit(unit)};
  const Variable& along = cases.variables[variable];
  const QString alongUnit = prettySpelling(along.shownUnit().name);
  pane.xTitle = toQt(along.name()) + (alongUnit.isEmpty() ? "" : " [" + alongUnit + "]");
}

void addLegend(PaneFigure& pane, const Cases& cases, const std::vector<StudyCurve>& curves,
               std::size_t variable) {
  const auto name = [](const Variable& other, double /*value*/) { return other.name(); };
  pane.title += QObject::tr(", for each %1").arg(listOthers(cases, 0, variable, name));
  const std::size_t entries = curves.size() <= longestLegend ? curves.size() : 3;
  for (std::size_t entry = 0; entry < entries; ++entry) {
    const std::size_t curve = entry * (curves.size() - 1) / (entries - 1);
    pane.legend.push_back(
        {listOthers(cases, curves[curve].front(), variable, std::mem_fn(&Variable::describe)),
         colorOf(curve, curves.size())});
  }
}

}  // namespace

StudyFigure layOutStudy(const StudyTable& table, std::size_t measure, std::size_t variable,
                        const QSize& size) {
  const Cases& cases = table.study().cases();
  StudyFigure drawn;
  PaneFigure& pane = drawn.figure.panes.emplace_back();
  pane.title = toQt(table.measures()[measure].name());
  if (table.measures()[measure].isIndeterminate) {
    pane.title += QObject::tr(" (indeterminate)");
  }
  addAxes(pane, table, measure, variable);
  pane.frame = QRectF({}, size.expandedTo({200, 100})).marginsRemoved(aroundFrame);
  pane.frame.setLeft(pane.frame.left() + roomForNumbers(pane.y));

  std::vector<StudyCurve> curves = curvesAlong(cases, variable);
  const bool isScattered = curves.empty();
  if (isScattered) {
    StudyCurve& all = curves.emplace_back(cases.size());
    std::iota(all.begin(), all.end(), 0);
  }
  if (curves.size() > 1) {
    addLegend(pane, cases, curves, variable);
  }
  for (const StudyCurve& curve : curves) {
    PaneFigure::Line line{{{}}, colorOf(pane.lines.size(), curves.size())};
    for (const std::size_t index : curve) {
      const double value = table.value(index, measure);
      if (std::isnan(value) || isScattered) {
        line.paths.emplace_back();  // A gap.
      }
      if (!std::isnan(value)) {
        const double place = placeOf(cases[index][variable], cases.variables[variable], pane.x);
        const QPointF dot = pane.pixelOf(place, value);
        line.paths.back().append(dot);
        line.dots.append(dot);
        drawn.dots[index] = dot;
      }
    }
    pane.lines.push_back(std::move(line));
  }
  return drawn;
}

}  // namespace pivotry
