#pragma once

#include <QWidget>

namespace pivotry {

class Document;

/// The table of the model's named parameters.
class ParametersPanel : public QWidget {
 public:
  explicit ParametersPanel(Document& document) : document_(document) {}

 private:
  Document& document_;
};

}  // namespace pivotry
