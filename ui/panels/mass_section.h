#pragma once

#include <QWidget>
#include <vector>

#include "engine/model/parameter.h"
#include "ui/forms/refresher.h"

class QComboBox;
class QLabel;

namespace pivotry {

class Document;

/// The mass of bodies that can take it from their shapes: its fields, a list of materials for the
/// density, and the mass and inertia that result.
class MassSection : public QWidget {
 public:
  MassSection(QWidget* parent, Document& document, std::vector<ItemId> bodies);

  /// Whether this row of a body's table is in the section.
  static bool has(const Parameter& parameter);

 private:
  void chooseMaterial(int index);
  void refresh();

  Document& document_;
  std::vector<ItemId> bodies_;
  QWidget* materialRow_;
  QComboBox* materials_;
  QLabel* result_;
  Refresher refresher_;
};

}  // namespace pivotry
