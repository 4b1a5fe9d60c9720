#include <bitset>

#include "engine/items/joints/joint.h"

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

std::bitset<6> heldAxes(const ResolvedItem& item) {
  std::bitset<6> isHeld;
  for (std::size_t axis = 0; axis < isHeld.size(); ++axis) {
    isHeld[axis] = item.numbers("constrainedAxes").at(axis) == 1;
  }
  if (isHeld.none()) {
    item.fail("constrainedAxes is all 0, so it holds nothing. Set one to 1, or delete the joint.");
  }
  return isHeld;
}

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
  const std::bitset<6> isHeld = heldAxes(item);
  Joints<ChosenAxes>::add(item, builder, markers, {chooseRows(isHeld)});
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
           "constrainedAxes", {"x", "y", "z", "rx", "ry", "rz"},
           "For x, y, z and the turns about them: 1 holds it, and 0 leaves it free.")
           .affects(EditScope::Topology)
           .labelled("Held axes")});
  type.alias = "GenericJoint";
  return type;
}

}  // namespace pivotry::items
