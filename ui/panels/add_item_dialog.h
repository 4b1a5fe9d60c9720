#pragma once

#include <QDialog>
#include <vector>

#include "engine/model/item_type.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace pivotry {

class Document;

/// Adds an item of any type in the registry, and selects it. It deletes itself when it is closed.
class AddItemDialog : public QDialog {
 public:
  AddItemDialog(Document& document, QWidget* parent);

  /// It stays open, with the reason, if the item is refused.
  void accept() override;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  const ItemType* chosenType() const;
  void search(const QString& text);
  void showType();
  void addHostList(const ItemType& type, const Parameter& reference, ItemId likely);

  Document& document_;
  QLineEdit* search_;
  QListWidget* types_;
  QLabel* title_;
  QLabel* help_;
  QFormLayout* form_;
  QLineEdit* name_;
  std::vector<QComboBox*> hosts_;
  QLabel* error_;
  QPushButton* add_ = nullptr;
};

}  // namespace pivotry
