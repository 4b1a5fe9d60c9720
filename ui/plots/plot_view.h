#pragma once

#include <QPixmap>
#include <QWidget>
#include <optional>

#include "ui/plots/figure.h"
#include "ui/results/paced_refresher.h"

namespace pivotry {

class Timeline;

/// The panes, with the timeline's cursor and range on them. The curves are painted only when they
/// change, so moving the cursor costs the same however many points they have.
class PlotView : public QWidget {
 public:
  PlotView(Plots& plots, Timeline& timeline);

  const Figure& figure() const { return figure_; }
  QSize sizeHint() const override { return {200, 40}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  enum class Grip { Cursor, Range, Pan };

  /// The pane is as it was at the press, so that a run which goes on does not move it.
  struct Drag {
    Grip grip = Grip::Cursor;
    std::size_t index = 0;
    PaneFigure pane;
    QPointF start;
  };

  void followTimeline();
  void redraw();
  void paintCursor(QPainter& painter, std::size_t index) const;
  std::optional<std::size_t> paneNearest(const QPointF& position) const;
  void seekTo(const Drag& drag, const QPointF& position);
  void panTo(const Drag& drag, const QPointF& position);

  Plots& plots_;
  Timeline& timeline_;
  RecordingPointer drawn_;
  double lastTime_ = 0;
  Figure figure_;
  QPixmap picture_;
  std::optional<Drag> drag_;
  PacedRefresher refresher_;
};

}  // namespace pivotry
