#pragma once

#include <QScrollArea>
#include <vector>

#include "engine/model/model.h"

class QVBoxLayout;

namespace pivotry {

class Document;

/// Edits the selected item, with the node or the markers that place it. With nothing selected, it
/// shows the model's description and named parameters.
class Inspector : public QScrollArea {
 public:
  explicit Inspector(Document& document);

 private:
  /// What the page is built from: the items on it and their names.
  using Outline = std::vector<std::pair<ItemId, std::string>>;

  Outline outline() const;
  void rebuild();
  void addModelPage(QVBoxLayout& column);
  void addItemPage(QVBoxLayout& column);
  void addItemForm(QVBoxLayout& column, ItemId item, const QString& heading);

  Document& document_;
  Outline outline_;
};

}  // namespace pivotry
