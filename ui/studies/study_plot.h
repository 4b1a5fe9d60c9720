#pragma once

#include <QPixmap>
#include <QWidget>
#include <optional>

#include "ui/forms/refresher.h"
#include "ui/studies/study_figure.h"

namespace pivotry {

/// The plot of a study, whose dots can be clicked.
class StudyPlot : public QWidget {
  Q_OBJECT

 public:
  StudyPlot();

  /// Without a table, or a solved case in it, it shows `excuse`.
  void setContents(std::shared_ptr<const StudyTable> table, std::size_t measure,
                   std::size_t variable, const QString& excuse);
  void mark(std::optional<std::size_t> index);

  const std::map<std::size_t, QPointF>& dots() const { return drawn_.dots; }

 Q_SIGNALS:
  void caseClicked(std::size_t index);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void redraw();
  std::optional<std::size_t> caseNear(const QPointF& pixel) const;

  std::shared_ptr<const StudyTable> table_;
  std::size_t measure_ = 0;
  std::size_t variable_ = 0;
  QString excuse_;
  std::optional<std::size_t> marked_;
  StudyFigure drawn_;
  QPixmap picture_;
  Refresher refresher_;
};

}  // namespace pivotry
