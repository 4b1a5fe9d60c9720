#pragma once

#include <QSize>
#include <map>

#include "engine/study/study_table.h"
#include "ui/plots/figure.h"

namespace pivotry {

/// Of an exported plot, whatever shape the dialog has.
inline constexpr QSize studyPageSize(640, 400);

struct StudyFigure {
  Figure figure;
  std::map<std::size_t, QPointF> dots;  ///< Of the cases that have a value, in pixels.
};

/// One measure against one variable, with a curve for each value of the others.
StudyFigure layOutStudy(const StudyTable& table, std::size_t measure, std::size_t variable,
                        const QSize& size);

}  // namespace pivotry
