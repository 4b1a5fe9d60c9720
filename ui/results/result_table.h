#pragma once

#include <QColor>
#include <QTreeView>
#include <optional>
#include <vector>

#include "engine/model/value.h"

namespace pivotry {

class Document;

struct ResultCell {
  QString text;
  double order = 0;            ///< What its column is sorted by.
  std::optional<double> time;  ///< A click shows this instant.
  bool isCaution = false;
  QString toolTip;
};

struct ResultRow {
  QString name;
  std::vector<ResultCell> cells;
  ItemId item;    ///< A click on its name selects this.
  QColor swatch;  ///< It may be invalid.
  bool isBold = false;
};

/// Names, with numbers to their right that may change many times a second.
class ResultTable : public QTreeView {
 public:
  ResultTable(Document& document, const QString& name);

  /// The first heading is that of the names. While the rows are as many, the selection stays.
  void setContents(const QStringList& headings, std::vector<ResultRow> rows);

  /// In the order in which they were given.
  const std::vector<ResultRow>& rows() const;
  std::optional<std::size_t> rowAt(const QPoint& position) const;

  int heightFor(int rowCount) const;

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  class Contents;

  void shareWidth();

  Contents* contents_;
};

/// To four digits, in the display unit of `unit`. What is below `roundOff` is 0.
ResultCell numberCell(double value, const std::string& unit, double roundOff = 0);

/// "Force [N]", in the display unit.
QString withUnitInBrackets(const QString& name, const std::string& unit);

}  // namespace pivotry
