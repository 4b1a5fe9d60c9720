#include "ui/forms/table_editor.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPlainTextEdit>

#include "engine/core/text.h"
#include "engine/model/value_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int mostLinesShown = 8;

// Enter begins a row, so the table is entered by Ctrl+Enter or by leaving it.
class TableField : public QPlainTextEdit {
 public:
  explicit TableField(FieldEditor& editor) : editor_(editor) {
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    document()->setDocumentMargin(2);
    document()->setModified(false);  // The margin counts as an edit.
    connect(this, &QPlainTextEdit::blockCountChanged, this, [this] { fitHeight(); });
    fitHeight();
  }

  void display(const QString& text) {
    if (!document()->isModified() && text != toPlainText()) {  // What is being typed stays.
      setPlainText(text);
    }
  }

 protected:
  void focusOutEvent(QFocusEvent* event) override {
    QPlainTextEdit::focusOutEvent(event);
    if (document()->isModified() && event->reason() != Qt::PopupFocusReason) {
      document()->setModified(false);
      editor_.onProposal(toPlainText().toStdString());
    }
  }

  void keyPressEvent(QKeyEvent* event) override {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape) {
      document()->setModified(false);
      editor_.onCancel();
      clearFocus();
    } else if (isEnter && event->modifiers().testFlag(Qt::ControlModifier)) {
      clearFocus();
    } else {
      QPlainTextEdit::keyPressEvent(event);
    }
  }

 private:
  void fitHeight() {
    setFixedHeight(std::min(blockCount(), mostLinesShown) * fontMetrics().lineSpacing() + 12);
  }

  FieldEditor& editor_;
};

class TableEditor : public FieldEditor {
 public:
  explicit TableEditor(const Parameter& parameter) : parameter_(parameter) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(field_);
    field_->setAccessibleName(toQt(parameter.label));
    field_->setPlaceholderText(tr("rows of %1").arg(toQt(join(parameter.components, ", "))));
  }

  void display(const Value& value) override {
    field_->display(toQt(formatValue(parameter_, value)).replace("; ", "\n"));
  }

 private:
  const Parameter& parameter_;
  TableField* field_ = new TableField(*this);
};

}  // namespace

FieldEditor* createTableEditor(const Parameter& parameter) {
  return new TableEditor(parameter);
}

}  // namespace pivotry
