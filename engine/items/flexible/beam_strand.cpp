#include "engine/items/flexible/beam_strand.h"

#include "engine/items/flexible/section_curve.h"

namespace pivotry::items {
namespace {

// Of a node's radius of gyration to its length. A section that turns alone swings the elements
// beside it, whose inertia keeps a slack cable from buckling between its nodes in no time. About
// the beam's axis there need only be enough for a regular mass matrix.
constexpr double leastGyration = 0.03;
constexpr double leastAxialGyration = 1e-5;

// Lengths that differ by less than this share are meant to be equal.
constexpr double roundOffShare = 1e-9;

SectionMotion motionOfSection(const Attachment& section, const Kinematics& kinematics,
                              std::span<const Vec6> accelerations_W) {
  const NodeMotion& node = kinematics.nodes[section.node];
  const SectionMotion ofNode{
      {node.p_WC, node.R_WN},
      node.velocity(),
      accelerations_W.empty() ? Vec6::Zero() : accelerations_W[section.node]};
  return ofNode.shifted({section.lever_N, section.R_NM});
}

std::vector<Pose> restPosesOf(const std::vector<Strand::Knot>& knots) {
  std::vector<Pose> X_BS;
  X_BS.reserve(knots.size());
  for (const Strand::Knot& knot : knots) {
    X_BS.push_back(knot.X_BS);
  }
  return X_BS;
}

}  // namespace

BeamStrand::BeamStrand(std::vector<Knot> sections, const BeamSection& material)
    : massPerLength_(material.massPerLength),
      inertiaPerLength_(material.inertiaPerLength),
      elements_(restPosesOf(sections), material.stiffness) {
  knots = std::move(sections);
  hasRigidKnots = true;
  section = material.shape;
  hasStress = material.isShapeReal;
}

// The trapezoidal rule with its end correction,  ∫ f = h/2 (f₀ + f₁) + h²/12 (f₀' - f₁'),  is exact
// for a cubic. Applied to ∫ ρ p, it puts half of each element on each of its nodes, at a sixth of
// its length from that. So loads in proportion to mass are consistent and frequencies converge
// almost as with a consistent mass matrix, while no two nodes share any mass.
MassProperties BeamStrand::massAt(std::size_t knot) const {
  const double before = knot > 0 ? knots[knot].station - knots[knot - 1].station : 0;
  const double after = knot + 1 < knots.size() ? knots[knot + 1].station - knots[knot].station : 0;
  const double length = (before + after) / 2;
  const bool isEven = std::abs(after - before) < roundOffShare * length;
  const double mass = massPerLength_ * length;
  const Vec3 leastRadii = length * Vec3(leastAxialGyration, leastGyration, leastGyration);
  const Vec3 inertia = (length * inertiaPerLength_).cwiseMax(mass * leastRadii.cwiseAbs2());
  return {mass, Vec3(isEven ? 0 : (after - before) / 6, 0, 0), inertia.asDiagonal()};
}

std::vector<BodyDescription::Lump> BeamStrand::lumps() const {
  std::vector<BodyDescription::Lump> all;
  all.reserve(knots.size());
  for (std::size_t knot = 0; knot < knots.size(); ++knot) {
    all.push_back({knots[knot].section, massAt(knot)});
  }
  return all;
}

void BeamStrand::join(const System& system, const std::vector<int>& links) {
  sections_.reserve(knots.size());
  for (const Knot& knot : knots) {
    sections_.push_back(system.attach(knot.section));
  }
  elements_.join(sections_, links);
}

double BeamStrand::shareOf(int element, double station) const {
  return (station - knots[element].station) / (knots[element + 1].station - knots[element].station);
}

Pose BeamStrand::poseAt(double station, std::span<const Pose> X_WN) const {
  const int element = elementAt(station);
  const Anchor& A = knots[element].section;
  const Anchor& B = knots[element + 1].section;
  return poseBetween(X_WN[A.node] * A.X_NA, X_WN[B.node] * B.X_NA, shareOf(element, station));
}

SectionMotion BeamStrand::motionAt(double station, const Kinematics& kinematics,
                                   std::span<const Vec6> accelerations_W) const {
  const int element = elementAt(station);
  return motionBetween(motionOfSection(sections_[element], kinematics, accelerations_W),
                       motionOfSection(sections_[element + 1], kinematics, accelerations_W),
                       shareOf(element, station));
}

// With d'Alembert's force.
Vec3 BeamStrand::loadPerLengthAt(int knot, const Readout& now) const {
  const SectionMotion centre = motionOfSection(sections_[knot], now.kinematics, now.accelerations_W)
                                   .shifted({massAt(knot).centre});
  Vec3 perMass_W = -centre.acceleration_W.head<3>();
  for (const int load : distributedLoads) {
    perMass_W += now.loads[load].applied_W;
  }
  return massPerLength_ * perMass_W;
}

// The element's own load lacks what is spread along it, since the nodes bear that.
SectionLoad BeamStrand::loadAt(double station, const Readout& now) const {
  const int element = elementAt(station);
  const double share = shareOf(element, station);
  const double rest = 1 - share;
  const double length = knots[element + 1].station - knots[element].station;
  const Pose X_WA = motionOfSection(sections_[element], now.kinematics, {}).X_WS;
  const Pose X_WB = motionOfSection(sections_[element + 1], now.kinematics, {}).X_WS;
  const Pose X_WS = poseBetween(X_WA, X_WB, share);
  const Vec3 atA_W = loadPerLengthAt(element, now);
  const Vec3 atB_W = loadPerLengthAt(element + 1, now);

  const ElementLoad own = elements_.loadOf(element, now.kinematics);
  const Vec3 toMiddle_W = (X_WA.position + X_WB.position) / 2 - X_WS.position;
  const Vec3 force_W = own.force_W + length / 2 * (rest * rest * atA_W - share * share * atB_W);
  const Vec3 moment_W = own.moment_W + toMiddle_W.cross(own.force_W) +
                        length * length / 12 * (1 - 6 * share * rest) *
                            X_WS.rotation.col(0).cross(rest * atA_W + share * atB_W);
  return {X_WS.rotation.transpose() * force_W, X_WS.rotation.transpose() * moment_W};
}

// The beam has made a knot at every marker, or very near it.
Anchor BeamStrand::carry(const ResolvedItem& /*marker*/, double station,
                         SystemBuilder& /*builder*/) const {
  const Knot& knot = knotNear(station);
  const int element = elementAt(station);
  if (std::abs(station - knot.station) < roundOffShare * length()) {
    return knot.section;
  }
  const Pose X_BS =
      poseBetween(knots[element].X_BS, knots[element + 1].X_BS, shareOf(element, station));
  return knot.section * (knot.X_BS.inverse() * X_BS);
}

void BeamStrand::addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                             std::span<const Vec6> step,
                                             std::span<Vec6> forces_W) const {
  elements_.addForcesOfUnforeseenStrain(from, to, step, forces_W);
}

}  // namespace pivotry::items
