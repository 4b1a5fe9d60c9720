#pragma once

#include <QWidget>

#include "ui/theme.h"

class QPlainTextEdit;

namespace pivotry {

class ConsoleInput;
class ScriptSession;

/// The Python console: what scripts and commands print, above the place to type.
class ConsolePanel : public QWidget {
 public:
  explicit ConsolePanel(ScriptSession& session);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  QWidget* makeInputRow(ScriptSession& session);
  void print(const QString& text, Ink ink);
  void printOnOwnLine(const QString& text, Ink ink);
  void offer(const QString& start, const QStringList& names);

  QPlainTextEdit* output_;
  ConsoleInput* input_;
  bool isLineEnded_ = false;
};

}  // namespace pivotry
