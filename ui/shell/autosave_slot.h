#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QString>
#include <memory>
#include <vector>

#include "engine/model/model.h"

namespace pivotry {

/// What a model file does not say about the document that it was made from.
struct Origin {
  QString title;
  QString path;    ///< Empty if the model never had a file.
  QString folder;  ///< The names of its subroutines lead from here.
};

/// An autosave whose window has gone without saving or discarding it.
struct AbandonedWork {
  QString id;
  Origin origin;
  QDateTime time;
};

/// The newest first.
std::vector<AbandonedWork> findAbandonedWork();

/// The place on disk for one document's unsaved work: a folder with the model and its origin, and a
/// lock that tells other processes that it is in use. Unless it is removed, the folder outlasts
/// this object. Any thread may use it, but only one at a time.
class AutosaveSlot {
 public:
  /// A new one. Nothing is on disk before the first write.
  explicit AutosaveSlot(Origin origin);

  /// Null if another window has taken the work, or it is gone.
  static std::shared_ptr<AutosaveSlot> claim(const AbandonedWork& work);

  /// Both throw InputError. A write that fails leaves the one before it.
  void write(const Model& model);
  Model read() const;

  void remove();

  QString modelPath() const;

 private:
  AutosaveSlot(const QString& id, Origin origin);
  void create();

  Origin origin_;
  QString folder_;
  QLockFile lock_;
};

}  // namespace pivotry
