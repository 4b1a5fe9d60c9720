#include "ui/forms/row_label.h"

#include <QPainter>

#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int labelWidth = 120;
constexpr int fieldHeight = 26;

}  // namespace

RowLabel::RowLabel() {
  setFixedSize(labelWidth, fieldHeight);
}

void RowLabel::display(const QString& name, const QString& unit) {
  const QFontMetrics metrics = fontMetrics();
  lines_ = {QString()};
  const auto makeRoomFor = [&](const QString& word) {
    if (!lines_.back().isEmpty() && metrics.horizontalAdvance(lines_.back() + word) > labelWidth) {
      lines_.append(QString());
    }
  };
  for (const QString& word : name.split(' ')) {
    makeRoomFor(word);
    lines_.back() += word + ' ';
  }
  if (!unit.isEmpty()) {
    makeRoomFor(unit);
  }
  unit_ = unit;
  setAccessibleName((name + ' ' + unit).trimmed());
  setFixedHeight(std::max(fieldHeight, static_cast<int>(lines_.size()) * metrics.lineSpacing()));
  update();
}

void RowLabel::paintEvent(QPaintEvent* /*event*/) {
  const QFontMetrics metrics = fontMetrics();
  const int spacing = metrics.lineSpacing();
  int baseline =
      (height() - static_cast<int>(lines_.size()) * spacing) / 2 + metrics.ascent() - spacing;
  QPainter painter(this);
  painter.setPen(palette().color(QPalette::WindowText));
  for (const QString& line : lines_) {
    baseline += spacing;
    painter.drawText(0, baseline, line);
  }
  if (!unit_.isEmpty()) {
    painter.setPen(themeColor(Ink::Faint));
    painter.drawText(metrics.horizontalAdvance(lines_.back()), baseline, unit_);
  }
}

}  // namespace pivotry
