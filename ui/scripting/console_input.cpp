#include "ui/scripting/console_input.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QTextBlock>
#include <QtMath>
#include <algorithm>

#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int mostVisibleLines = 6;
const char* const oneIndent = "    ";

// Each closed string becomes one letter, and comments go.
QString withoutStringsAndComments(QString source) {
  static const QRegularExpression token(
      R"re(("""|''')(?:\\.|[^\\])*?\1|(?!"""|''')(["'])(?:\\.|[^\\\n])*?\2|(#[^\n]*))re",
      QRegularExpression::DotMatchesEverythingOption);
  QRegularExpressionMatch match = token.match(source);
  while (match.hasMatch()) {
    const QString before = source.left(match.capturedStart() + 2);
    if (before.contains(R"(""")") || before.contains("'''")) {
      break;  // It lies within a long string that is still open.
    }
    source.replace(match.capturedStart(), match.capturedLength(),
                   match.capturedLength(3) > 0 ? "" : "s");
    match = token.match(source, match.capturedStart());
  }
  return source;
}

QString indentOf(const QString& line) {
  static const QRegularExpression blanks("^[ \t]*");
  return blanks.match(line).captured();
}

}  // namespace

bool needsMoreLines(const QString& source) {
  const QString code = withoutStringsAndComments(source);
  const qsizetype depth = code.count('(') + code.count('[') + code.count('{') - code.count(')') -
                          code.count(']') - code.count('}');
  if (depth > 0 || code.contains(R"(""")") || code.contains("'''")) {
    return true;
  }
  const QString line = code.section('\n', -1).trimmed();
  if (line.isEmpty()) {
    return false;
  }
  static const QRegularExpression blockOpening(R"(:[ \t]*\n)");
  const bool isInBlock = code.contains(blockOpening) && !indentOf(code.section('\n', -1)).isEmpty();
  return isInBlock || line.endsWith(':') || line.endsWith('\\') || line.startsWith('@');
}

ConsoleInput::ConsoleInput() {
  setObjectName("consoleInput");
  setFont(codeFont());
  setLineWrapMode(NoWrap);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setPlaceholderText(tr("Python, with the open model as mbs"));
  connect(this, &QPlainTextEdit::blockCountChanged, this, [this] { fitLines(); });
  fitLines();
}

bool ConsoleInput::completeWith(const QString& start, const QStringList& names) {
  if (names.isEmpty() || nameBeforeCursor() != start) {
    return false;
  }
  QString common = names.front();
  for (const QString& name : names) {
    while (!name.startsWith(common)) {
      common.chop(1);
    }
  }
  insertPlainText(common.mid(start.size()));
  return common.size() > start.size();
}

// With nothing typed, undo and redo are the model's.
bool ConsoleInput::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && document()->isEmpty()) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
      event->ignore();
      return true;
    }
  }
  return QPlainTextEdit::event(event);
}

void ConsoleInput::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const bool isPlain = (event->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
  const bool isUpOrDown = isPlain && (key == Qt::Key_Up || key == Qt::Key_Down);
  if (key == Qt::Key_Return || key == Qt::Key_Enter) {
    pressEnter(event->modifiers());
  } else if (key == Qt::Key_Tab) {
    pressTab();
  } else if (event->matches(QKeySequence::Copy) && !textCursor().hasSelection()) {
    Q_EMIT interruptWanted();
  } else if (key == Qt::Key_Escape) {
    clear();
  } else if (key == Qt::Key_Backspace && !textCursor().hasSelection() &&
             lineBeforeCursor().endsWith(oneIndent) && lineBeforeCursor().trimmed().isEmpty()) {
    QTextCursor cursor = textCursor();
    cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, 4);
    cursor.removeSelectedText();
  } else if (!isUpOrDown || !recall(key == Qt::Key_Up ? -1 : 1)) {
    QPlainTextEdit::keyPressEvent(event);
  }
}

// Shift always starts a line, and Ctrl always runs.
void ConsoleInput::pressEnter(Qt::KeyboardModifiers modifiers) {
  const QString source = toPlainText();
  const bool isInside = textCursor().blockNumber() + 1 < blockCount();
  if (!modifiers.testFlag(Qt::ControlModifier) &&
      (modifiers.testFlag(Qt::ShiftModifier) || isInside || needsMoreLines(source))) {
    const QString line = lineBeforeCursor();
    insertPlainText("\n" + indentOf(line) + (line.trimmed().endsWith(':') ? oneIndent : ""));
    ensureCursorVisible();
    return;
  }
  clear();
  static const QRegularExpression trailingBlanks(R"(\s+$)");
  const QString command = QString(source).remove(trailingBlanks);
  if (command.isEmpty()) {
    return;
  }
  history_.removeLast();
  history_.removeAll(command);
  history_ << command << QString();
  recalled_ = history_.size() - 1;
  Q_EMIT entered(command);
}

void ConsoleInput::pressTab() {
  if (nameBeforeCursor().isEmpty()) {
    insertPlainText(oneIndent);
  } else {
    Q_EMIT completionWanted(nameBeforeCursor());
  }
}

// Only from the first line upwards, or from the last one downwards.
bool ConsoleInput::recall(int direction) {
  const qsizetype wanted = recalled_ + direction;
  const int edge = direction < 0 ? 0 : blockCount() - 1;
  if (textCursor().blockNumber() != edge || wanted < 0 || wanted >= history_.size()) {
    return false;
  }
  if (recalled_ == history_.size() - 1) {
    history_.back() = toPlainText();
  }
  recalled_ = wanted;
  setPlainText(history_[wanted]);
  moveCursor(QTextCursor::End);
  return true;
}

void ConsoleInput::fitLines() {
  const int lines = std::min(blockCount(), mostVisibleLines);
  const int margins = 2 * qRound(document()->documentMargin()) + 2;
  setFixedHeight(lines * qCeil(QFontMetricsF(codeFont()).height()) + margins);
  setVerticalScrollBarPolicy(blockCount() > lines ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
}

QString ConsoleInput::lineBeforeCursor() const {
  return textCursor().block().text().left(textCursor().positionInBlock());
}

QString ConsoleInput::nameBeforeCursor() const {
  static const QRegularExpression name(R"([\w.]*$)");
  return name.match(lineBeforeCursor()).captured();
}

}  // namespace pivotry
