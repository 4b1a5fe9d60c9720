#pragma once

#include <QHash>
#include <QTreeWidget>
#include <tuple>
#include <vector>

#include "engine/core/diagnostic.h"
#include "engine/model/value.h"

namespace pivotry {

class Document;

/// The model's items by category, with shapes under their bodies. It shares the selection, and
/// marks the items that have a warning.
class ModelTree : public QTreeWidget {
 public:
  explicit ModelTree(Document& document);

 private:
  /// What the rows are built from: each item, its name, and the body that it stands under.
  using Outline = std::vector<std::tuple<ItemId, std::string, ItemId>>;

  Outline outline() const;
  void rebuild(bool isNewModel);
  void showSelection();
  void showCautions();

  Document& document_;
  Outline outline_;
  QHash<quint32, QTreeWidgetItem*> rows_;  // By item index. 0 is the model itself.
  std::shared_ptr<const std::vector<Diagnostic>> cautions_;
  std::vector<ItemId> cautioned_;
};

}  // namespace pivotry
