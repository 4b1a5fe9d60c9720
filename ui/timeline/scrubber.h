#pragma once

#include <QWidget>
#include <optional>

#include "engine/record/track.h"

namespace pivotry {

class Timeline;

/// The recorded run as a bar. Dragging shows an instant, and with Shift marks a range.
class Scrubber : public QWidget {
 public:
  explicit Scrubber(Timeline& timeline);

  /// Where a time lies on it.
  double xOf(double time) const;

  QSize sizeHint() const override { return {200, 26}; }
  QSize minimumSizeHint() const override { return {40, 26}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  TimeRange extent() const;
  double timeAt(double x) const;

  Timeline& timeline_;
  std::optional<TimeRange> heldExtent_;  // During a drag, so that the bar does not grow under it.
  std::optional<double> rangeStart_;
};

/// Marks the range between two times, each taken to the nearest instant. An empty one is no range.
void markRange(Timeline& timeline, double first, double second);

}  // namespace pivotry
