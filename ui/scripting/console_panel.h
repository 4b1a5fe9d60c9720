#pragma once

#include <QColor>
#include <QWidget>

class QPlainTextEdit;

namespace pivotry {

class ConsoleInput;
class ScriptSession;

/// The Python console: what scripts and commands print, above the place to type.
class ConsolePanel : public QWidget {
 public:
  explicit ConsolePanel(ScriptSession& session);

 private:
  QWidget* makeInputRow(ScriptSession& session);
  void print(const QString& text, const QColor& color);
  void printOnOwnLine(const QString& text, const QColor& color);
  void offer(const QString& start, const QStringList& names);

  QPlainTextEdit* output_;
  ConsoleInput* input_;
  bool isLineEnded_ = false;
};

}  // namespace pivotry
