#pragma once

#include <QString>
#include <string>

class QStyle;

// Names, paths and messages are shown as they are, where Qt would guess at markup.

namespace pivotry {

inline QString toQt(const std::string& text) {
  return QString::fromStdString(text);
}

/// A message's text, begun with a capital to stand alone.
QString asSentence(const std::string& message);

/// Fusion, in which a label shows plain text unless it is given another format.
QStyle* makePlainTextStyle();

QString asToolTip(const QString& text);

/// For a menu, a button or a tab, where & would mark a shortcut and a tab begin one.
QString asCaption(QString text);

/// For a window's title, where [*] would stand for the mark of unsaved changes.
QString asWindowTitle(QString text);

}  // namespace pivotry
