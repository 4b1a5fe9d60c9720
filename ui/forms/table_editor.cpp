#include "ui/forms/table_editor.h"

#include <QBoxLayout>

#include "engine/core/text.h"
#include "engine/model/value_text.h"
#include "ui/forms/text_area.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

class TableEditor : public FieldEditor {
 public:
  explicit TableEditor(const Parameter& parameter) : parameter_(parameter) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(field_);
    field_->setLineWrapMode(QPlainTextEdit::NoWrap);
    field_->setAccessibleName(toQt(parameter.label));
    field_->setPlaceholderText(tr("rows of %1").arg(toQt(join(parameter.components, ", "))));
  }

  void display(const Value& value) override {
    field_->display(toQt(formatValue(parameter_, value)).replace("; ", "\n"));
  }

 private:
  const Parameter& parameter_;
  TextArea* field_ = new TextArea([this](const QString& text) { onProposal(text.toStdString()); },
                                  [this](TextArea& /*field*/) { onCancel(); });
};

}  // namespace

FieldEditor* createTableEditor(const Parameter& parameter) {
  return new TableEditor(parameter);
}

}  // namespace pivotry
