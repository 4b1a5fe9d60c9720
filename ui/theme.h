#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QString>

class QApplication;

namespace pivotry {

enum class Theme { Light, Dark };

/// Sets the style and the font, and the theme that the user chose last.
void applyTheme(QApplication& application);

/// Switches every window at once, and remembers the choice.
void chooseTheme(Theme theme);
Theme currentTheme();

enum class Ink { Text, Faint, Line, Accent, Caution, Error };

/// For what the style sheet cannot reach. When the theme changes, widgets get a PaletteChange.
QColor themeColor(Ink ink);

/// Of fixed width, for code and tracebacks.
QFont codeFont();

/// One of assets/icons, by its name without the extension. It follows the theme.
QIcon icon(const QString& name);

}  // namespace pivotry
