#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// Q = the value, on the marker's coordinate.
class CoordinateLoad {
 public:
  CoordinateLoad(const ResolvedItem& item, SystemBuilder& builder)
      : source_(item, builder, "load") {
    const Site& site = builder.site(item.reference("marker"));
    origin_ = builder.attach(site.anchor);
    direction_W_ = Vec3::Unit(site.coordinate);
  }

  void apply(const Kinematics& kinematics, std::span<Vec6> forces_W) const {
    const Vec3 force_W = source_.value(kinematics).x() * direction_W_;
    forces_W[origin_.node] += kinematics.point(origin_).fromForce(force_W);
  }

  void report(const Kinematics& kinematics, Readout& readout) const {
    const Vec3 force_W =
        source_.reportValue(kinematics, Mat3::Identity(), readout).x() * direction_W_;
    source_.effortIn(readout) = {.force_W = force_W,
                                 .power = force_W.dot(kinematics.point(origin_).v_WM)};
  }

 private:
  LoadSource source_;
  Attachment origin_;
  Vec3 direction_W_;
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
                         loadMarkerParameter(Feature::Coordinate)},
          .compile = Loads<CoordinateLoad>::compile};
}

}  // namespace pivotry::items
