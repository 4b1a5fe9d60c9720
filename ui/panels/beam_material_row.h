#pragma once

#include <QWidget>

#include "engine/model/value.h"
#include "ui/forms/refresher.h"

namespace pivotry {

class Document;
class ListField;

/// A list that gives beams the stiffness and the density of a material. It names the one whose
/// Young's modulus they have.
class BeamMaterialRow : public QWidget {
 public:
  BeamMaterialRow(QWidget* parent, Document& document, std::vector<ItemId> beams);

 private:
  void choose(int index);
  void refresh();

  Document& document_;
  std::vector<ItemId> beams_;
  ListField* list_;
  Refresher refresher_;
};

}  // namespace pivotry
