#pragma once

#include <QObject>
#include <QString>
#include <array>
#include <string>
#include <vector>

#include "engine/model/value.h"

// How quantities are shown and typed. `unit` is always the SI unit of a parameter table.

namespace pivotry {

/// The units that the user has chosen, for every window and model. They are remembered.
class DisplayUnits : public QObject {
  Q_OBJECT

 public:
  enum Kind { Length, Angle, AngularSpeed, Mass, Force, KindCount };
  using Choice = std::array<std::string, KindCount>;

  static DisplayUnits& instance();

  /// As expressions spell them. The first is the default.
  static const std::vector<std::string>& offered(Kind kind);

  const Choice& choice() const { return choice_; }
  void choose(const Choice& choice);

 Q_SIGNALS:
  void changed();

 private:
  DisplayUnits();

  Choice choice_;
};

struct DisplayUnit {
  std::string name;  ///< As an expression spells it.
  double inSi = 1;
};

/// That in which quantities of `unit` are shown now.
DisplayUnit displayUnit(const std::string& unit);

/// "kg*m^2" gives "kg·m²".
QString prettySpelling(const std::string& unit);

/// The display unit, set for reading: "kg*m^2" gives "kg·m²", or "kg·mm²".
QString prettyUnit(const std::string& unit);

/// "32.5°", "120.0 mm" or "4.900 N·m", for a value that may keep changing.
QString describeQuantity(double value, const std::string& unit);

/// "32.5°" or "120 mm", for a value that stands still.
QString describeResult(double value, const std::string& unit);

/// What the model stores for a typed number or expression. A bare number is in the display unit.
Scalar scalarFromEntry(const QString& text, const std::string& unit);

/// What a field shows for a stored number or expression. A number that has more digits than anybody
/// would type is cut to `digits`.
Scalar entryFromScalar(const Scalar& stored, const std::string& unit, int digits = 6);

}  // namespace pivotry
