#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// Q = J_rotᵀ m
struct Torque : DirectedLoad {
  Torque(const ResolvedItem& item, SystemBuilder& builder) : DirectedLoad(item, builder, 2) {}

  void apply(const Kinematics& kinematics, Equations& equations) const {
    const Vec3 torque_W = valueInWorld(kinematics);
    supply(kinematics, marker.node, fromTorque(torque_W), equations);
  }

  void addStiffness(const Kinematics& kinematics, const LoadStiffness& stiffness) const {
    const Vec3 torque_W = valueInWorld(kinematics);
    if (isBodyFixed) {
      stiffness.addFollower(marker.node, fromTorque(torque_W));
    } else {
      stiffness.addDeadTorque(marker.node, torque_W);
    }
  }

  void report(const Kinematics& kinematics, Readout& readout) const {
    const Vec3 torque_W = source.reportValue(kinematics, axes(kinematics), readout);
    source.effortIn(readout) = {.torque_W = torque_W,
                                .power = torque_W.dot(kinematics.nodes[marker.node].w_WN)};
  }
};

}  // namespace

ItemType loadTorqueVector() {
  return {.name = "LoadTorqueVector",
          .label = "Torque",
          .category = Category::Load,
          .help = "A torque on a body.",
          .parameters = loadVectorParameters("N*m", "The torque.") +
                        ParameterTable{bodyFixedParameter(),
                                       loadMarkerParameter(Feature::Orientation), showParameter()},
          .compile = Loads<Torque>::compile,
          .alias = "Torque"};
}

}  // namespace pivotry::items
