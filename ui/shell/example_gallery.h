#pragma once

#include <QPixmap>
#include <QWidget>
#include <functional>
#include <vector>

class QGridLayout;

namespace pivotry {

/// A picture of each example to click, in as many columns as fit.
class ExampleGallery : public QWidget {
 public:
  explicit ExampleGallery(const std::function<void(const QString& name)>& open);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void arrange(int columnCount);

  QGridLayout* grid_;
  std::vector<QWidget*> cards_;
  int columnCount_ = 0;
};

/// One of assets/thumbnails, which `./dev thumbnails` makes.
QPixmap thumbnailOf(const QString& example);

}  // namespace pivotry
