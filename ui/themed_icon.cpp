#include "ui/themed_icon.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QSvgRenderer>
#include <algorithm>

#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr double opacityWhenDisabled = 0.35;

// Dark strokes become light and pale fills deep, each in its own hue. A vivid colour is held back,
// since it would glare, or fade to a pastel.
QColor onDarkGround(const QColor& color) {
  const float saturation = color.hslSaturationF();
  const float lightest = saturation > 0.4F ? 0.66F : 0.9F;
  return QColor::fromHslF(color.hslHueF(), 0.8F * saturation,
                          std::min(1.13F - color.lightnessF(), lightest));
}

QByteArray svgInTheme(const QString& path) {
  QFile file(path);
  file.open(QFile::ReadOnly);
  QString svg = QString::fromUtf8(file.readAll());
  if (currentTheme() == Theme::Dark) {
    static const QRegularExpression color("#[0-9a-fA-F]{6}");
    for (const QRegularExpressionMatch& found : color.globalMatch(svg)) {
      svg.replace(found.capturedStart(), found.capturedLength(),
                  onDarkGround(QColor(found.captured())).name());
    }
  }
  return svg.toUtf8();
}

class ThemedIconEngine : public QIconEngine {
 public:
  explicit ThemedIconEngine(QString path) : path_(std::move(path)) {}

  QIconEngine* clone() const override { return new ThemedIconEngine(path_); }

  QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
    return QSize(1, 1).scaled(size, Qt::KeepAspectRatio);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    const QSize square = actualSize(size, mode, state);
    const QString key = QString("%1 %2 %3 %4")
                            .arg(path_)
                            .arg(square.width())
                            .arg(mode)
                            .arg(static_cast<int>(currentTheme()));
    QPixmap picture;
    if (!square.isEmpty() && !QPixmapCache::find(key, &picture)) {
      picture = draw(square, mode == QIcon::Disabled ? opacityWhenDisabled : 1);
      QPixmapCache::insert(key, picture);
    }
    return picture;
  }

  void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State state) override {
    const double density = painter->device()->devicePixelRatioF();
    painter->drawPixmap(place, pixmap(place.size() * density, mode, state));
  }

 private:
  QPixmap draw(const QSize& size, double opacity) const {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(svgInTheme(path_)).render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.fillRect(picture.rect(), QColor(0, 0, 0, qRound(255 * opacity)));
    return picture;
  }

  QString path_;
};

}  // namespace

QIcon themedIcon(const QString& path) {
  return QFile::exists(path) ? QIcon(new ThemedIconEngine(path)) : QIcon();
}

}  // namespace pivotry
