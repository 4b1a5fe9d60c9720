#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// Q = the value, on the marker's coordinate.
class CoordinateLoad {
 public:
  CoordinateLoad(const ResolvedItem& item, SystemBuilder& builder)
      : source_(item, builder, "load"),
        coordinate_(builder.system().coordinateOf(item.reference("marker"))) {}

  void apply(const Kinematics& kinematics, Equations& equations) const {
    supply(kinematics, coordinate_.origin.node,
           source_.value(kinematics).x() * coordinate_.gradient(kinematics), equations);
  }

  void addStiffness(const Kinematics& kinematics, const LoadStiffness& stiffness) const {
    if (!coordinate_.isAngle()) {
      stiffness.addDeadForce(coordinate_.origin.node, kinematics.point(coordinate_.origin).lever_W,
                             source_.value(kinematics).x() * coordinate_.direction_W);
    }
  }

  void report(const Kinematics& kinematics, Readout& readout) const {
    const double value = source_.reportValue(kinematics, Mat3::Identity(), readout).x();
    Effort& effort = source_.effortIn(readout);
    effort.addAt(kinematics.point(coordinate_.origin), value * coordinate_.gradient(kinematics));
    effort.power = value * coordinate_.rate(kinematics);
  }

 private:
  LoadSource source_;
  Coordinate coordinate_;
};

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
          .compile = Loads<CoordinateLoad>::compile};
}

}  // namespace pivotry::items
