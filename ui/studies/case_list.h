#pragma once

#include <QTreeView>
#include <memory>
#include <optional>

#include "engine/study/study_table.h"

class QSortFilterProxyModel;

namespace pivotry {

/// A study's cases, with the measures of one output. A failed one has its reason in their place.
/// Only the rows in sight are ever formatted.
class CaseList : public QTreeView {
  Q_OBJECT

 public:
  CaseList();

  /// `table` may be null. While the study is the same, the selection stays.
  void setContents(std::shared_ptr<const StudyTable> table, std::size_t output);

  /// Selects its row, and emits nothing.
  void mark(std::optional<std::size_t> index);

 Q_SIGNALS:
  void caseChosen(std::size_t index);

 protected:
  void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& shown) const override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  class Contents;

  void choose(const QModelIndex& shown);
  void shareWidth();

  Contents* contents_;
  QSortFilterProxyModel* sorted_;
};

}  // namespace pivotry
