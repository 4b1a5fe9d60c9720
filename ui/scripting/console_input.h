#pragma once

#include <QPlainTextEdit>
#include <QStringList>

namespace pivotry {

/// Whether Enter at the end of this Python source should start another line, and not run it.
bool needsMoreLines(const QString& source);

/// Where commands are typed. It grows with their lines, and remembers them.
class ConsoleInput : public QPlainTextEdit {
  Q_OBJECT

 public:
  ConsoleInput();

  /// Extends the name before the cursor as far as all of `names` agree, if it is still `start`.
  /// Returns whether that added anything.
  bool completeWith(const QString& start, const QStringList& names);

 Q_SIGNALS:
  void entered(const QString& source);
  void completionWanted(const QString& start);
  void interruptWanted();

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void pressEnter(Qt::KeyboardModifiers modifiers);
  void pressTab();
  bool recall(int direction);
  void fitLines();
  QString lineBeforeCursor() const;
  QString nameBeforeCursor() const;

  QStringList history_{QString()};  // The last is what is being typed.
  qsizetype recalled_ = 0;
};

}  // namespace pivotry
