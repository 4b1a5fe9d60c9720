#pragma once

#include <QWidget>

#include "ui/studies/study_setup.h"

class QComboBox;
class QLineEdit;
class QSpinBox;
class QToolButton;

namespace pivotry {

/// One named parameter, and the values that it takes in a study.
class VariationRow : public QWidget {
  Q_OBJECT

 public:
  /// `model` must outlive it. A variation without values gets some around the model's own.
  VariationRow(const Model& model, const StudySetup::Variation& variation);

  StudySetup::Variation variation() const;

  /// Whether the user has left the values as they were proposed.
  bool isOnlyProposed() const { return isOnlyProposed_; }

  /// In the order in which Tab should visit them.
  std::vector<QWidget*> fields() const;

  /// Offers the named parameters that the model has now.
  void followModel();

 Q_SIGNALS:
  void changed();
  void removalRequested();

 private:
  void offerNames(const QString& chosen);
  void proposeValues();
  void showFields();
  WrittenUnit usualUnit() const;
  QString withUnits(const QString& text) const;

  const Model& model_;
  QComboBox* name_;
  QComboBox* spacing_;
  QWidget* range_;
  QLineEdit* from_;
  QLineEdit* to_;
  QSpinBox* count_;
  QLineEdit* list_;
  QToolButton* remove_;
  bool isOnlyProposed_ = false;
};

}  // namespace pivotry
