#include "ui/scripting/console_panel.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include "ui/scripting/console_input.h"
#include "ui/scripting/script_session.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int mostLines = 5000;

// Laying out more than this at once would hold up the window.
constexpr qsizetype mostLettersAtOnce = 40000;
constexpr qsizetype longestLine = 4000;

// Text remembers its ink, so that it can follow the theme.
constexpr int inkProperty = QTextFormat::UserProperty;

QTextCharFormat formatOf(Ink ink) {
  QTextCharFormat format;
  format.setForeground(themeColor(ink));
  format.setProperty(inkProperty, static_cast<int>(ink));
  return format;
}

QString withoutColorCodes(QString text) {
  static const QRegularExpression code("\x1b\\[[0-9;]*[A-Za-z]");
  return text.remove(code);
}

// As on a terminal, what follows a carriage return replaces its line.
void insertPiece(QTextCursor& cursor, const QString& piece, const QTextCharFormat& format) {
  const qsizetype carriageReturn = piece.lastIndexOf('\r', -2);
  if (carriageReturn >= 0) {
    cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
  }
  const QString text = piece.mid(carriageReturn + 1).remove('\r');
  for (qsizetype done = 0; done < text.size(); done += longestLine) {
    if (cursor.positionInBlock() >= longestLine) {
      cursor.insertBlock();
    }
    cursor.insertText(text.mid(done, longestLine), format);
  }
}

}  // namespace

ConsolePanel::ConsolePanel(ScriptSession& session)
    : output_(new QPlainTextEdit), input_(new ConsoleInput) {
  output_->setObjectName("consoleOutput");
  output_->setReadOnly(true);
  output_->setUndoRedoEnabled(false);
  output_->setFont(codeFont());
  output_->setMaximumBlockCount(mostLines);
  output_->setFocusPolicy(Qt::ClickFocus);
  output_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(output_, 1);
  column->addWidget(makeInputRow(session));
  setFocusProxy(input_);

  connect(input_, &ConsoleInput::entered, &session, &ScriptSession::runCommand);
  connect(input_, &ConsoleInput::completionWanted, &session, &ScriptSession::complete);
  connect(input_, &ConsoleInput::interruptWanted, &session, &ScriptSession::interrupt);
  connect(&session, &ScriptSession::completed, this, &ConsolePanel::offer);
  connect(&session, &ScriptSession::printed, this, [this](const QString& text, bool isError) {
    print(text, isError ? Ink::Error : Ink::Text);
  });
  connect(&session, &ScriptSession::commandStarted, this, [this](QString source) {
    printOnOwnLine(">>> " + source.replace("\n", "\n... "), Ink::Accent);
  });
  connect(&session, &ScriptSession::scriptStarted, this,
          [this](const QString& name) { printOnOwnLine(tr("Running %1").arg(name), Ink::Faint); });
}

void ConsolePanel::changeEvent(QEvent* event) {
  QWidget::changeEvent(event);
  if (event->type() != QEvent::PaletteChange) {
    return;
  }
  QTextCursor cursor(output_->document());
  cursor.beginEditBlock();
  for (QTextBlock line = output_->document()->begin(); line.isValid(); line = line.next()) {
    for (const QTextLayout::FormatRange& piece : line.textFormats()) {
      cursor.setPosition(line.position() + piece.start);
      cursor.setPosition(cursor.position() + piece.length, QTextCursor::KeepAnchor);
      cursor.setCharFormat(formatOf(static_cast<Ink>(piece.format.intProperty(inkProperty))));
    }
  }
  cursor.endEditBlock();
}

QWidget* ConsolePanel::makeInputRow(ScriptSession& session) {
  auto* prompt = new QLabel(">>>");
  prompt->setObjectName("prompt");
  prompt->setFont(codeFont());
  auto* stop = new QPushButton(tr("Interrupt"));
  stop->setObjectName("interrupt");
  stop->setToolTip(tr("Stop the command or the script (Ctrl+C)"));
  stop->setFocusPolicy(Qt::NoFocus);
  stop->hide();
  connect(stop, &QPushButton::clicked, &session, &ScriptSession::interrupt);
  connect(&session, &ScriptSession::activityChanged, this, [&session, prompt, stop] {
    prompt->setEnabled(!session.isBusy());
    stop->setVisible(session.isBusy());
  });

  auto* frame = new QFrame;
  frame->setObjectName("consoleRow");
  auto* row = new QHBoxLayout(frame);
  row->setContentsMargins(8, 1, 6, 1);
  row->setSpacing(0);
  row->addWidget(prompt, 0, Qt::AlignTop);
  row->addWidget(input_, 1);
  row->addWidget(stop);
  return frame;
}

void ConsolePanel::print(const QString& text, Ink ink) {
  QScrollBar& bar = *output_->verticalScrollBar();
  const bool wasAtEnd = bar.value() >= bar.maximum() - 1;
  const QTextCharFormat format = formatOf(ink);
  QTextCursor cursor(output_->document());
  cursor.movePosition(QTextCursor::End);
  cursor.beginEditBlock();
  const QString shown =
      text.size() > mostLettersAtOnce ? "[…]" + text.right(mostLettersAtOnce) : text;
  // The last line's end is held back, so that no empty line shows below it.
  for (const QString& piece : withoutColorCodes(shown).replace("\n", "\n\f").split('\f')) {
    if (piece.isEmpty()) {
      continue;
    }
    if (std::exchange(isLineEnded_, piece.endsWith('\n'))) {
      cursor.insertBlock();
    }
    insertPiece(cursor, isLineEnded_ ? piece.chopped(1) : piece, format);
  }
  cursor.endEditBlock();
  if (wasAtEnd) {
    bar.setValue(bar.maximum());
  }
}

void ConsolePanel::printOnOwnLine(const QString& text, Ink ink) {
  isLineEnded_ = !output_->document()->isEmpty();
  print(text + "\n", ink);
  output_->verticalScrollBar()->setValue(output_->verticalScrollBar()->maximum());
}

void ConsolePanel::offer(const QString& start, const QStringList& names) {
  if (!input_->completeWith(start, names) && names.size() > 1) {
    QStringList endings;
    for (const QString& name : names) {
      endings.append(name.section('.', -1).remove('(').remove(')'));
    }
    printOnOwnLine(endings.join("  "), Ink::Faint);
  }
}

}  // namespace pivotry
