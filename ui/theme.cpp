#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QPalette>
#include <QRegularExpression>
#include <cmath>
#include <numbers>

namespace pivotry {

void applyTheme(QApplication& application) {
  QApplication::setStyle("Fusion");
  QApplication::setWindowIcon(icon("pivotry"));
  QFont font("Inter");
  font.setPixelSize(13);
  QApplication::setFont(font);

  QPalette palette(QColor("#f4f6f9"));
  for (const QPalette::ColorRole role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, QColor("#212938"));
    palette.setColor(QPalette::Disabled, role, QColor("#a3abb9"));
  }
  palette.setColor(QPalette::Base, Qt::white);
  palette.setColor(QPalette::Highlight, QColor("#2563d6"));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, QColor("#98a1b1"));
  QApplication::setPalette(palette);

  QFile styleSheet(":/theme.qss");
  styleSheet.open(QFile::ReadOnly);
  application.setStyleSheet(QString::fromUtf8(styleSheet.readAll()));
}

QFont codeFont() {
  QFont font("DejaVu Sans Mono");
  font.setStyleHint(QFont::Monospace);
  font.setPixelSize(12);
  return font;
}

QIcon icon(const QString& name) {
  return QIcon(":/icons/" + name + ".svg");
}

QString prettyUnit(const std::string& unit) {
  return toQt(unit).replace("*", "·").replace("^2", "²").replace("^3", "³");
}

QString describeQuantity(double value, const std::string& unit) {
  const auto number = [](double size, int decimals) {
    const double rounded = std::round(size * std::pow(10, decimals)) / std::pow(10, decimals);
    return std::abs(size) < 1e6
               ? QString::number(rounded + 0.0, 'f', std::abs(size) < 1e3 ? decimals : 0)
               : QString::number(size, 'g', 2);
  };
  if (unit == "rad" || unit == "rad/s") {
    return number(value * 180 / std::numbers::pi, 1) + (unit == "rad" ? "°" : "°/s");
  }
  if (unit.starts_with('m') && std::abs(value) < 1) {
    return number(1000 * value, 1) + " m" + toQt(unit);
  }
  return number(value, std::abs(value) < 10 ? 3 : 1) + " " + prettyUnit(unit);
}

QString asSentence(const std::string& message) {
  // A key such as loadVector keeps its spelling.
  static const QRegularExpression plainFirstWord("^[a-z]+[ ,]");
  QString text = toQt(message);
  if (plainFirstWord.match(text).hasMatch()) {
    text[0] = text[0].toUpper();
  }
  return text;
}

}  // namespace pivotry
