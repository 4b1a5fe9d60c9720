#pragma once

#include <QWidget>

#include "ui/results/paced_refresher.h"

class QHBoxLayout;

namespace pivotry {

class Document;
class Plots;
class ResultTable;
class TimeField;

/// The plots, with a row of numbers for each curve.
class PlotsPanel : public QWidget {
 public:
  PlotsPanel(Document& document, Plots& plots);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  QHBoxLayout* makeTopRow();
  TimeField* makeRangeField(bool isEnd);
  void showCurveMenu(const QPoint& position);
  void showRange();
  void refresh();
  void fitTable();

  Document& document_;
  Plots& plots_;
  TimeField* from_;
  TimeField* to_;
  ResultTable* table_;
  PacedRefresher refresher_;
};

}  // namespace pivotry
