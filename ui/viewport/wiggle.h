#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "engine/run/snapshot.h"

namespace pivotry {

class Document;
class Handler;
class Viewport;

/// Rocks the mechanism along its free motions. Only the picture moves: the model and the run stay
/// as they are. A click in the view, Esc, an edit or a run ends it.
class Wiggle : public QObject {
  Q_OBJECT

 public:
  Wiggle(Document& document, Viewport& viewport, QObject* parent);
  ~Wiggle() override;

  /// Shows `count` motions in turn, from `first` on. It pauses a run.
  void start(int first, int count);
  void stop();

 Q_SIGNALS:
  /// -1 when it has ended.
  void motionChanged(int motion);

 private:
  void advance();

  Document& document_;
  Viewport& viewport_;
  SnapshotPointer shown_;  // Null until the run has paused.
  std::unique_ptr<Handler> handler_;
  QTimer timer_;
  QElapsedTimer clock_;
  int first_ = 0;
  int count_ = 0;
  int motion_ = -1;
};

}  // namespace pivotry
