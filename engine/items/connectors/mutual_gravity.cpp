#include <cmath>
#include <numbers>

#include "engine/items/connectors/spring.h"

namespace pivotry::items {
namespace {

// The pull at the distance l is  strength / (l² + s²),  where s is what l lacks of `softening`.
struct Attraction {
  Attachment first;
  Attachment second;
  double strength = 0;
  double softening = 0;
  int link = 0;
  int effort = 0;
  std::string item;

  double potential(double length) const {
    if (length >= softening) {
      return -strength / length;
    }
    return strength / softening *
           (std::atan(2 * length / softening - 1) - std::numbers::pi / 4 - 1);
  }
};

struct Pull {
  Pull(const Attraction& pair, const Kinematics& kinematics)
      : a(kinematics.point(pair.first)),
        b(kinematics.point(pair.second)),
        length((b.p_WM - a.p_WM).norm()),
        direction_W((b.p_WM - a.p_WM).normalized()) {  // Zero where the points meet.
    const double lack = std::max(pair.softening - length, 0.0);
    const double square = length * length + lack * lack;
    if (square == 0) {
      throw SolverError(pair.item,
                        "its two points have met, where the pull is infinite. Set "
                        "minDistanceRegularization.");
    }
    tension = pair.strength / square;
    slope = -2 * tension * (length - lack) / square;
  }

  PointMotion a;
  PointMotion b;
  double length;
  Vec3 direction_W;
  double tension = 0;
  double slope = 0;
};

class Attractions final : public Batch {
 public:
  void add(Attraction pair) { pairs_.push_back(std::move(pair)); }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const Attraction& pair : pairs_) {
      const Pull pull(pair, kinematics);
      equations.forces_W[pair.first.node] += pull.a.fromForce(pull.tension * pull.direction_W);
      equations.forces_W[pair.second.node] -= pull.b.fromForce(pull.tension * pull.direction_W);
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    for (const Attraction& pair : pairs_) {
      const Pull pull(pair, kinematics);
      const Vec3& n = pull.direction_W;
      const double across = pull.length > 0 ? pull.tension / pull.length : 0;
      PairStiffness stiffness(matrix, {pair.first.node, pair.second.node, pair.link}, pull.a,
                              pull.b);
      stiffness.addStretch(request.stiffness *
                           ((pull.slope - across) * n * n.transpose() + across * Mat3::Identity()));
      stiffness.addPull(request.stiffness * pull.tension * n);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const Attraction& pair : pairs_) {
      const Pull pull(pair, kinematics);
      const Vec3 force_W = -pull.tension * pull.direction_W;
      readout.efforts[pair.effort] = {.force_W = force_W,
                                      .power = force_W.dot(pull.b.v_WM - pull.a.v_WM),
                                      .potential = pair.potential(pull.length),
                                      .onFirstNode_W = pull.a.fromForce(-force_W)};
    }
  }

 private:
  std::vector<Attraction> pairs_;
};

void compileMutualGravity(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  const double softening = item.number("minDistanceRegularization");
  if (markers.startDistance == 0 && softening == 0 && builder.isActive()) {
    item.fail(
        "its markers start at the same point, where the pull is infinite. Move one of them, or set "
        "minDistanceRegularization.");
  }
  builder.batch<Attractions>().add(
      {builder.attach(markers.first), builder.attach(markers.second),
       item.number("gravitationalConstant") * item.number("mass0") * item.number("mass1"),
       softening, builder.linkNodes(markers.first.node, markers.second.node),
       builder.addEffort(item), item.name()});
  Glyph(item, builder).addSpan(Span::Kind::Rod, markers, 0.04);
}

}  // namespace

ItemType mutualGravity() {
  const ParameterTable own = {
      Parameter::number("gravitationalConstant", "N*m^2/kg^2", 6.6743e-11,
                        "Newton's constant. A negative one repels.")
          .labelled("Constant"),
      Parameter::number("mass0", "kg", 1, "The mass that attracts at the first marker.")
          .atLeast(0)
          .labelled("First mass"),
      Parameter::number("mass1", "kg", 1, "The mass that attracts at the second marker.")
          .atLeast(0)
          .labelled("Second mass"),
      Parameter::number("minDistanceRegularization", "m", 0,
                        "Within this distance the square of the shortfall is added to that of the "
                        "distance, so that the pull stays finite.")
          .atLeast(0)
          .labelled("Softening")};
  ItemType type =
      springType("MutualGravity", "Mutual gravity",
                 "Two points attract each other by the inverse square of their distance.",
                 Feature::Position, compileMutualGravity, own);
  type.gives.push_back(Feature::Tension);
  return type;
}

}  // namespace pivotry::items
