#pragma once

#include <QScrollArea>
#include <memory>

class QLabel;
class QTreeWidget;

namespace pivotry {

class Document;
class Viewport;
struct Diagnosis;
struct Modes;

/// The model's free motions, its redundant constraints and its modes. Choosing a mode animates it.
class AnalysisPanel : public QScrollArea {
 public:
  AnalysisPanel(Document& document, Viewport& viewport);

 private:
  QTreeWidget* makeModeList();
  void refresh();
  void showDiagnosis();
  void showModes();

  Document& document_;
  QLabel* freeMotions_;
  QLabel* redundancies_;
  QLabel* modesHint_;
  QTreeWidget* modeList_;
  std::shared_ptr<const Diagnosis> diagnosis_;  // What is shown, as is the next.
  std::shared_ptr<const Modes> modes_;
};

}  // namespace pivotry
