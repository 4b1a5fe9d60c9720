#include "engine/items/general_tangent.h"
#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// Q = the value, on the marker's coordinate.
struct CoordinateLoad {
  LoadSource source;
  Coordinate coordinate;
};

class CoordinateLoads final : public Batch {
 public:
  void add(CoordinateLoad load) { loads_.push_back(std::move(load)); }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const auto& [source, coordinate] : loads_) {
      supply(kinematics, coordinate.origin.node,
             source.value(kinematics).x() * coordinate.gradient(kinematics), equations);
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if (!request.isComplete) {
      return;
    }
    for (const auto& [source, coordinate] : loads_) {
      GeneralTangent(request, matrix)
          .addForce(request.stiffness * source.value(kinematics).x(), coordinate, kinematics);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const auto& [source, coordinate] : loads_) {
      const double value = source.reportValue(kinematics, Mat3::Identity(), readout).x();
      Effort& effort = source.effortIn(readout);
      effort.addAt(kinematics.point(coordinate.origin), value * coordinate.gradient(kinematics));
      effort.power = value * coordinate.rate(kinematics);
    }
  }

 private:
  std::vector<CoordinateLoad> loads_;
};

void compileCoordinateLoad(const ResolvedItem& item, SystemBuilder& builder) {
  builder.batch<CoordinateLoads>().add(
      {LoadSource(item, builder, "load"), builder.system().coordinateOf(item.reference("marker"))});
}

}  // namespace

ItemType loadCoordinate() {
  return {.name = "LoadCoordinate",
          .label = "Coordinate load",
          .category = Category::Load,
          .help = "A force or a torque on one coordinate. It is not drawn.",
          .parameters = {Parameter::number("load", "", 0, "In N on a length, and N*m on an angle.")
                             .labelled("Value"),
                         Parameter::function("loadUserFunction", "", {"t", "load"}, {""},
                                             "Replaces the value. It may use the time t, and the "
                                             "stored value as load.")
                             .labelled("Function of time"),
                         loadTableParameter("load", "", {"time", "value"}),
                         loadMarkerParameter(Feature::Coordinate)},
          .compile = compileCoordinateLoad};
}

}  // namespace pivotry::items
