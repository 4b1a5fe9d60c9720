#pragma once

#include <QWidget>

#include "engine/record/recording.h"
#include "ui/results/paced_refresher.h"

class QLabel;

namespace pivotry {

class Document;
class ResultTable;

/// The largest loads of each joint and spring, and when they occur.
class PeaksPanel : public QWidget {
 public:
  explicit PeaksPanel(Document& document);

 private:
  void refresh();

  Document& document_;
  QLabel* caption_;
  ResultTable* table_;
  RecordingPointer shown_;
  PacedRefresher refresher_;
};

}  // namespace pivotry
