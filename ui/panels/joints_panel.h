#pragma once

#include <QScrollArea>
#include <QTimer>
#include <tuple>
#include <vector>

#include "engine/model/value.h"

class QLabel;

namespace pivotry {

class Document;
class JointSlider;

/// A slider for each coordinate of each joint, with its mode and its motor's effort.
class JointsPanel : public QScrollArea {
 public:
  explicit JointsPanel(Document& document);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  /// What the rows are built from: each joint that is listed, its name, and how many coordinates it
  /// has. The last has the number of those that are not listed yet.
  using Outline = std::vector<std::tuple<ItemId, std::string, int>>;

  struct Row {
    ItemId joint;
    QLabel* status = nullptr;
    std::vector<JointSlider*> sliders;
  };

  Outline outline() const;
  void rebuild();
  void addRow(QWidget& page, ItemId joint, const QString& name, int size);
  void refresh();

  Document& document_;
  std::size_t mostListed_;
  Outline outline_;
  std::vector<Row> rows_;
  QTimer pause_;
};

}  // namespace pivotry
