#pragma once

#include <QScrollArea>

#include "engine/record/recording.h"
#include "ui/results/paced_refresher.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace pivotry {

class Document;
class Plots;

/// How far a run can be trusted: its energy balance, its drift, and what a finer run changes.
class AccuracyPanel : public QScrollArea {
 public:
  AccuracyPanel(Document& document, const Plots& plots);

 private:
  void refresh();
  QString describe(const Comparison& comparison) const;

  Document& document_;
  const Plots& plots_;
  QLabel* balance_;
  QLabel* comparison_;
  QPushButton* button_;
  QProgressBar* progress_;
  PacedRefresher refresher_;
};

/// "Energy error 0.002% · drift 1e-12 m". Empty if nothing has been run.
QString accuracyInBrief(const Recording& recording);

}  // namespace pivotry
