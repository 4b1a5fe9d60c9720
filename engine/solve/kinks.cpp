#include "engine/solve/kinks.h"

#include <fmt/core.h>

#include "engine/system/strand.h"

namespace pivotry {
namespace {

// Of the angle between a section's axis and the element's chord. A quarter circle has 0.71.
constexpr double leastCosine = 0.6;

}  // namespace

std::optional<Diagnostic> findKink(const System& system, const Kinematics& kinematics) {
  const auto follows = [&](const Anchor& section, const Vec3& chord_W) {
    const double along =
        chord_W.dot(kinematics.nodes[section.node].R_WN * section.X_NA.rotation.col(0));
    return along * std::abs(along) > leastCosine * leastCosine * chord_W.squaredNorm();
  };
  const auto centreOf = [&](const Anchor& section) -> Vec3 {
    const NodeMotion& node = kinematics.nodes[section.node];
    return node.p_WC +
           node.R_WN * (section.X_NA.position - system.nodes[section.node].mass_N.centre);
  };
  for (const auto& strand : system.strands) {
    for (std::size_t next = 1; strand->hasRigidKnots && next < strand->knots.size(); ++next) {
      const Strand::Knot& A = strand->knots[next - 1];
      const Strand::Knot& B = strand->knots[next];
      const Vec3 chord_W = centreOf(B.section) - centreOf(A.section);
      if (!follows(A.section, chord_W) || !follows(B.section, chord_W)) {
        return Diagnostic{
            Severity::Warning, system.nameOf(strand->item),
            fmt::format("at t = {:g} s it is kinked {:.3g} m from its start, more sharply than "
                        "one element can follow, so the result is not accurate there. Give it more "
                        "elements, or more stiffness in bending.",
                        kinematics.time, (A.station + B.station) / 2)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace pivotry
