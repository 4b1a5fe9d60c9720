#pragma once

#include <QTimer>
#include <QWidget>

#include "engine/run/snapshot.h"

class QLabel;
class QSlider;

namespace pivotry {

class Document;

/// The slider of one coordinate of a joint. It poses the joint while the model is stopped, and
/// moves its target while it runs. Where it can do neither, it only shows the coordinate. A drag is
/// one edit of the model.
class JointSlider : public QWidget {
 public:
  JointSlider(Document& document, ItemId joint, int index);

  /// Whether the system has its coordinate.
  bool isIn(const System& system) const;

  /// It must be in the snapshot's system.
  void display(const Snapshot& snapshot);

 private:
  enum class Role { Show, Pose, Target };

  /// What the handle stands for.
  struct Scale {
    Role role = Role::Show;
    QString caption;
    QString toolTip;
    std::string unit;
    double value = 0;
    double lower = 0;
    double upper = 0;
    double tick = 1;
    double wholeTurns = 0;  // In radians: what the handle leaves out of the coordinate.
  };

  static Scale scaleOf(const Snapshot& snapshot, const Joint& joint, int index);
  QString describe(double value) const;
  double valueAtHandle() const;
  void catchUp();
  void commit();

  Document& document_;
  ItemId joint_;
  int index_;
  QLabel* caption_;
  QSlider* slider_;
  QLabel* value_;
  Scale scale_;
  bool isCyclic_ = false;
  Vec3 coordinates_ = Vec3::Zero();
  QTimer pause_;                   // Edits come no faster than frames.
  std::uint64_t ownRevision_ = 0;  // While the model has this, the drag's edit may be amended.
};

}  // namespace pivotry
