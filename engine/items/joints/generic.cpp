#include <bitset>

#include "engine/items/joints/joint.h"
#include "engine/items/joints/timed_offset.h"

namespace pivotry::items {
namespace {

// Any choice of the shared parts, made when the joint is compiled.
struct ChosenAxes {
  struct Row {
    bool isAngle = false;
    Axis ofA = AxisX;
    Axis ofB = AxisX;  // Only for an angle.
  };

  std::array<Row, 6> rows;
  int rowCount = 0;

  void add(const Row& row) { rows.at(rowCount++) = row; }
  bool isAngle(int row) const { return rows.at(row).isAngle; }

  void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& first) const {
    forEachRow([&](const auto& part, int row) { part.evaluate(a, b, first + row); });
  }

  void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& first) const {
    forEachRow([&](const auto& part, int row) { part.evaluateBias(a, b, first + row); });
  }

  void addStiffness(const FrameMotion& a, const FrameMotion& b, const double* multipliers,
                    PairStiffness& stiffness) const {
    forEachRow(
        [&](const auto& part, int row) { part.addStiffness(a, b, multipliers + row, stiffness); });
  }

  template <class Visit>
  void forEachRow(const Visit& visit) const {
    for (int index = 0; index < rowCount; ++index) {
      const Row& row = rows.at(index);
      if (row.isAngle) {
        visit(Perpendicular<Axis, Axis>{row.ofA, row.ofB}, index);
      } else {
        visit(OnPlane<Axis>{row.ofA}, index);
      }
    }
  }
};

struct MovingVector {
  static MovingVector turning(const Vec3& u, const Vec3& w) {
    return {u, w.cross(u), w.cross(w.cross(u))};
  }

  static MovingVector between(const PointMotion& a, const PointMotion& b) {
    return {b.p_WM - a.p_WM, b.v_WM - a.v_WM, b.centripetal() - a.centripetal()};
  }

  Vec3 value;
  Vec3 rate = Vec3::Zero();
  Vec3 bias = Vec3::Zero();        // Its second derivative, were the nodes not accelerated.
  Vec3 drivenRate = Vec3::Zero();  // Its rate, were they at rest.
};

// The first frame as an offset turns it, by the angles of R = Rx Ry Rz.
struct TurnedFrame {
  TurnedFrame(const FrameMotion& a, const Vec3& angles, const Vec3& rates = Vec3::Zero(),
              const Vec3& accelerations = Vec3::Zero())
      : motion(a) {
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 axis_W = motion.R_WM.col(axis);
      spinUp_W += accelerations[axis] * axis_W + rates[axis] * (a.w_WM + spin_W).cross(axis_W);
      spin_W += rates[axis] * axis_W;
      motion.R_WM *= Eigen::AngleAxisd(angles[axis], Vec3::Unit(axis)).toRotationMatrix();
    }
  }

  MovingVector axis(Axis index) const {
    MovingVector u = MovingVector::turning(motion.R_WM.col(index), motion.w_WM + spin_W);
    u.bias += spinUp_W.cross(u.value);
    u.drivenRate = spin_W.cross(u.value);
    return u;
  }

  FrameMotion motion;            // With the angular velocity of the node.
  Vec3 spin_W = Vec3::Zero();    // What the offset adds to that,
  Vec3 spinUp_W = Vec3::Zero();  // and to the angular acceleration.
};

// The chosen rows between the turned first frame and the second, with a travel prescribed for each
// of their planes. If all three travels are held, those are along the world's axes.
struct DrivenAxesAt {
  const ChosenAxes& chosen;
  const TimedOffset& offset;
  double time;

  bool isInWorld() const { return chosen.rowCount >= 3 && !chosen.isAngle(2); }

  void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& first) const {
    const Vec6 value = offset.derivative(0, time);
    const FrameMotion frame = TurnedFrame(a, value.tail<3>()).motion;
    chosen.evaluate(frame, b, first);
    if (isInWorld()) {
      CoincidentPoints::evaluate(a, b, first);
    }
    const Vec3 d = b.p_WM - a.p_WM;
    const Vec3 travel = isInWorld() ? d : Vec3(frame.R_WM.transpose() * d);
    for (int row = 0; row < chosen.rowCount && !chosen.isAngle(row); ++row) {
      const Axis axis = chosen.rows.at(row).ofA;
      (first + row).setResidual(travel[axis] - value[axis]);
    }
  }

  // Each row is u · v, less any travel, for an axis u and either d or an axis v of b.
  void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& first) const {
    const Vec6 rate = offset.derivative(1, time);
    const Vec6 acceleration = offset.derivative(2, time);
    const TurnedFrame frame(a, offset.derivative(0, time).tail<3>(), rate.tail<3>(),
                            acceleration.tail<3>());
    for (int index = 0; index < chosen.rowCount; ++index) {
      const ChosenAxes::Row& row = chosen.rows.at(index);
      const MovingVector u =
          !row.isAngle && isInWorld() ? MovingVector{Vec3::Unit(row.ofA)} : frame.axis(row.ofA);
      const MovingVector v = row.isAngle ? MovingVector::turning(b.R_WM.col(row.ofB), b.w_WM)
                                         : MovingVector::between(a, b);
      const double share = row.isAngle ? 0 : 1;
      (first + index).setTimeDerivative(u.drivenRate.dot(v.value) - share * rate[row.ofA]);
      (first + index)
          .setBias(u.bias.dot(v.value) + 2 * u.rate.dot(v.rate) + u.value.dot(v.bias) -
                   share * acceleration[row.ofA]);
    }
  }

  void addStiffness(const FrameMotion& a, const FrameMotion& b, const double* multipliers,
                    PairStiffness& stiffness) const {
    const FrameMotion frame = TurnedFrame(a, offset.derivative(0, time).tail<3>()).motion;
    chosen.forEachRow([&](const auto& part, int row) {
      if (isInWorld() && row < 3) {
        stiffness.addPull(multipliers[row] * Vec3::Unit(row));
      } else {
        part.addStiffness(frame, b, multipliers + row, stiffness);
      }
    });
  }
};

