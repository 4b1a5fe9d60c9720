#pragma once

#include <QFont>
#include <QIcon>
#include <QString>
#include <string>

class QApplication;

namespace pivotry {

void applyTheme(QApplication& application);

/// Of fixed width, for code and tracebacks.
QFont codeFont();

/// One of assets/icons, by its name without the extension.
QIcon icon(const QString& name);

inline QString toQt(const std::string& text) {
  return QString::fromStdString(text);
}

/// "kg*m^2" gives "kg·m²".
QString prettyUnit(const std::string& unit);

/// "32.5°", "120 mm" or "4.9 N·m".
QString describeQuantity(double value, const std::string& unit);

/// A message's text, begun with a capital to stand alone.
QString asSentence(const std::string& message);

}  // namespace pivotry
