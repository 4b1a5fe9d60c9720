#include "ui/forms/text_area.h"

#include <QKeyEvent>
#include <QTextBlock>

namespace pivotry {

TextArea::TextArea(std::function<void(const QString&)> onEntry,
                   std::function<void(TextArea&)> onCancel)
    : onEntry_(std::move(onEntry)), onCancel_(std::move(onCancel)) {
  setTabChangesFocus(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  document()->setDocumentMargin(2);
  document()->setModified(false);  // The margin counts as an edit.
  connect(this, &QPlainTextEdit::textChanged, this, [this] { fitHeight(); });
  fitHeight();
}

void TextArea::display(const QString& text) {
  if (!document()->isModified() && text != toPlainText()) {
    setPlainText(text);
  }
}

void TextArea::focusOutEvent(QFocusEvent* event) {
  QPlainTextEdit::focusOutEvent(event);
  if (document()->isModified() && event->reason() != Qt::PopupFocusReason) {
    document()->setModified(false);
    onEntry_(toPlainText());
  }
}

void TextArea::keyPressEvent(QKeyEvent* event) {
  const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (event->key() == Qt::Key_Escape) {
    document()->setModified(false);
    onCancel_(*this);
    clearFocus();
  } else if (isEnter && event->modifiers().testFlag(Qt::ControlModifier)) {
    clearFocus();
  } else {
    QPlainTextEdit::keyPressEvent(event);
  }
}

void TextArea::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  fitHeight();
}

void TextArea::fitHeight() {
  constexpr int mostLinesShown = 10;
  int lines = 0;
  for (QTextBlock block = document()->begin(); block.isValid() && lines < mostLinesShown;
       block = block.next()) {
    blockBoundingRect(block);  // It lays the block out, and so wraps it.
    lines += std::max(1, block.lineCount());
  }
  setFixedHeight(std::min(lines, mostLinesShown) * (fontMetrics().lineSpacing() + 1) + 12);
}

}  // namespace pivotry
