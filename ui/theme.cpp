#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QPalette>
#include <QRegularExpression>
#include <QSettings>
#include <map>

#include "ui/plain_text.h"
#include "ui/themed_icon.h"

namespace pivotry {
namespace {

const char* const settingsKey = "window/theme";

Theme shownTheme = Theme::Light;

// By the names that assets/theme.qss writes after an @.
QColor colorOf(const QString& name) {
  static const std::map<QString, std::pair<QColor, QColor>> lightAndDark = {
      {"window", {0xf4f6f9, 0x23272f}},      {"base", {0xffffff, 0x1b1e25}},
      {"popup", {0xffffff, 0x2b303a}},       {"inset", {0xe9edf4, 0x2d323d}},
      {"hover", {0xe2e7ef, 0x363c49}},       {"selection", {0xdbe7fb, 0x2c4268}},
      {"line", {0xdde2ea, 0x363c48}},        {"border", {0xcfd6e1, 0x454d5c}},
      {"handle", {0xb9c1ce, 0x5a6375}},      {"text", {0x212938, 0xe2e6ee}},
      {"label", {0x687386, 0xa3adbe}},       {"faint", {0x7d8798, 0x8f99ab}},
      {"disabled", {0xa3abb9, 0x646d7e}},    {"accent", {0x2563d6, 0x7aabff}},
      {"primary", {0x2563d6, 0x2f6fe4}},     {"primaryHover", {0x1c52b8, 0x4a84ee}},
      {"caution", {0xb45f06, 0xf0b04f}},     {"cautionFill", {0xfff6e3, 0x3a3222}},
      {"cautionLine", {0xf0d9a8, 0x65532b}}, {"error", {0xa81e1e, 0xff8f8a}},
      {"errorFill", {0xfdecec, 0x43282b}},   {"banner", {0x212938, 0x11141a}},
  };
  const auto& [light, dark] = lightAndDark.at(name);
  return shownTheme == Theme::Light ? light : dark;
}

QPalette makePalette() {
  QPalette palette(colorOf("window"));
  for (const QPalette::ColorRole role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, colorOf("text"));
    palette.setColor(QPalette::Disabled, role, colorOf("disabled"));
  }
  palette.setColor(QPalette::Base, colorOf("base"));
  palette.setColor(QPalette::AlternateBase, colorOf("window"));
  palette.setColor(QPalette::Highlight, colorOf("primary"));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, colorOf("faint"));
  palette.setColor(QPalette::Link, colorOf("accent"));
  return palette;
}

QString makeStyleSheet() {
  QFile file(":/theme.qss");
  file.open(QFile::ReadOnly);
  QString sheet = QString::fromUtf8(file.readAll());
  static const QRegularExpression color("@(\\w+)");
  for (auto found = color.match(sheet); found.hasMatch(); found = color.match(sheet)) {
    sheet.replace(found.capturedStart(), found.capturedLength(), colorOf(found.captured(1)).name());
  }
  return sheet;
}

void showTheme(QApplication& application, Theme theme) {
  shownTheme = theme;
  // A style sheet holds on to the palette that each widget had before it.
  application.setStyleSheet({});
  QApplication::setPalette(makePalette());
  application.setStyleSheet(makeStyleSheet());
}

}  // namespace

void applyTheme(QApplication& application) {
  QApplication::setStyle(makePlainTextStyle());
  QApplication::setWindowIcon(icon("pivotry"));
  QFont font("Inter");
  font.setPixelSize(13);
  QApplication::setFont(font);
  showTheme(application, QSettings().value(settingsKey) == "dark" ? Theme::Dark : Theme::Light);
}

void chooseTheme(Theme theme) {
  QSettings().setValue(settingsKey, theme == Theme::Dark ? "dark" : "light");
  if (theme != shownTheme) {
    showTheme(*qApp, theme);
  }
}

Theme currentTheme() {
  return shownTheme;
}

QColor themeColor(Ink ink) {
  switch (ink) {
    case Ink::Text: return colorOf("text");
    case Ink::Faint: return colorOf("faint");
    case Ink::Line: return colorOf("line");
    case Ink::Accent: return colorOf("accent");
    case Ink::Caution: return colorOf("caution");
    case Ink::Error: break;
  }
  return colorOf("error");
}

QFont codeFont() {
  QFont font("DejaVu Sans Mono");
  font.setStyleHint(QFont::Monospace);
  font.setPixelSize(12);
  return font;
}

QIcon icon(const QString& name) {
  const QString path = ":/icons/" + name + ".svg";
  return name == "pivotry" ? QIcon(path) : themedIcon(path);  // The logo keeps its colours.
}

}  // namespace pivotry
