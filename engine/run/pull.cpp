#include "engine/run/pull.h"

#include <algorithm>

#include "engine/items/registry.h"
#include "engine/model/model_edit.h"
#include "engine/system/compile.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

constexpr double dampingRatio = 0.7;

// A light link has heavy ones in tow, but a long chain would make the spring needlessly stiff.
double massToMove(const System& system, ItemId body) {
  const SolverSettings& settings = system.settings.solver;
  if (settings.isAlwaysExplicit() && !settings.controlsError()) {  // Any more could be unstable.
    return system.nodes[system.sites[body.index].anchor.node].mass_N.mass;
  }
  double total = 0;
  for (const Node& node : system.nodes) {
    total += node.mass_N.mass;
  }
  return std::clamp(total, system.mass, 10 * system.mass);
}

Value valueOf(const Vec3& vector) {
  return {vector.x(), vector.y(), vector.z()};
}

}  // namespace

SystemPointer withPull(const System& system, const Pull& pull) {
  ModelEdit edit(system.model);
  const auto add = [&](std::string_view type, const std::string& name, const Assignments& values) {
    return edit.add(itemType(type), edit.freeName(name), values);
  };
  const auto addMarker = [&](ItemId body, const Vec3& position) {
    return add("MarkerBodyPosition", "mouse marker",
               {{"body", body}, {"localPosition", valueOf(position)}, {"show", false}});
  };
  const ItemId hand = addMarker(add("Ground", "mouse ground", {{"show", false}}), pull.target_W);
  Vec3 p_BP = pull.p_BP;
  if (const Strand* strand = system.strandOf(pull.body)) {  // Elsewhere it would need a new node.
    p_BP = strand->knotNear(p_BP.x()).station * Vec3::UnitX();
  }
  const ItemId held = addMarker(pull.body, p_BP);
  const double mass = massToMove(system, pull.body);
  add("CartesianSpringDamper", "pull of the mouse",
      {{"marker0", hand},
       {"marker1", held},
       {"stiffness", valueOf(Vec3::Constant(mass * pull.frequency * pull.frequency))},
       {"damping", valueOf(Vec3::Constant(2 * dampingRatio * mass * pull.frequency))}});
  return compile(edit.result(), &system);
}

}  // namespace pivotry
