#pragma once

#include <QScrollArea>
#include <memory>

class QLabel;
class QTreeWidget;

namespace pivotry {

class Document;
class MobilitySection;
class Viewport;
struct Modes;

/// The model's free motions, its redundant constraints and its modes. Choosing a mode animates it.
class AnalysisPanel : public QScrollArea {
 public:
  AnalysisPanel(Document& document, Viewport& viewport);

  MobilitySection& mobility() const { return *mobility_; }

 private:
  QTreeWidget* makeModeList();
  void refresh();
  void showModes();

  Document& document_;
  MobilitySection* mobility_;
  QLabel* modesHint_;
  QTreeWidget* modeList_;
  std::shared_ptr<const Modes> modes_;  // What is shown.
};

}  // namespace pivotry
