#include "ui/studies/study_plot.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/plots/figure_painter.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr double reachOfClick = 12;
constexpr double markRadius = 6.5;

}  // namespace

StudyPlot::StudyPlot() : refresher_(*this, [this] { redraw(); }) {
  setObjectName("studyPlot");
  setMinimumHeight(150);
  setMouseTracking(true);
}

void StudyPlot::setContents(std::shared_ptr<const StudyTable> table, std::size_t measure,
                            std::size_t variable, const QString& excuse) {
  table_ = std::move(table);
  measure_ = measure;
  variable_ = variable;
  excuse_ = excuse;
  drawn_ = {};
  refresher_.request();
}

void StudyPlot::mark(std::optional<std::size_t> index) {
  marked_ = index;
  update();
}

void StudyPlot::redraw() {
  if (table_ && !table_->measures().empty()) {
    drawn_ = layOutStudy(*table_, measure_, variable_, size());
  }
  picture_ = pictureOf(drawn_.figure, *this);
  update();
}

void StudyPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  if (drawn_.figure.panes.empty()) {
    painter.setPen(themeColor(Ink::Faint));
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, excuse_);
  } else if (marked_ && drawn_.dots.contains(*marked_)) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(themeColor(Ink::Text), 1.5));
    painter.drawEllipse(drawn_.dots.at(*marked_), markRadius, markRadius);
  }
}

void StudyPlot::resizeEvent(QResizeEvent* /*event*/) {
  refresher_.request();
}

void StudyPlot::mouseMoveEvent(QMouseEvent* event) {
  const std::optional<std::size_t> index = caseNear(event->position());
  setCursor(index ? Qt::PointingHandCursor : Qt::ArrowCursor);
  QString tip;
  if (index) {
    tip = asSentence(table_->study().cases().describe(*index)) + ": " +
          describeResult(table_->value(*index, measure_), table_->measures()[measure_].unit);
  }
  setToolTip(asToolTip(tip));
}

void StudyPlot::mousePressEvent(QMouseEvent* event) {
  const std::optional<std::size_t> index = caseNear(event->position());
  if (index && event->button() == Qt::LeftButton) {
    Q_EMIT caseClicked(*index);
  }
}

std::optional<std::size_t> StudyPlot::caseNear(const QPointF& pixel) const {
  std::optional<std::size_t> nearest;
  double least = reachOfClick;
  for (const auto& [index, dot] : drawn_.dots) {
    if (const double distance = QLineF(dot, pixel).length(); distance < least) {
      least = distance;
      nearest = index;
    }
  }
  return nearest;
}

}  // namespace pivotry
