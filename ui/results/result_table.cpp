#include "ui/results/result_table.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QSortFilterProxyModel>
#include <cmath>

#include "engine/io/csv.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int heightOfARow = 20;
constexpr int orderRole = Qt::UserRole;

}  // namespace

class ResultTable::Contents : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void replace(const QStringList& newHeadings, std::vector<ResultRow> newRows) {
    if (newHeadings != headings || newRows.size() != rows.size()) {
      beginResetModel();
      headings = newHeadings;
      rows = std::move(newRows);
      endResetModel();
    } else if (!rows.empty()) {
      rows = std::move(newRows);
      Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows.size());
  }
  int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(headings.size());
  }

  QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
    if (role == Qt::TextAlignmentRole) {
      return alignmentOf(section);
    }
    return role == Qt::DisplayRole ? headings.value(section) : QVariant();
  }

  QVariant data(const QModelIndex& place, int role) const override {
    const ResultRow& row = rows[place.row()];
    const ResultCell cell = cellAt(place);
    switch (role) {
      case Qt::DisplayRole: return cell.text;
      case orderRole: return place.column() == 0 ? QVariant(place.row()) : QVariant(cell.order);
      case Qt::ToolTipRole: return asToolTip(cell.toolTip);
      case Qt::TextAlignmentRole: return alignmentOf(place.column());
      case Qt::SizeHintRole: return QSize(0, heightOfARow);
      case Qt::DecorationRole:
        return place.column() == 0 && row.swatch.isValid() ? row.swatch : QVariant();
      case Qt::ForegroundRole:
        return themeColor(cell.isCaution ? Ink::Caution : (cell.time ? Ink::Accent : Ink::Text));
      case Qt::FontRole: {
        QFont font;
        font.setWeight(row.isBold ? QFont::DemiBold : QFont::Normal);
        return font;
      }
      default: return {};
    }
  }

  ResultCell cellAt(const QModelIndex& place) const {
    const ResultRow& row = rows[place.row()];
    if (place.column() == 0) {
      return {.text = row.name, .toolTip = row.name};
    }
    return place.column() <= std::ssize(row.cells) ? row.cells[place.column() - 1] : ResultCell();
  }

  QStringList headings;
  std::vector<ResultRow> rows;

 private:
  static QVariant alignmentOf(int column) {
    return QVariant::fromValue(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
  }
};

ResultTable::ResultTable(Document& document, const QString& name) : contents_(new Contents(this)) {
  setObjectName(name);
  setProperty("role", "results");
  auto* sorted = new QSortFilterProxyModel(this);
  sorted->setSourceModel(contents_);
  sorted->setSortRole(orderRole);
  setModel(sorted);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setIconSize({10, 10});
  setFocusPolicy(Qt::ClickFocus);
  header()->setSortIndicator(-1, Qt::DescendingOrder);
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  connect(this, &QTreeView::clicked, this, [this, sorted, &document](const QModelIndex& shown) {
    const QModelIndex place = sorted->mapToSource(shown);
    const ItemId item = contents_->rows[place.row()].item;
    if (const std::optional<double> time = contents_->cellAt(place).time) {
      document.timeline().seekExactly(*time);
    } else if (item && place.column() == 0) {
      document.select(item);
    }
  });
}

void ResultTable::setContents(const QStringList& headings, std::vector<ResultRow> rows) {
  contents_->replace(headings, std::move(rows));
  shareWidth();
}

const std::vector<ResultRow>& ResultTable::rows() const {
  return contents_->rows;
}

std::optional<std::size_t> ResultTable::rowAt(const QPoint& position) const {
  const QModelIndex place =
      static_cast<QSortFilterProxyModel*>(model())->mapToSource(indexAt(position));
  return place.isValid() ? std::optional<std::size_t>(place.row()) : std::nullopt;
}

int ResultTable::heightFor(int rowCount) const {
  return header()->sizeHint().height() + rowCount * heightOfARow + 2 * frameWidth();
}

// By the room, and not by the contents, which would make the columns jitter.
void ResultTable::shareWidth() {
  constexpr int narrowestName = 150;
  const int numbers = header()->count() - 1;
  if (numbers > 0) {
    const int room = viewport()->width();
    const int each = std::clamp((room - narrowestName - 60) / numbers, 62, 110);
    for (int column = 0; column <= numbers; ++column) {
      setColumnWidth(column, column == 0 ? std::max(room - numbers * each, narrowestName) : each);
    }
  }
}

void ResultTable::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  shareWidth();
}

// The window's own Copy would otherwise take the key.
bool ResultTable::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto& key = static_cast<const QKeyEvent&>(*event);
    event->setAccepted(key.matches(QKeySequence::Copy) || key.matches(QKeySequence::Delete));
    return true;
  }
  return QTreeView::event(event);
}

void ResultTable::keyPressEvent(QKeyEvent* event) {
  if (!event->matches(QKeySequence::Copy)) {
    QTreeView::keyPressEvent(event);
    return;
  }
  QString text = contents_->headings.join('\t') + '\n';
  for (const ResultRow& row : contents_->rows) {
    text += toQt(tabbedField(row.name.toStdString()));
    for (const ResultCell& cell : row.cells) {
      text += '\t' + cell.text;
    }
    text += '\n';
  }
  QApplication::clipboard()->setText(text);
}

ResultCell numberCell(double value, const std::string& unit, double roundOff) {
  const double number = std::abs(value) <= roundOff ? 0 : value / displayUnit(unit).inSi;
  const double size = std::abs(number);
  if (size == 0) {
    return {"0"};
  }
  if (size < 1e-3 || size >= 1e6) {
    return {QString::number(number, 'e', 1), value};
  }
  const int decimals = std::max(3 - static_cast<int>(std::floor(std::log10(size))), 0);
  return {QString::number(number, 'f', decimals), value};
}

QString withUnitInBrackets(const QString& name, const std::string& unit) {
  return unit.empty() ? name : QString("%1 [%2]").arg(name, prettyUnit(unit));
}

}  // namespace pivotry
