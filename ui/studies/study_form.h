#pragma once

#include <QWidget>

#include "ui/studies/study_setup.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace pivotry {

class VariationRow;

/// Where the user says which cases a study has, and what is done with each.
class StudyForm : public QWidget {
  Q_OBJECT

 public:
  StudyForm();

  void setModel(const Model& model);

  /// Without one, it proposes to vary a parameter of the model.
  void setSetup(const std::optional<StudySetup>& setup);
  StudySetup setup() const;

 Q_SIGNALS:
  void changed();

 private:
  QWidget* makeCaseFileRow();
  QLayout* makeProcedureRows();
  void addVariation(const StudySetup::Variation& variation);
  void addNextParameter();
  void chooseCaseFile();
  void setCaseFile(const QString& path);
  void refresh();

  Model model_;
  std::vector<VariationRow*> rows_;
  QString caseFile_;
  QVBoxLayout* rowLayout_;
  QLabel* hint_;
  QPushButton* add_;
  QPushButton* chooseFile_;
  QLabel* fileName_;
  QWidget* fileRow_ = nullptr;
  QComboBox* analysis_;
  QLineEdit* endTime_;
  QLineEdit* measureFrom_;
  QLabel* measured_;
};

/// A label that wraps, and shows its text as it is. `role` is one of the style sheet's.
QLabel* makeRemark(const char* role, const QString& text = {});

/// A dialog's button that Enter does not press.
QPushButton* makePlainButton(const char* name, const QString& text);

}  // namespace pivotry
