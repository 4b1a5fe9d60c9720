#pragma once

#include <QScrollArea>
#include <vector>

#include "ui/forms/refresher.h"

class QPushButton;
class QVBoxLayout;

namespace pivotry {

class Document;
class ParameterRow;

/// The table of the model's named parameters. Its last row is empty, and adds one.
class ParametersPanel : public QScrollArea {
 public:
  explicit ParametersPanel(Document& document);

 private:
  void refresh();

  Document& document_;
  std::size_t mostListed_;
  std::vector<ParameterRow*> rows_;
  QVBoxLayout* column_;
  QPushButton* more_;
  ParameterRow* newRow_;
  Refresher refresher_;
};

}  // namespace pivotry
