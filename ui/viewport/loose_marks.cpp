#include "ui/viewport/loose_marks.h"

#include <QPainter>

#include "engine/editing/islands.h"
#include "ui/viewport/marks.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

// More would hide the model. The analysis panel lists the rest.
constexpr std::size_t mostTags = 12;

}  // namespace

void markLooseBodies(Document& document, Viewport& viewport) {
  const auto paint = [&document, known = SystemPointer(), loose = std::vector<ItemId>()](
                         QPainter& painter, const Projection& projection) mutable {
    const SnapshotPointer& shown = document.snapshot();
    if (!shown || shown->time != 0 || document.isRunning()) {
      return;
    }
    if (std::exchange(known, shown->system) != shown->system) {
      loose = findLooseBodies(*known);
      loose.resize(std::min(loose.size(), mostTags));
    }
    const QColor amber(180, 95, 6, 215);
    for (const ItemId body : loose) {
      const std::vector<MassShare>& masses = known->sites[body.index].masses;
      const Anchor& centre = masses[masses.size() / 2].place;
      if (const std::optional<Pixel> seen = projection.pixelOf(shown->poseOf(centre).position)) {
        painter.setPen(QPen(amber, 1.2));
        painter.drawLine(toQt(*seen), toQt(*seen) + QPointF(15, -15));
        paintTag(painter, toQt(*seen), QObject::tr("loose"), amber);
      }
    }
  };
  QObject::connect(&viewport, &Viewport::painted, &viewport, paint);
}

}  // namespace pivotry
