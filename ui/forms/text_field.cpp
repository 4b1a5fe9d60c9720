#include "ui/forms/text_field.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>

#include "ui/theme.h"

namespace pivotry {

TextField::TextField(const Callback& onEntry, Callback onCancel) : onCancel_(std::move(onCancel)) {
  setMinimumWidth(36);
  connect(this, &QLineEdit::editingFinished, this, [this, onEntry] {
    if (isModified()) {
      setModified(false);
      onEntry(*this);
    }
  });
  connect(this, &QLineEdit::textEdited, this, [this] { setAside({}); });
}

TextField::TextField(FieldEditor& editor, const std::function<std::optional<Value>()>& read)
    : TextField(
          [&editor, read](TextField& /*field*/) {
            if (const std::optional<Value> value = read()) {
              editor.onProposal(*value);
            }
          },
          [&editor](TextField& /*field*/) { editor.onCancel(); }) {
  isRefused = [&editor] { return editor.isRefused; };
}

void TextField::display(const QString& value) {
  if (!isModified() && value != text()) {
    setText(value);
    setCursorPosition(0);
  }
}

void TextField::setAside(const QString& aside) {
  if (aside != aside_) {
    aside_ = aside;
    update();
  }
}

void TextField::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  constexpr int margin = 7;
  if (!aside_.isEmpty() && !isModified() &&
      fontMetrics().horizontalAdvance(text() + aside_) + 3 * margin < width()) {
    QPainter painter(this);
    painter.setPen(themeColor(Ink::Faint));
    painter.drawText(rect().adjusted(0, 0, -margin, 0), Qt::AlignRight | Qt::AlignVCenter, aside_);
  }
}

void TextField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) {
    setModified(false);
    onCancel_(*this);
  } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
    QLineEdit::keyPressEvent(event);
    return;
  } else if (QWidget* next = isModified() ? companion() : nullptr) {
    next->setFocus(Qt::TabFocusReason);
    return;
  }
  clearFocus();
  if (isRefused() && isVisible()) {
    setFocus();
  }
}

QBoxLayout* tightLayout(QWidget* parent) {
  auto* layout = new QHBoxLayout(parent);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  return layout;
}

}  // namespace pivotry
