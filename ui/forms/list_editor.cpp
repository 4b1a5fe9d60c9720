#include "ui/forms/list_editor.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include "engine/core/text.h"
#include "ui/forms/table_editor.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

// The rows are made into text only while they are unfolded, since there may be millions.
class ListEditor : public FieldEditor {
 public:
  explicit ListEditor(const Parameter& parameter)
      : parameter_(parameter), rows_(createRowsEditor(parameter)) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setColumnStretch(0, 1);
    layout->addWidget(summary_, 0, 0);
    layout->addWidget(unfold_, 0, 1);
    layout->addWidget(rows_, 1, 0, 1, 2);
    rows_->hide();
    rows_->onProposal = [this](const Value& value) { onProposal(value); };
    rows_->onCancel = [this] { onCancel(); };
    unfold_->setText(tr("Edit"));
    unfold_->setAccessibleName(tr("Edit %1").arg(toQt(parameter.label)));
    unfold_->setCheckable(true);
    connect(unfold_, &QToolButton::toggled, this, [this](bool isUnfolded) {
      rows_->setVisible(isUnfolded);
      showRows();
    });
  }

  void display(const Value& value) override {
    value_ = value;
    const auto count = std::ssize(value.as<Scalars>()) / std::ssize(parameter_.components);
    summary_->setText(toQt(countOf(count, "row")));
    showRows();
  }

 private:
  void showRows() {
    if (unfold_->isChecked()) {
      rows_->display(value_);
    }
  }

  const Parameter& parameter_;
  Value value_;
  QLabel* summary_ = new QLabel;
  QToolButton* unfold_ = new QToolButton;
  FieldEditor* rows_;
};

}  // namespace

FieldEditor* createListEditor(const Parameter& parameter) {
  return new ListEditor(parameter);
}

}  // namespace pivotry
