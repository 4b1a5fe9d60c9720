#pragma once

#include <QWidget>

#include "ui/results/paced_refresher.h"

class QComboBox;
class QLabel;

namespace pivotry {

class Document;
class ResultTable;

/// The numbers of the free-body diagram that the view shows, and their sum against the inertia.
class FreeBodyPanel : public QWidget {
 public:
  explicit FreeBodyPanel(Document& document);

 private:
  void listBodies();
  void refresh();

  Document& document_;
  QComboBox* bodies_;
  QLabel* caption_;
  ResultTable* table_;
  Refresher listRefresher_;
  PacedRefresher refresher_;
};

}  // namespace pivotry
