#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QPalette>
#include <QRegularExpression>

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

QColor themeColor(Ink ink) {
  switch (ink) {
    case Ink::Text: return "#212938";
    case Ink::Faint: return "#7d8798";
    case Ink::Line: return "#dde2ea";
    case Ink::Accent: return "#2563d6";
    case Ink::Caution: return "#b45f06";
    case Ink::Error: break;
  }
  return "#a81e1e";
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
