#include "ui/studies/case_list.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QSortFilterProxyModel>
#include <cmath>
#include <limits>

#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/results/result_table.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int orderRole = Qt::UserRole;
constexpr int heightOfARow = 20;
constexpr int narrowestMeasure = 64;
constexpr int padding = 12;

// The style's own arrow would lie on top of a heading of two lines.
class SortedCases : public QSortFilterProxyModel {
 public:
  using QSortFilterProxyModel::QSortFilterProxyModel;

  QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
    QVariant heading = QSortFilterProxyModel::headerData(column, orientation, role);
    if (role != Qt::DisplayRole || column != sortColumn()) {
      return heading;
    }
    return heading.toString().replace('\n', sortOrder() == Qt::AscendingOrder ? "\n↑ " : "\n↓ ");
  }
};

}  // namespace

// Its columns are the case's name, the variables, and the measures.
class CaseList::Contents : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// Returns whether it is another study.
  bool replace(std::shared_ptr<const StudyTable> table, std::size_t output) {
    const bool isOther = !table || !table_ || &table->study() != &table_->study();
    if (isOther) {
      beginResetModel();
    }
    table_ = std::move(table);
    output_ = output;
    if (isOther) {
      endResetModel();
    } else {
      Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
      Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
    }
    return isOther;
  }

  int firstMeasureColumn() const {
    return table_ ? 1 + static_cast<int>(cases().variables.size()) : 0;
  }

  /// Empty unless the case has failed.
  QString reasonOf(int row) const {
    const CaseResult* result = table_->resultOf(row);
    return result != nullptr ? asSentence(result->reason) : QString();
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() || !table_ ? 0 : static_cast<int>(table_->size());
  }
  int columnCount(const QModelIndex& /*parent*/) const override {
    return table_ ? firstMeasureColumn() + static_cast<int>(measureCount()) : 0;
  }

  QVariant headerData(int column, Qt::Orientation /*orientation*/, int role) const override {
    if (role == Qt::TextAlignmentRole) {
      return alignmentOf(column);
    }
    if (!table_ || role != Qt::DisplayRole) {
      return {};
    }
    if (column == 0) {
      return tr("Case") + '\n';
    }
    if (column < firstMeasureColumn()) {
      const Variable& variable = cases().variables[column - 1];
      return toQt(variable.name()) + '\n' + prettySpelling(variable.shownUnit().name);
    }
    const std::vector<StudyMeasure>& measures = table_->measures();
    return toQt(std::string(measureNames.at(column - firstMeasureColumn()))) + '\n' +
           (measures.empty() ? QString() : prettyUnit(measures[measureAt(column)].unit));
  }

  QVariant data(const QModelIndex& place, int role) const override {
    if (!place.isValid()) {  // Ctrl+C asks for the current cell, even if there is none.
      return {};
    }
    const CaseResult* result = table_->resultOf(place.row());
    switch (role) {
      case Qt::DisplayRole: return textAt(place);
      case orderRole: return orderAt(place);
      case Qt::TextAlignmentRole: return alignmentOf(place.column());
      case Qt::SizeHintRole: return QSize(0, heightOfARow);
      case Qt::ForegroundRole: return themeColor(inkOf(result, place.column()));
      case Qt::ToolTipRole:
        return result == nullptr ? tr("Not solved yet")
                                 : asToolTip(asSentence(result->reason.empty() ? result->warnings
                                                                               : result->reason));
      default: return {};
    }
  }

 private:
  const Cases& cases() const { return table_->study().cases(); }
  std::size_t measureCount() const { return table_->study().procedure().measureCount(); }
  std::size_t measureAt(int column) const {
    return output_ * measureCount() + column - firstMeasureColumn();
  }

  static QVariant alignmentOf(int column) {
    return QVariant::fromValue(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
  }

  static Ink inkOf(const CaseResult* result, int column) {
    if (result == nullptr) {
      return Ink::Faint;
    }
    if (column == 0 && result->status != CaseStatus::Solved) {
      return Ink::Error;
    }
    return column == 0 && !result->warnings.empty() ? Ink::Caution : Ink::Text;
  }

  // A case without a value comes last.
  double orderAt(const QModelIndex& place) const {
    if (place.column() < firstMeasureColumn()) {
      return place.column() == 0 ? place.row() : cases()[place.row()][place.column() - 1];
    }
    const double value = table_->value(place.row(), measureAt(place.column()));
    return std::isnan(value) ? std::numeric_limits<double>::infinity() : value;
  }

  QString textAt(const QModelIndex& place) const {
    if (place.column() == 0) {
      return toQt(cases().nameOf(place.row()));
    }
    const double value = orderAt(place);
    if (place.column() < firstMeasureColumn()) {
      return QString::number(value / cases().variables[place.column() - 1].shownUnit().inSi);
    }
    if (std::isinf(value)) {
      return {};
    }
    return numberCell(value, table_->measures()[measureAt(place.column())].unit).text;
  }

  std::shared_ptr<const StudyTable> table_;
  std::size_t output_ = 0;
};

