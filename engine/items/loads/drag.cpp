#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// f = -(c + k |u|) u, where u is the marker's velocity through the fluid.
class Drag {
 public:
  Drag(const ResolvedItem& item, SystemBuilder& builder)
      : slot_(item, builder),
        linear_(item.number("damping")),
        quadratic_(item.number("quadraticDamping")),
        flow_W_(item.vector("flowVelocity")) {
    const Anchor& place = builder.site(item.reference("marker")).anchor;
    marker_ = builder.attach(place);
    slot_.drawAt(place, 1, item, builder);
  }

  void apply(const Kinematics& kinematics, Equations& equations) const {
    const PointMotion point = kinematics.point(marker_);
    const Vec3 force_W = kinematics.loadFactor * wholeForce(point);
    supply(kinematics, marker_.node, point.fromForce(force_W), equations);
  }

  void addStiffness(const Kinematics& kinematics, const LoadStiffness& stiffness) const {
    const PointMotion point = kinematics.point(marker_);
    stiffness.addDeadForce(marker_.node, point.lever_W, kinematics.loadFactor * wholeForce(point));
  }

  // -∂f/∂u = (c + k |u|) I + k u uᵀ / |u|
  void addDamping(const Kinematics& kinematics, const LoadDamping& damping) const {
    const PointMotion point = kinematics.point(marker_);
    const Vec3 u_W = point.v_WM - flow_W_;
    const Mat3 slope = (linear_ + quadratic_ * u_W.norm()) * Mat3::Identity() +
                       quadratic_ * u_W * u_W.normalized().transpose();
    damping.addAtPoint(marker_.node, point.lever_W, kinematics.loadFactor * slope);
  }

  void report(const Kinematics& kinematics, Readout& readout) const {
    const PointMotion point = kinematics.point(marker_);
    const Vec3 whole_W = wholeForce(point);
    const Vec3 force_W = kinematics.loadFactor * whole_W;
    slot_.valueIn(readout) = {.applied_W = force_W, .unscaled_W = whole_W, .stored_W = whole_W};
    slot_.effortIn(readout) = {.force_W = force_W, .power = force_W.dot(point.v_WM)};
  }

 private:
  // Before the load factor of statics.
  Vec3 wholeForce(const PointMotion& point) const {
    const Vec3 u_W = point.v_WM - flow_W_;
    return -(linear_ + quadratic_ * u_W.norm()) * u_W;
  }

  LoadSlot slot_;
  Attachment marker_;
  double linear_;
  double quadratic_;
  Vec3 flow_W_;
};

}  // namespace

ItemType loadDrag() {
  return {
      .name = "LoadDrag",
      .label = "Fluid drag",
      .category = Category::Load,
      .help = "The resistance of air or water to the motion of a point, or the push of a wind.",
      .parameters =
          {Parameter::number("damping", "N*s/m", 0, "The force for each m/s through the fluid.")
               .atLeast(0)
               .labelled("Linear"),
           Parameter::number("quadraticDamping", "kg/m", 0,
                             "The force for each (m/s)^2: half the fluid's density, times the drag "
                             "coefficient, times the frontal area.")
               .atLeast(0)
               .labelled("Quadratic"),
           Parameter::vector("flowVelocity", "m/s", {0, 0, 0}, "The fluid's, in world axes."),
           loadMarkerParameter(Feature::Position), showParameter()},
      .compile = Loads<Drag>::compile,
      .alias = "Drag"};
}

}  // namespace pivotry::items
