#pragma once

#include <QString>

class QStyle;

// Names, paths and messages are shown as they are, where Qt would guess at markup.

namespace pivotry {

/// Fusion, in which a label shows plain text unless it is given another format.
QStyle* makePlainTextStyle();

QString asToolTip(const QString& text);

/// For a menu, a button or a tab, where & would mark a shortcut and a tab begin one.
QString asCaption(QString text);

/// For a window's title, where [*] would stand for the mark of unsaved changes.
QString asWindowTitle(QString text);

}  // namespace pivotry
