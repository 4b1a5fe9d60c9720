#include "support/drawing.h"

#include "engine/editing/attach.h"
#include "engine/editing/creation.h"
#include "support/models.h"

namespace pivotry::test {

Model drawnChain(const std::vector<Vec3>& points, bool isClosed) {
  ModelEdit edit;
  const ItemType& hinge = itemType("JointRevolute");
  Spot last{.p_W = points.front()};
  for (std::size_t index = 1; index < points.size(); ++index) {
    const DrawnLink link = drawLink(edit, {}, points[index - 1], points[index]);
    attachPair(edit, hinge, last, link.ends[0], Vec3::UnitZ());
    last = link.ends[1];
  }
  if (isClosed) {
    attachPair(edit, hinge, {.p_W = points.back()}, last, Vec3::UnitZ());
  }
  return edit.result();
}

SnapshotPointer startOf(const Model& model) {
  Simulation simulation(compile(model));
  for (const Diagnostic& message : simulation.takeMessages()) {
    if (message.severity != Severity::Note) {
      throw std::runtime_error(describe(message));
    }
  }
  return std::make_shared<Snapshot>(simulation.snapshot());
}

Vec3 placeOf(const Snapshot& snapshot, std::string_view joint) {
  const System& system = *snapshot.system;
  const auto marker = system.model.at(joint).values.at("marker1").as<ItemId>();
  return snapshot.poseOf(system.sites[marker.index].anchor).position;
}

Vec3 apexOver(const Vec3& first, double fromFirst, const Vec3& second, double fromSecond) {
  const double base = (second - first).norm();
  const Vec3 along = (second - first) / base;
  const double foot = (fromFirst * fromFirst - fromSecond * fromSecond + base * base) / (2 * base);
  const double height = std::sqrt(fromFirst * fromFirst - foot * foot);
  return first + foot * along + height * Vec3::UnitZ().cross(along);
}

}  // namespace pivotry::test
