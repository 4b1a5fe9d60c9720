#include "app/sweep_plot.h"

#include <QApplication>
#include <cstdlib>

#include <fmt/core.h>

#include "app/display.h"
#include "engine/core/text.h"
#include "engine/study/study_curves.h"
#include "ui/plots/plot_export.h"
#include "ui/studies/study_figure.h"

namespace pivotry {

SweepPlot::SweepPlot(const SweepOptions& asked, const Study& study) : asked_(asked) {
  if (asked.plotFile.empty()) {
    return;
  }
  const std::string name = toLower(asked.plotFile);
  isSvg_ = name.ends_with(".svg");
  if (!isSvg_ && !name.ends_with(".png")) {
    throw InputError(fmt::format("--plot {} must end in .png or .svg.", quote(asked.plotFile)));
  }
  const std::vector<Variable>& variables = study.cases().variables;
  variable_ = asked.plottedVariable.empty()
                  ? richestVariable(study.cases())
                  : std::ranges::find(variables, asked.plottedVariable, &Variable::name) -
                        variables.begin();
  if (variable_ == variables.size()) {
    throw InputError(fmt::format("--plot-x names {}, which is not varied. Name one that is.",
                                 quote(asked.plottedVariable)));
  }
}

void SweepPlot::checkResultOnceKnown(const Ledger& ledger) {
  if (!isResultChecked_ && !asked_.plottedResult.empty() && ledger.tally().solved > 0) {
    StudyTable(ledger).findMeasure(asked_.plottedResult);
    isResultChecked_ = true;
  }
}

bool SweepPlot::write(const StudyTable& table) const {
  if (asked_.plotFile.empty()) {
    return false;
  }
  const std::size_t measure = asked_.plottedResult.empty()
                                  ? firstTellingMeasure(table)
                                  : table.findMeasure(asked_.plottedResult);
  qputenv("QT_QPA_PLATFORM", "offscreen");  // Fonts need an application, but no display.
  qputenv("QT_LOGGING_RULES", "default.warning=false");  // It would miss a desktop session.
  const std::unique_ptr<QApplication> application = startQt([] { std::_Exit(exitFailure); });
  writePicture(layOutStudy(table, measure, variable_, studyPageSize).figure, studyPageSize, isSvg_,
               asked_.plotFile);
  return true;
}

}  // namespace pivotry
