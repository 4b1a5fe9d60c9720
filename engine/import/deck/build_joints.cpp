#include "engine/import/deck/build_joints.h"

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "engine/import/deck/translator.h"

namespace pivotry::deck {
namespace {

using std::numbers::pi;

// The first frame of an item is J and the second I, so that its coordinates and its reaction are
// those of I.
class JointMaker {
 public:
  JointMaker(Builder& builder, const Joint& joint)
      : builder_(builder),
        joint_(joint),
        i_(builder.marker(joint.i)),
        j_(builder.marker(joint.j)),
        translator_(builder, joint.origin, Translator::Reach::Positions) {}

  BuiltJoint make() {
    Builder::checkUnswitched(joint_.origin);
    if (i_.part == j_.part) {
      throw InputError("its markers I and J lie on one part. Put them on the two that it joins.");
    }
    addItems();
    builder_.addCarrier(joint_.origin, {items_, joint_.i, joint_.j});
    return {&joint_, items_.empty() ? ItemId() : items_.front(), travelShift_};
  }

 private:
  void addItems() {
    switch (joint_.type) {
      case JointType::Revolute: return add("JointRevolute");
      case JointType::Translational: return add("JointPrismatic");
      case JointType::Cylindrical: return add("JointCylindrical");
      case JointType::Spherical: return add("JointSpherical");
      case JointType::Fixed: return add("JointFixed");
      case JointType::Planar: return add("JointPlanar");
      case JointType::Inline:
        return isOfPoint() ? holdOffsets({"dx", "dy"}) : addGeneric({1, 1, 0, 0, 0, 0});
      case JointType::Inplane:
        return isOfPoint() ? holdOffsets({"dz"}) : addGeneric({0, 0, 1, 0, 0, 0});
      case JointType::Orientation: return addGeneric({0, 0, 0, 1, 1, 1});
      case JointType::ParallelAxes: return addGeneric({0, 0, 0, 1, 1, 0});
      case JointType::Screw: return addScrew();
      case JointType::RackAndPinion: return addRackAndPinion();
      case JointType::ConstantVelocity: return addConstantVelocity();
      case JointType::Free:
        return add("JointGeneric", {{"constrainedAxes", {0, 0, 0, 0, 0, 0}}, {"active", false}});
      case JointType::Hooke: turnFramesAboutZ(); return add("JointUniversal");
      case JointType::Universal: layCrossAlongZAxes(); return add("JointUniversal");
      case JointType::Perpendicular: layCrossAlongZAxes(); return addGeneric({0, 0, 0, 0, 0, 1});
    }
  }

  void add(std::string_view type, const Assignments& own = {}) {
    Assignments values = {
        {"marker0", j_.item}, {"marker1", i_.item}, {"active", !joint_.origin.period.isEmpty()}};
    values.insert(values.end(), own.begin(), own.end());
    items_.push_back(builder_.add(type, joint_.origin, values));
  }

  void addGeneric(const Scalars& heldAxes) { add("JointGeneric", {{"constrainedAxes", heldAxes}}); }

  void addEquation(const Term& phi, std::string_view suffix) {
    if (builder_.isEverActive(joint_.origin)) {
      items_.push_back(
          builder_.add("GeneralConstraint", joint_.origin,
                       withUses({{"phi", phi.text()}, {"marker1", i_.item}}, translator_), suffix));
    }
  }

  bool isOfPoint() { return builder_.body(i_.part).part->isPoint; }

  // A generic joint would need axes at I too.
  void holdOffsets(const std::vector<std::string>& measures) {
    for (const std::string& measure : measures) {
      addEquation(translator_.measureItems(measure, {i_.item, j_.item, j_.item}),
                  measure == measures.front() ? "" : measure);
    }
  }

  void turnFrames(const Mat3& R_WJ, const Mat3& R_WI) {
    j_ = builder_.addHelper(joint_.origin, "at J", j_.part, {j_.X_WM.position, R_WJ});
    i_ = builder_.addHelper(joint_.origin, "at I", i_.part, {i_.X_WM.position, R_WI});
  }

  // Our cross lies along x of the first frame and y of the second: here y of J and -x of I.
  void turnFramesAboutZ() {
    const Mat3 quarter = rotationFromAngles({0, 0, pi / 2});
    turnFrames(j_.X_WM.rotation * quarter, i_.X_WM.rotation * quarter);
  }

  void layCrossAlongZAxes() {
    const Vec3 zJ_W = j_.X_WM.rotation.col(2);
    const Vec3 zI_W = i_.X_WM.rotation.col(2);
    if (zJ_W.cross(zI_W).norm() < 1e-3) {
      throw InputError(
          "it keeps the z axes of I and J at right angles, but they are parallel. Turn one of "
          "them. For z axes along two shafts, use a Hooke joint.");
    }
    const Vec3 normal_W = zJ_W.cross(zI_W).normalized();
    Mat3 R_WJ;
    Mat3 R_WI;
    R_WJ << zJ_W, normal_W.cross(zJ_W), normal_W;
    R_WI << zI_W.cross(normal_W), zI_W, normal_W;
    turnFrames(R_WJ, R_WI);
  }

  double pitch() const { return tidy(joint_.pitch * builder_.deck.units.length); }

  // The thread passes through the pose in which the deck has the parts.
  void addScrew() {
    const double turns = placedCoordinate(builder_, joint_, true) / (2 * pi);
    const double shift = placedCoordinate(builder_, joint_, false) - pitch() * turns;
    if (std::abs(shift) > 1e-9 * std::abs(pitch())) {
      travelShift_ = shift;
      j_ = builder_.addHelper(joint_.origin, "at J", j_.part, j_.X_WM * Pose{{0, 0, shift}});
    }
    add("JointScrew", {{"lead", pitch()}});
  }

