#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// Q = J_rotᵀ m
struct Torque : DirectedLoad {
  Torque(const ResolvedItem& item, SystemBuilder& builder) : DirectedLoad(item, builder, 2) {}

  void apply(const Kinematics& kinematics, std::span<Vec6> forces_W) const {
    forces_W[marker.node] += fromTorque(axes(kinematics) * source.value(kinematics));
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
