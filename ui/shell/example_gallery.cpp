#include "ui/shell/example_gallery.h"

#include <QAbstractButton>
#include <QGridLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "ui/examples.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int usualCardWidth = 124;
constexpr int pictureHeight = 96;
constexpr int captionHeight = 24;
constexpr int gap = 10;

class ExampleCard : public QAbstractButton {
 public:
  explicit ExampleCard(const QString& name) : name_(name) {
    setObjectName("card " + name);
    setText(exampleTitle(name));
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(pictureHeight + captionHeight);
  }

 protected:
  bool event(QEvent* event) override {
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty()) {
      setToolTip("<p>" + toQt(loadExample(name_).description()).toHtmlEscaped() + "</p>");
    }
    return QAbstractButton::event(event);
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
      click();
    } else {
      QAbstractButton::keyPressEvent(event);
    }
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QRectF frame(1, 1, width() - 2, pictureHeight - 2);
    QPainterPath outline;
    outline.addRoundedRect(frame, 6, 6);

    const QPixmap picture = thumbnailOf(name_);
    QRectF shown({}, frame.size().scaled(picture.size(), Qt::KeepAspectRatio));
    shown.moveCenter(QRectF(picture.rect()).center());
    painter.setClipPath(outline);
    painter.drawPixmap(frame, picture, shown);
    painter.setClipping(false);

    const bool isPointedAt = underMouse() || hasFocus();
    painter.strokePath(
        outline, isPointedAt ? QPen(themeColor(Ink::Accent), 2) : QPen(themeColor(Ink::Line), 1));
    painter.setPen(themeColor(isPointedAt ? Ink::Accent : Ink::Text));
    painter.drawText(QRect(2, pictureHeight, width() - 2, captionHeight), Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideRight, width() - 2));
  }

 private:
  QString name_;
};

}  // namespace

ExampleGallery::ExampleGallery(const std::function<void(const QString&)>& open)
    : grid_(new QGridLayout(this)) {
  grid_->setContentsMargins(0, 0, 0, 0);
  grid_->setHorizontalSpacing(gap);
  grid_->setVerticalSpacing(gap / 2);
  for (const QString& name : exampleNames()) {
    auto* card = new ExampleCard(name);
    connect(card, &QAbstractButton::clicked, this, [open, name] { open(name); });
    cards_.push_back(card);
  }
  arrange(2);
}

void ExampleGallery::resizeEvent(QResizeEvent* /*event*/) {
  arrange(std::max(1, (width() + gap) / (usualCardWidth + gap)));
}

void ExampleGallery::arrange(int columnCount) {
  if (std::exchange(columnCount_, columnCount) == columnCount) {
    return;
  }
  for (int index = 0; index < std::ssize(cards_); ++index) {
    grid_->removeWidget(cards_[index]);
    grid_->addWidget(cards_[index], index / columnCount, index % columnCount);
  }
}

// Qt caches what it has read.
QPixmap thumbnailOf(const QString& example) {
  return QPixmap(":/thumbnails/" + example + ".jpg");
}

}  // namespace pivotry