CaseList::CaseList() : contents_(new Contents(this)), sorted_(new SortedCases(this)) {
  setObjectName("caseList");
  setProperty("role", "results");
  sorted_->setSourceModel(contents_);
  sorted_->setSortRole(orderRole);
  sorted_->setDynamicSortFilter(false);  // Rows would move away under the mouse.
  setModel(sorted_);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setAllColumnsShowFocus(true);
  header()->setSortIndicator(-1, Qt::AscendingOrder);
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  setSortingEnabled(true);
  header()->setSortIndicatorShown(false);
  connect(this, &QTreeView::clicked, this, &CaseList::choose);
}

void CaseList::setContents(std::shared_ptr<const StudyTable> table, std::size_t output) {
  if (contents_->replace(std::move(table), output)) {
    sortByColumn(-1, Qt::AscendingOrder);
    shareWidth();
  }
}

void CaseList::mark(std::optional<std::size_t> index) {
  if (!index) {
    clearSelection();
    return;
  }
  const QModelIndex shown = sorted_->mapFromSource(contents_->index(static_cast<int>(*index), 0));
  setCurrentIndex(shown);
  scrollTo(shown);
}

void CaseList::choose(const QModelIndex& shown) {
  if (shown.isValid()) {
    Q_EMIT caseChosen(sorted_->mapToSource(shown).row());
  }
}

void CaseList::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                       const QModelIndex& shown) const {
  QTreeView::drawRow(painter, option, shown);
  const QString reason = contents_->reasonOf(sorted_->mapToSource(shown).row()).simplified();
  if (!reason.isEmpty()) {
    QRect room = option.rect;
    room.setLeft(columnViewportPosition(contents_->firstMeasureColumn()) + padding);
    room.setRight(viewport()->width() - 4);
    painter->setPen(themeColor(Ink::Error));
    painter->drawText(room, Qt::AlignVCenter,
                      fontMetrics().elidedText(reason, Qt::ElideRight, room.width()));
  }
}

void CaseList::keyPressEvent(QKeyEvent* event) {
  const int before = currentIndex().row();
  QTreeView::keyPressEvent(event);
  if (currentIndex().row() != before || event->key() == Qt::Key_Return) {
    event->accept();
    choose(currentIndex());
  }
}

void CaseList::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  shareWidth();
}

// The names and the variables take what they need, and the measures share the rest.
void CaseList::shareWidth() {
  constexpr int rowsToFit = 50;
  constexpr int widestName = 140;
  const int firstMeasure = contents_->firstMeasureColumn();
  int room = viewport()->width();
  for (int column = 0; column < header()->count(); ++column) {
    int width = std::max(room / (header()->count() - column), narrowestMeasure);
    if (column < firstMeasure) {
      const QString heading = contents_->headerData(column, {}, Qt::DisplayRole).toString();
      width = fontMetrics().size(0, heading).width();
      for (int row = 0; row < std::min(contents_->rowCount({}), rowsToFit); ++row) {
        const QString text = contents_->index(row, column).data().toString();
        width = std::max(width, std::min(fontMetrics().horizontalAdvance(text), widestName));
      }
      width += padding;
    }
    setColumnWidth(column, width);
    room -= columnWidth(column);  // The header has a least width of its own.
  }
}

}  // namespace pivotry
