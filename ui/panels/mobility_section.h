#pragma once

#include <QWidget>
#include <memory>

#include "ui/forms/refresher.h"

class QLabel;

namespace pivotry {

class Document;
class Viewport;
class Wiggle;
struct Diagnosis;

/// Lists the free motions, the redundant groups and the loose bodies. While it is in sight, each
/// group has its colour in the view.
class MobilitySection : public QWidget {
 public:
  MobilitySection(Document& document, Viewport& viewport);

  /// Wiggles each free motion in turn.
  void showFreeMotions();

  void setInSight(bool isInSight);

 private:
  void refresh();
  void listFreeMotions();
  void listRedundancies();
  void listLooseBodies();
  void tintGroups();
  void followLink(const QString& link);

  Document& document_;
  Viewport& viewport_;
  Wiggle* wiggle_;
  QLabel* freeMotions_;
  QLabel* redundancies_;
  QLabel* looseBodies_;
  std::shared_ptr<const Diagnosis> diagnosis_;  // What is shown.
  Refresher refresher_;
  int shownMotion_ = -1;
  bool isTinting_ = false;
};

}  // namespace pivotry