struct DrivenAxes {
  using IsDriven = void;

  ChosenAxes chosen;
  TimedOffset offset;
  int rowCount = chosen.rowCount;

  bool isAngle(int row) const { return chosen.isAngle(row); }
  DrivenAxesAt at(const Kinematics& kinematics) const { return {chosen, offset, kinematics.time}; }
};

// Holding the turn about one axis keeps the other two at right angles: one of a, and one of b.
// The one of a is the free axis of a hinge, and otherwise the earlier, as in R = Rx Ry Rz.
ChosenAxes chooseRows(const std::bitset<6>& isHeld) {
  ChosenAxes chosen;
  for (const Axis axis : {AxisX, AxisY, AxisZ}) {
    if (isHeld[axis]) {
      chosen.add({false, axis});
    }
  }
  for (const Axis axis : {AxisX, AxisY, AxisZ}) {
    const Axis earlier = axis == AxisX ? AxisY : AxisX;
    const Axis later = axis == AxisZ ? AxisY : AxisZ;
    if (isHeld[3 + axis]) {
      const bool isHingedOnLater = isHeld[3 + earlier] && !isHeld[3 + later];
      chosen.add({true, isHingedOnLater ? later : earlier, isHingedOnLater ? earlier : later});
    }
  }
  return chosen;
}

// A pin along each free turn, and a rail along each free travel.
void draw(const Glyph& glyph, const MarkerPair& markers, const std::bitset<6>& isHeld) {
  glyph.addSolid(Solid::Kind::Box, markers.second, Vec3::Constant(0.75));
  glyph.addSpan(Span::Kind::Rod, markers, 0.1);
  bool isFirstTurn = true;
  for (int axis = 0; axis < 3; ++axis) {
    const Pose zAlongAxis{Vec3::Zero(), rotationWithZAlong(Vec3::Unit(axis))};
    if (!isHeld[axis]) {
      glyph.addSolid(Solid::Kind::Box, markers.first * zAlongAxis, {0.22, 0.22, 3},
                     JointGlyph::steel);
    }
    if (!isHeld[3 + axis]) {
      const Anchor& carrier = std::exchange(isFirstTurn, false) ? markers.first : markers.second;
      glyph.addSolid(Solid::Kind::Cylinder, carrier * zAlongAxis, {0.42, 0.42, 1.75},
                     JointGlyph::brightSteel);
    }
  }
}

void compileGeneric(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  const std::bitset<6> isHeld = heldAxes(item, builder);
  if (const TimedOffset offset(item); offset.isFunction()) {
    Joints<DrivenAxes>::add(item, builder, markers, {DrivenAxes{chooseRows(isHeld), offset}});
  } else {
    if (!offset.derivative(0, 0).isZero(0)) {
      builder.warn(item,
                   "its offset does nothing without an offsetUserFunction. Give it one, such as "
                   "offsetX to offsetRz, or move a marker instead.");
    }
    Joints<ChosenAxes>::add(item, builder, markers, {chooseRows(isHeld)});
  }
  draw(JointGlyph(item, builder, markers), markers, isHeld);
}

}  // namespace

ItemType jointGeneric() {
  ItemType type = jointType(
      "JointGeneric", "Generic joint",
      "Holds any of the six motions of the second frame, along and about the axes of the first. "
      "With one turn held it is a universal joint: the earlier free axis is fixed in the first "
      "frame, and the later in the second.",
      Feature::Orientation, compileGeneric, {},
      {Parameter::switches(
           "constrainedAxes", sixAxisNames(),
           "For x, y, z and the turns about them: 1 holds it, and 0 leaves it free.")
           .affects(EditScope::Topology)
           .labelled("Held axes"),
       Parameter::vector("offset", "", Scalars(6, 0),
                         "Six numbers for the function. They do nothing else.", sixAxisNames())
           .labelled("Function's values"),
       Parameter::function(
           "offsetUserFunction", "",
           {"t", "offsetX", "offsetY", "offsetZ", "offsetRx", "offsetRy", "offsetRz"},
           sixAxisNames(),
           "Drives the held axes. Its three angles turn the first frame, and its travels are along "
           "the turned axes, or the world's if all three are held. It may use the time t, and the "
           "stored values as offsetX to offsetRz.")
           .labelled("Function of time")});
  type.alias = "GenericJoint";
  return type;
}

}  // namespace pivotry::items
