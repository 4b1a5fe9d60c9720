#include <QPainter>

#include "ui/plain_text.h"
#include "ui/tools/gesture.h"
#include "ui/viewport/marks.h"

namespace pivotry {
namespace {

class BoxDrag : public Gesture {
 public:
  BoxDrag(Stage& stage, const Pointer& pressed) : Gesture(stage, {}), corner_(pressed.pixel) {}

  void finish() override {
    Document& document = stage().document();
    const Projection projection = stage().projection();
    const std::vector<ItemId> inside =
        Picker(*document.snapshot(), stage().view(), projection)
            .itemsIn(Eigen::AlignedBox2d(corner_).extend(pointer().pixel));
    std::vector<ItemId> items = document.selected();
    std::erase_if(items, [&](ItemId item) { return std::ranges::count(inside, item) > 0; });
    if (!pointer().has(Qt::ControlModifier)) {
      items.insert(items.end(), inside.begin(), inside.end());
    }
    document.selectAll(std::move(items));
  }

  void paint(QPainter& painter, const Projection& /*projection*/) const override {
    QColor fill = guideColor();
    fill.setAlphaF(0.08F);
    painter.setPen(QPen(guideColor(), 1, Qt::DashLine));
    painter.setBrush(fill);
    painter.drawRect(QRectF(toQt(corner_), toQt(pointer().pixel)).normalized());
  }

 protected:
  bool follow() override { return true; }

  QString instructions() const override {
    return QObject::tr("What has its middle in the box is selected. With Ctrl, it is deselected.");
  }

 private:
  Pixel corner_;
};

}  // namespace

std::unique_ptr<Gesture> dragBox(Stage& stage, const Pointer& pressed) {
  return std::make_unique<BoxDrag>(stage, pressed);
}

}  // namespace pivotry
