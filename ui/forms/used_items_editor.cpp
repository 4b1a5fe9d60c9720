#include "ui/forms/used_items_editor.h"

#include <QGridLayout>
#include <QLabel>

#include "ui/document.h"
#include "ui/forms/list_field.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

// A last row adds an item. Only the last item can be removed, so that no number changes meaning.
class UsedItemsEditor : public FieldEditor {
 public:
  UsedItemsEditor(const Parameter& parameter, const Document& document)
      : parameter_(parameter), document_(document) {
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(3);
    grid_->setColumnStretch(1, 1);
  }

  void display(const Value& value) override {
    items_.assign(value.references().begin(), value.references().end());
    while (rows_.size() <= items_.size()) {
      addRow();
    }
    for (std::size_t place = 0; place < rows_.size(); ++place) {
      const auto [number, list] = rows_[place];
      number->setVisible(place <= items_.size());
      list->setVisible(place <= items_.size());
      if (const QString text = textAt(place); text != list->currentText()) {
        list->clear();
        list->addItem(text);
        list->setCurrentIndex(0);
      }
    }
  }

 private:
  struct Row {
    QLabel* number;
    ListField* list;
  };

  QString textAt(std::size_t place) const {
    if (place < items_.size()) {
      return toQt(document_.model().at(items_[place]).name);
    }
    return items_.empty() ? "(" + toQt(parameter_.whenEmpty) + ")" : tr("(add)");
  }

  void addRow() {
    const std::size_t place = rows_.size();
    const int line = static_cast<int>(place);
    const Row row{plainLabel(QString::number(line + 1), "faint"), new ListField};
    row.list->setObjectName(toQt(parameter_.name) + " " + row.number->text());
    row.list->setAccessibleName(row.list->objectName());
    row.list->beforePopup = [this, place] { offerChoices(place); };
    connect(row.list, &QComboBox::activated, this,
            [this, place](int choice) { choose(place, rows_[place].list->itemData(choice)); });
    grid_->addWidget(row.number, line, 0);
    grid_->addWidget(row.list, line, 1);
    rows_.push_back(row);
  }

  void offerChoices(std::size_t place) {
    ListField& list = *rows_[place].list;
    list.clear();
    if (place == items_.size()) {
      list.addItem(textAt(place));
    } else if (place + 1 == items_.size()) {
      list.addItem(tr("(remove)"), 0U);
    }
    for (const Item* item : document_.model().items()) {
      const bool isUnplaced =
          item->type->category == Category::Marker && !item->type->has(Feature::Position);
      if (item->type->fits(parameter_) && !isUnplaced) {
        list.addItem(toQt(item->name), item->id.index);
      }
    }
    list.setCurrentIndex(list.findText(textAt(place)));
  }

  void choose(std::size_t place, const QVariant& choice) {
    if (!choice.isValid()) {
      return;
    }
    ItemIds items = items_;
    items.resize(std::max(items.size(), place + 1));
    items[place] = {choice.toUInt()};
    std::erase(items, ItemId());
    onProposal(items);
  }

  const Parameter& parameter_;
  const Document& document_;
  ItemIds items_;
  QGridLayout* grid_ = new QGridLayout(this);
  std::vector<Row> rows_;
};

}  // namespace

FieldEditor* createUsedItemsEditor(const Parameter& parameter, const Document& document) {
  return new UsedItemsEditor(parameter, document);
}

}  // namespace pivotry
