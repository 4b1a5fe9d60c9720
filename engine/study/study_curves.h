#pragma once

#include <vector>

#include "engine/study/study_table.h"

namespace pivotry {

/// The cases that differ only in one variable, in its rising order.
using StudyCurve = std::vector<std::size_t>;

/// One for each combination of the other variables' values, in the order of the cases. None if no
/// two cases would be joined, as in a table of scattered ones.
std::vector<StudyCurve> curvesAlong(const Cases& cases, std::size_t variable);

/// The variable with the most values, along which a plot says most.
std::size_t richestVariable(const Cases& cases);

/// Whether its values crowd at the low end of several decades, so that a plot needs a logarithmic
/// axis.
bool spansDecades(const Cases& cases, std::size_t variable);

/// The first maximum that differs by 1% between cases, or else such a minimum or final value.
std::size_t firstTellingMeasure(const StudyTable& table);

}  // namespace pivotry
