#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// Q = J_posᵀ f
struct Force : DirectedLoad {
  Force(const ResolvedItem& item, SystemBuilder& builder) : DirectedLoad(item, builder, 1) {}

  void apply(const Kinematics& kinematics, Equations& equations) const {
    const Vec3 force_W = valueInWorld(kinematics);
    supply(kinematics, marker.node, kinematics.point(marker).fromForce(force_W), equations);
  }

  void addStiffness(const Kinematics& kinematics, const LoadStiffness& stiffness) const {
    const Vec3 force_W = valueInWorld(kinematics);
    const PointMotion point = kinematics.point(marker);
    if (isBodyFixed) {
      stiffness.addFollower(marker.node, point.fromForce(force_W));
    } else {
      stiffness.addDeadForce(marker.node, point.lever_W, force_W);
    }
  }

  void report(const Kinematics& kinematics, Readout& readout) const {
    const Vec3 force_W = source.reportValue(kinematics, axes(kinematics), readout);
    source.effortIn(readout) = {.force_W = force_W,
                                .power = force_W.dot(kinematics.point(marker).v_WM)};
  }
};

}  // namespace

ItemType loadForceVector() {
  return {.name = "LoadForceVector",
          .label = "Force",
          .category = Category::Load,
          .help = "A force at a point.",
          .parameters = loadVectorParameters("N", "The force.") +
                        ParameterTable{bodyFixedParameter(), loadMarkerParameter(Feature::Position),
                                       showParameter()},
          .compile = Loads<Force>::compile,
          .alias = "Force"};
}

}  // namespace pivotry::items
