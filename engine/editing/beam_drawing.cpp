#include "engine/editing/beam_drawing.h"

#include <numbers>

#include "engine/editing/attach.h"
#include "engine/editing/beam_edits.h"
#include "engine/editing/start_pose.h"
#include "engine/items/registry.h"

namespace pivotry {
namespace {

using std::numbers::pi;

constexpr double beamHeightShare = 0.02;
constexpr double cableDiameterShare = 0.01;
constexpr int cableElements = 24;
constexpr double slackBend = pi / 3;
constexpr double steepestSlackSine = 0.95;
constexpr double earthsGravity = 9.81;

// Under its own weight, a cable bends over about this share of its length.
constexpr double bendingLengthShare = 1.0 / 12;

enum class EndSupport { None, Pin, Clamp };

EndSupport supportOf(BeamEnds ends, std::size_t end, const Spot& spot) {
  if (ends == BeamEnds::BothClamped || (ends == BeamEnds::FirstClamped && end == 0)) {
    return EndSupport::Clamp;
  }
  const bool isPinned = ends == BeamEnds::BothPinned || (ends == BeamEnds::FirstPinned && end == 0);
  return isPinned || (spot.body && ends != BeamEnds::Loose) ? EndSupport::Pin : EndSupport::None;
}

// Of the frequency equation. A beam that swings on one pin first bends as if it had two.
double firstRootOf(const std::array<EndSupport, 2>& holdings) {
  if (holdings[0] != EndSupport::Clamp) {
    return holdings[0] == holdings[1] ? (holdings[0] == EndSupport::Pin ? pi : 4.730) : 3.927;
  }
  return std::array{1.875, 3.927, 4.730}.at(static_cast<std::size_t>(holdings[1]));
}

Assignments beamSection(double length, const Material& material, double root) {
  const double height = roundNumberNear(beamHeightShare * length);
  const double frequency =
      bendingFrequency(root, length, {CrossSection::Shape::Rectangle, height, 2 * height},
                       material.youngsModulus, material.density);
  return {{"height", height}, {"width", 2 * height}, {"damping", lightDampingAt(frequency)}};
}

// The bending length is (E I / w)^⅓. It swings about as a pendulum of a quarter of its length does.
Assignments cableSection(double length, const Material& material) {
  const double diameter = roundNumberNear(cableDiameterShare * length);
  const double factor = material.density * earthsGravity *
                        std::pow(bendingLengthShare * length, 3) /
                        (material.youngsModulus * diameter * diameter / 16);
  return {{"section", "circle"},
          {"diameter", diameter},
          {"elements", cableElements},
          {"bendingFactor", roundNumberNear(std::min(factor, 1.0))},
          {"damping", lightDampingAt(2 * std::sqrt(earthsGravity / length))}};
}

void holdEnd(ModelEdit& edit, const Spot& other, const Spot& own, EndSupport holding,
             bool isCable) {
  if (holding == EndSupport::None) {
    return;
  }
  const bool canTurn = !other.body || edit.item(other.body).type->has(Feature::Orientation);
  const char* pin = isCable ? "JointSpherical" : "JointRevolute";
  const char* type = holding == EndSupport::Clamp ? "JointFixed" : pin;
  attachPair(edit, itemType(canTurn ? type : "JointSpherical"), other, own,
             own.X_WB.rotation.col(2));
}

}  // namespace

ItemId drawBeam(ModelEdit& edit, const BodyStyle& style, const std::array<Spot, 2>& spots,
                const BeamChoices& choices) {
  const double distance = distanceBetween(spots[0].p_W, spots[1].p_W);
  const std::array holdings = {supportOf(choices.ends, 0, spots[0]),
                               supportOf(choices.ends, 1, spots[1])};

  // C lies along the chord. An arc that turns about z sags towards -y.
  Mat3 R_WC = frameAlong(style, spots[0].p_W, spots[1].p_W).rotation;
  const Vec3 along_W = R_WC.col(0);
  const Vec3 up_W =
      style.gravity_W.isZero(0) ? style.R_WP.col(1).eval() : Vec3(-style.gravity_W.normalized());
  const bool sags = choices.isSlack && std::ranges::count(holdings, EndSupport::None) == 0 &&
                    std::abs(along_W.dot(up_W)) < steepestSlackSine;
  if (sags) {
    R_WC.col(2) = along_W.cross(up_W).normalized();
    R_WC.col(1) = R_WC.col(2).cross(along_W);
  }
  const double half = sags ? slackBend / 2 : 0;
  const double length = sags ? tidied(distance * half / std::sin(half), distance) : distance;
  const std::array X_WS = {Pose{spots[0].p_W, R_WC * rotationFromAngles({0, 0, -half})},
                           Pose{spots[1].p_W, R_WC * rotationFromAngles({0, 0, half})}};

  const std::string name = numberedName(edit, choices.isCable ? "cable" : "beam");
  const Value color = nextColor(edit);
  const ItemId beam = edit.add(itemType("Beam"), name, {{"color", color}});
  const Material& material = materialNear(style.density);
  setBeamMaterial(edit, beam, material);
  edit.set(beam, "length", Scalars{sags ? length : choices.length.value_or(length)});
  edit.set(beam, "bend", 2 * half);
  for (const auto& [parameter, value] :
       choices.isCable ? cableSection(length, material)
                       : beamSection(length, material, firstRootOf(holdings))) {
    edit.set(beam, parameter, value);
  }
  edit.set(beam, "node",
           edit.add(itemType("NodeRigidBody"), edit.freeName(name + " node"),
                    {{"referencePosition", tidied(X_WS[0].position, style.glyphSize)},
                     {"referenceRotation", tidied(anglesFromRotation(X_WS[0].rotation))}}));
  addWeight(edit, style, beam);
  for (std::size_t end = 0; end < 2; ++end) {
    const Spot own{.p_W = spots.at(end).p_W,
                   .body = beam,
                   .X_WB = X_WS.at(end) * Pose{{end == 0 ? 0 : -length, 0, 0}}};
    holdEnd(edit, spots.at(end), own, holdings.at(end), choices.isCable);
  }
  return beam;
}

}  // namespace pivotry
