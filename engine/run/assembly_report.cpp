#include "engine/run/assembly_report.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

// Smaller corrections come from rounded input, and are no news.
constexpr double negligibleShare = 1e-6;

std::vector<std::string> sensorsOnLoops(const System& system) {
  std::vector<bool> isInLoop(system.model.idLimit(), false);
  for (std::size_t group = 0; group < system.groups.size(); ++group) {
    isInLoop[system.groups[group].item.index] = system.elimination->mayDrop[group];
  }
  std::vector<std::string> names;
  for (const Item* sensor : system.model.items(Category::Sensor)) {
    if (isInLoop[sensor->references().front().index]) {
      names.push_back(sensor->name);
    }
  }
  return names;
}

}  // namespace

std::vector<Diagnostic> reportAssembly(const ConstrainedSolver& solver, const Correction& moved,
                                       const Correction& slowed, bool isStart) {
  const System& system = solver.system();
  const auto sizeOf = [&](double translation, double rotation) {
    return translation / system.length + rotation;
  };
  std::vector<Diagnostic> messages;
  if (sizeOf(moved.translation, moved.rotation) > negligibleShare) {
    messages.push_back(
        {Severity::Warning, system.nameOfNode(moved.node),
         fmt::format("to close the joints it was moved by {:.3g} m and {:.3g} rad, the most of any "
                     "body. If that is not meant, check the markers and the start positions.",
                     moved.translation, moved.rotation)});
  }
  const NodeMotion& node = solver.kinematics().nodes[slowed.node];
  const double speed = 1 + sizeOf(node.v_WC.norm(), node.w_WN.norm());
  if (isStart && sizeOf(slowed.translation, slowed.rotation) > negligibleShare * speed) {
    messages.push_back(
        {Severity::Warning, system.nameOfNode(slowed.node),
         fmt::format("to suit the joints its start velocity was changed by {:.3g} m/s and {:.3g} "
                     "rad/s, the most of any body. If that is not meant, check the velocities.",
                     slowed.translation, slowed.rotation)});
  }
  for (const auto& batch : system.batches) {
    for (const ItemId joint : batch->reversedItems(solver.kinematics())) {
      messages.push_back(
          {Severity::Warning, system.nameOf(joint),
           "its two frames are half a turn apart, and it holds them so. If that is not "
           "meant, check the rotations of its markers."});
    }
  }
  const std::vector<std::string> sensors = sensorsOnLoops(system);
  if (isStart && !sensors.empty() && countMobility(solver).redundantRows > 0) {
    messages.push_back(
        {Severity::Note, "",
         fmt::format("Some constraints are redundant, and reactions along them are not "
                     "unique. Expect one of the possible splits from {}.",
                     listNames(sensors, "and"))});
  }
  return messages;
}

}  // namespace pivotry
