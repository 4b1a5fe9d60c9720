#pragma once

#include <QWidget>
#include <memory>
#include <optional>

#include "engine/study/study_table.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace pivotry {

class CaseList;
class Document;
class StudyPlot;

/// The plot and the table of a study, what they show, and their export.
class StudyResults : public QWidget {
  Q_OBJECT

 public:
  explicit StudyResults(Document& document);

  /// Null if there are no results.
  void setTable(std::shared_ptr<const StudyTable> table);
  const std::shared_ptr<const StudyTable>& table() const { return table_; }

  void mark(std::optional<std::size_t> index);

 Q_SIGNALS:
  void caseChosen(std::size_t index);

 private:
  void offerChoices(bool isOtherStudy);
  void refresh();
  std::size_t measure() const;
  void exportAs(const QString& suffix);

  Document& document_;
  std::shared_ptr<const StudyTable> table_;
  bool hasUserChosen_ = false;  // Until then, it shows the first result that differs.
  QComboBox* output_;
  QComboBox* kind_;
  QComboBox* variable_;
  QPushButton* export_;
  StudyPlot* plot_;
  CaseList* list_;
};

}  // namespace pivotry