  // The rack, J, advances along its z axis by the radius for each radian of the pinion about its
  // own.
  void addRackAndPinion() {
    const Frame zero = builder_.addHelper(joint_.origin, "zero", j_.part, i_.X_WM);
    const Term travel = -translator_.measureItems("dz", {i_.item, j_.item, j_.item});
    const double start = placedCoordinate(builder_, joint_, false);
    const Term angle = translator_.measureItems("az", {i_.item, zero.item});
    addEquation(travel + start - pitch() / 2 * angle, "");
  }

  // The shafts mirror each other. Their z axes may point the same way, or at each other.
  void addConstantVelocity() {
    add("JointSpherical");
    const double sense = i_.X_WM.rotation.col(2).dot(j_.X_WM.rotation.col(2)) < 0 ? -1 : 1;
    const Term first = translator_.measureItems("xdoty", {i_.item, j_.item});
    addEquation(first - sense * translator_.measureItems("ydotx", {i_.item, j_.item}), "twist");
  }

  Builder& builder_;
  const Joint& joint_;
  Frame i_;
  Frame j_;
  Translator translator_;
  ItemIds items_;
  double travelShift_ = 0;
};

void setCoordinate(Builder& builder, const BuiltJoint& joint, bool isTurn, double coordinate) {
  const Joint& source = *joint.joint;
  if (source.type == JointType::Screw && !isTurn) {
    const double lead = source.pitch * builder.deck.units.length;
    coordinate = 2 * pi * (coordinate - joint.travelShift) / lead;
  }
  Scalars coordinates = {tidy(coordinate)};
  if (source.type == JointType::Cylindrical) {
    coordinates = builder.edit.item(joint.item).values.at("coordinate").as<Scalars>();
    if (coordinates.empty()) {
      coordinates = {placedCoordinate(builder, source, false),
                     placedCoordinate(builder, source, true)};
    }
    coordinates[isTurn ? 1 : 0] = tidy(coordinate);
  }
  builder.edit.set(joint.item, "coordinate", coordinates);
}

void giveStart(Builder& builder, const BuiltJoint& built, const JointStart& start) {
  const Joint& joint = *built.joint;
  const bool isTurn = built.isTurn(start.freedom);
  const double unit = isTurn ? 1 : builder.deck.units.length;
  if (start.position) {
    setCoordinate(builder, built, isTurn, *start.position * unit);
  }
  if (start.rate) {
    Translator translator(builder, start.origin, Translator::Reach::Velocities);
    const Term rate = isTurn ? translator.measure("wz", {joint.i, joint.j, joint.j})
                             : translator.measure("vz", {joint.i, joint.j, joint.j, joint.j});
    const double value = tidy(*start.rate * unit / builder.deck.units.time);
    builder.add("StartVelocity", joint.origin,
                withUses({{"rate", rate.text()}, {"value", value}}, translator),
                isTurn ? "start wz" : "start vz");
  }
}

}  // namespace

bool BuiltJoint::isTurn(Freedom freedom) const {
  const JointType type = joint->type;
  const bool hasBoth = type == JointType::Cylindrical || type == JointType::Screw;
  const bool canTurn = hasBoth || type == JointType::Revolute;
  const bool canTravel = hasBoth || type == JointType::Translational;
  const std::string key = joint->origin.key();
  if (!canTurn && !canTravel) {
    throw InputError(fmt::format(
        "it needs a revolute, translational, cylindrical or screw joint, which {} is not.", key));
  }
  if (freedom == Freedom::Own && type == JointType::Cylindrical) {
    throw InputError(fmt::format(
        "{} is cylindrical, so say whether its rotation or its translation is meant.", key));
  }
  if (freedom == Freedom::Turn ? !canTurn : (freedom == Freedom::Travel && !canTravel)) {
    throw InputError(fmt::format("it asks for the {} of {}, which has only a {}. Choose that.",
                                 canTurn ? "translation" : "rotation", key,
                                 canTurn ? "rotation" : "translation"));
  }
  return freedom == Freedom::Own ? canTurn : freedom == Freedom::Turn;
}

BuiltJoints::BuiltJoints(Builder& builder) : log_(builder.log) {
  for (const Joint& joint : builder.deck.joints) {
    log_.attempt(joint.origin, [&] {
      const BuiltJoint built = JointMaker(builder, joint).make();
      if (joint.origin.kind == "JOINT") {
        joints_[joint.origin.id] = built;
      }
    });
  }
  for (const JointStart& start : builder.deck.jointStarts) {
    log_.attempt(start.origin, [&] { giveStart(builder, at(start.joint), start); });
  }
}

const BuiltJoint& BuiltJoints::at(Id id) const {
  if (!joints_.contains(id)) {
    log_.refuseMissing("JOINT", id);
  }
  return joints_.at(id);
}

double placedCoordinate(Builder& builder, const Joint& joint, bool isTurn) {
  const Pose X_JI = builder.marker(joint.j).X_WM.inverse() * builder.marker(joint.i).X_WM;
  return withoutNoise(isTurn ? std::atan2(X_JI.rotation(1, 0), X_JI.rotation(0, 0))
                             : X_JI.position.z());
}

void buildConstraints(Builder& builder) {
  const BuiltJoints joints(builder);
  for (const Motion& motion : builder.deck.motions) {
    builder.log.attempt(motion.origin, [&] { buildMotion(builder, joints, motion); });
  }
  for (const Coupler& coupler : builder.deck.couplers) {
    builder.log.attempt(coupler.origin, [&] { buildCoupler(builder, joints, coupler); });
  }
  for (const Constraint& constraint : builder.deck.constraints) {
    builder.log.attempt(constraint.origin, [&] { buildConstraint(builder, constraint); });
  }
}

}  // namespace pivotry::deck
