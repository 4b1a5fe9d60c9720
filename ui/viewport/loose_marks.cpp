#include "ui/viewport/loose_marks.h"

#include <QPainter>
#include <map>

#include "engine/editing/islands.h"
#include "ui/plain_text.h"
#include "ui/viewport/marks.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

// More would hide the model. The analysis panel lists the rest.
constexpr std::size_t mostTags = 12;

// A larger assembly, such as a robot that floats, has one tag.
constexpr std::size_t mostTagsOnAnIsland = 4;

std::vector<ItemId> bodiesToTag(const System& system) {
  const std::vector<int> islandOf = findIslands(system);
  std::map<int, std::vector<ItemId>> islands;
  for (const ItemId body : findLooseBodies(system)) {
    islands[islandOf[system.sites[body.index].masses.front().place.node]].push_back(body);
  }
  std::vector<ItemId> tagged;
  for (const auto& [island, bodies] : islands) {
    tagged.insert(tagged.end(), bodies.begin(),
                  bodies.size() > mostTagsOnAnIsland ? bodies.begin() + 1 : bodies.end());
  }
  tagged.resize(std::min(tagged.size(), mostTags));
  return tagged;
}

}  // namespace

void markLooseBodies(Document& document, Viewport& viewport) {
  const auto paint = [&document, known = SystemPointer(), loose = std::vector<ItemId>()](
                         QPainter& painter, const Projection& projection) mutable {
    const SnapshotPointer& shown = document.snapshot();
    if (!shown || shown->time != 0 || document.isRunning()) {
      return;
    }
    if (std::exchange(known, shown->system) != shown->system) {
      loose = bodiesToTag(*known);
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
