#pragma once

#include <QFrame>
#include <utility>
#include <vector>

#include "ui/tools/tool.h"

class QBoxLayout;
class QLabel;

namespace pivotry {

/// Floats at the foot of the view. It says what to click next, and has the options of the tool.
class HintBar : public QFrame {
 public:
  explicit HintBar(Stage& stage);

  /// It hides while the hint is empty.
  void display(const Hint& hint);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void addOption(Offer offer, QWidget* control);
  void addFlag(Offer offer, const char* name, const QString& text, const QString& help, bool& flag);
  void addPlaneOptions();
  void addMaterialOption();
  void addEndsOption(Offer offer, const char* name, BeamEnds& ends);
  void place();

  Stage& stage_;
  QLabel* text_;
  QBoxLayout* optionRow_;
  std::vector<std::pair<Offer, QWidget*>> options_;
  Hint shown_;
};

}  // namespace pivotry
