#include "engine/items/flexible/cable_strand.h"

#include "engine/items/flexible/rider.h"

namespace pivotry::items {
namespace {

using Kind = CableLaw::Kind;

// A marker within this share of the length from an end is meant to lie on that.
constexpr double endShare = 1e-12;

// A script's function may be called by the solver alone. So the effort keeps what it gives at both
// ends and in the middle: the axial force in place of its force, and the moment in its torque.
Vec3 Effort::*keeperOf(Kind kind) {
  return kind == Kind::Axial ? &Effort::force_W : &Effort::torque_W;
}

}  // namespace

CableStrand::CableStrand(CableElement element, int effort)
    : element_(std::move(element)), effort_(effort) {
  const double length = element_.length();
  knots = {{0, {element_.nodes()[0]}, {}},
           {length, {element_.nodes()[2]}, {length * Vec3::UnitX()}}};
}

void CableStrand::report(const Kinematics& kinematics, Readout& readout) const {
  Effort& effort = readout.efforts[effort_];
  element_.report(kinematics, effort);
  for (const Kind kind : {Kind::Axial, Kind::Bending}) {
    const CableLaw& law = element_.law(kind);
    for (int place = 0; place < 3 && !law.isSafeOnAnyThread(); ++place) {
      (effort.*keeperOf(kind))[place] = law.load(element_.sectionAt(kind, place / 2.0, kinematics));
    }
  }
}

Vec2 CableStrand::slopeAt(double station, const Kinematics& kinematics) const {
  return spanOf(element_.nodes(), [&](int node) { return kinematics.nodes[node].p_WC; }) *
         SpanWeights(station / length(), length()).slope;
}

double CableStrand::kineticEnergy(const Kinematics& kinematics) const {
  Eigen::Matrix<double, 3, 4> velocities_W;
  for (int column = 0; const int node : element_.nodes()) {
    velocities_W.col(column++) = kinematics.nodes[node].v_WC;
  }
  return (velocities_W * element_.massMatrix()).cwiseProduct(velocities_W).sum() / 2;
}

Pose CableStrand::poseAt(double station, std::span<const Pose> X_WN) const {
  const SpanWeights at(station / length(), length());
  const CableSpan span = spanOf(element_.nodes(), [&](int node) { return X_WN[node].position; });
  return poseAlong(X_WN[element_.nodes()[0]].position.head<2>() + span * at.position,
                   span * at.slope);
}

SectionMotion CableStrand::motionAt(double station, const Kinematics& kinematics,
                                    std::span<const Vec6> accelerations_W) const {
  const SpanWeights at(station / length(), length());
  PlanarMotion position = planarMotionOf(element_.nodes()[0], kinematics, accelerations_W);
  PlanarMotion slope;
  for (std::size_t order = 0; order < position.size(); ++order) {
    const CableSpan span = spanOf(element_.nodes(), [&](int node) {
      return planarMotionOf(node, kinematics, accelerations_W).at(order);
    });
    position.at(order) += span * at.position;
    slope.at(order) = span * at.slope;
  }
  return motionAlong(position, slope);
}

double CableStrand::loadOf(Kind kind, double share, const Readout& now) const {
  const CableLaw& law = element_.law(kind);
  if (law.isSafeOnAnyThread()) {
    return law.load(element_.sectionAt(kind, share, now.kinematics));
  }
  const Vec3 parabola((1 - share) * (1 - 2 * share), 4 * share * (1 - share),
                      share * (2 * share - 1));
  return parabola.dot(now.efforts[effort_].*keeperOf(kind));
}

// The shear force is -M', of which a cubic knows only the mean.
SectionLoad CableStrand::loadAt(double station, const Readout& now) const {
  const double share = station / length();
  const double shear = (loadOf(Kind::Bending, 0, now) - loadOf(Kind::Bending, 1, now)) / length();
  return {{loadOf(Kind::Axial, share, now), shear, 0}, {0, 0, loadOf(Kind::Bending, share, now)}};
}

Anchor CableStrand::carry(const ResolvedItem& marker, double station,
                          SystemBuilder& builder) const {
  const Knot& knot = knotNear(station);
  const double near = endShare * length();
  if (std::abs(station - knot.station) <= near) {
    const Vec2 offset = marker.vector("localPosition").head<2>() - knot.station * Vec2::UnitX();
    const bool needsFrame =
        builder.model().at(marker.id()).type->has(Feature::Orientation) || offset.norm() > near;
    return needsFrame ? addRiderOn(knot.section.node, marker, builder) : knot.section;
  }
  const SpanWeights at(station / length(), length());
  const CableNodes& nodes = element_.nodes();
  return addRider(marker,
                  {{nodes[0], 1 - at.position[1], -at.slope[1]},
                   {nodes[1], at.position[0], at.slope[0]},
                   {nodes[2], at.position[1], at.slope[1]},
                   {nodes[3], at.position[2], at.slope[2]}},
                  builder);
}

}  // namespace pivotry::items
