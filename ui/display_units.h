#pragma once

#include <QString>
#include <string>

#include "engine/model/value.h"

// How quantities are shown and typed. `unit` is always the SI unit of a parameter table.

namespace pivotry {

/// "kg*m^2" gives "kg·m²".
QString prettyUnit(const std::string& unit);

/// "32.5°", "120 mm" or "4.9 N·m".
QString describeQuantity(double value, const std::string& unit);

/// What the model stores for a typed number or expression. A bare number is in the display unit.
Scalar scalarFromEntry(const QString& text, const std::string& unit);

}  // namespace pivotry
