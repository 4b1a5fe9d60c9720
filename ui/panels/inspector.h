#pragma once

#include <QScrollArea>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/model.h"
#include "ui/forms/refresher.h"

class QVBoxLayout;

namespace pivotry {

class Document;

/// Edits the selected item, with the shapes, the node or the markers that it is made of, or what
/// several selected items have in common. With nothing selected, it edits the model's description.
class Inspector : public QScrollArea {
 public:
  explicit Inspector(Document& document);

 private:
  /// What the page is built from.
  struct Outline {
    std::vector<ItemId> selected;
    std::vector<ItemId> shapes;  // Of selected bodies.
    std::vector<ItemId> parts;   // The node or the markers of a single item.
    std::vector<std::pair<const ItemType*, std::string>> headings;  // Of all of those.

    bool operator==(const Outline&) const = default;
  };

  Outline outline() const;
  void followDocument();
  void addModelPage(QVBoxLayout& column);
  void addItemPage(QVBoxLayout& column);
  void addGroupPage(QVBoxLayout& column);
  void addNameField(QVBoxLayout& column, const Item& item);
  void addDimensions(QVBoxLayout& column, const std::vector<ItemId>& shapes,
                     const QString& heading);
  void addOwnForms(QVBoxLayout& column);
  void addBeamForms(QVBoxLayout& column);
  void addPart(QVBoxLayout& column, const Item& part);

  Document& document_;
  std::optional<Outline> outline_;
  QWidget* page_ = nullptr;
  Refresher refresher_;
};

}  // namespace pivotry
