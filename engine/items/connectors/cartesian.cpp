#include <algorithm>

#include "engine/items/connectors/spring.h"

namespace pivotry::items {
namespace {

const LawSpec& cartesianLaw() {
  static const LawSpec spec{3, "m", "N", 100};
  return spec;
}

struct CartesianSpring {
  PointAttachment first;
  PointAttachment second;
  Vec3 offset_W;
  SpringLaw law;
  int link = 0;
  int effort = 0;
};

// x = p_b - p_a - offset, in world axes.
struct Offset {
  Offset(const CartesianSpring& spring, const Kinematics& kinematics)
      : a(kinematics.point(spring.first)),
        b(kinematics.point(spring.second)),
        x(b.p_WM - a.p_WM - spring.offset_W),
        rate(b.v_WM - a.v_WM),
        response(spring.law.respond(kinematics.time, x, rate)) {}

  Deflection withGradients() const {
    Deflection deflection{x};
    for (int axis = 0; axis < 3; ++axis) {
      deflection.onFirst.col(axis) = -a.fromForce(Vec3::Unit(axis));
      deflection.onSecond.col(axis) = b.fromForce(Vec3::Unit(axis));
    }
    return deflection;
  }

  PointMotion a;
  PointMotion b;
  Vec3 x;
  Vec3 rate;
  SpringLaw::Response response;
};

// A gauge would work with gradients that are nearly all zeros, at four times the cost.
class CartesianSprings final : public Batch {
 public:
  void add(const CartesianSpring& spring) { springs_.push_back(spring); }

  [[gnu::flatten]] void evaluate(const Kinematics& kinematics,
                                 Equations& equations) const override {
    for (const CartesianSpring& spring : springs_) {
      const Offset offset(spring, kinematics);
      equations.forces_W[spring.first.node] += offset.a.fromForce(offset.response.force);
      equations.forces_W[spring.second.node] -= offset.b.fromForce(offset.response.force);
      equations.power += offset.response.power;
    }
  }

  [[gnu::flatten]] void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                                   BlockMatrix& matrix) const override {
    for (const CartesianSpring& spring : springs_) {
      const Offset offset(spring, kinematics);
      const auto slopes = spring.law.slopes(kinematics.time, offset.x, offset.rate);
      const Mat3 slope = request.stiffness * slopes.stiffness + request.damping * slopes.damping;
      const Mat3 skewSlope = (slope - slope.transpose()) / 2;
      const LinkedNodes nodes{spring.first.node, spring.second.node, spring.link};
      PairStiffness stiffness(matrix, nodes, offset.a, offset.b);
      stiffness.addStretch(slope - skewSlope);
      stiffness.addPull(request.stiffness * offset.response.force);
      if (request.skewPart != nullptr && !skewSlope.isZero(0)) {
        addSkewPart(nodes.first, nodes.second, offset.withGradients(), skewSlope,
                    *request.skewPart);
      }
    }
  }

  bool hasConstantTangent() const override {
    return std::ranges::all_of(springs_, &SpringLaw::isLinear, &CartesianSpring::law);
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const CartesianSpring& spring : springs_) {
      const Offset offset(spring, kinematics);
      const Vec3& pull_W = offset.response.force;
      readout.efforts[spring.effort] = {.force_W = -pull_W,
                                        .power = -pull_W.dot(offset.rate),
                                        .potential = spring.law.potential(offset.x),
                                        .onFirstNode_W = offset.a.fromForce(pull_W)};
    }
  }

 private:
  std::vector<CartesianSpring> springs_;
};

void compileCartesian(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  builder.batch<CartesianSprings>().add(
      {PointAttachment(builder.attach(markers.first)),
       PointAttachment(builder.attach(markers.second)), item.vector("offset"),
       SpringLaw(item, builder, cartesianLaw()),
       builder.linkNodes(markers.first.node, markers.second.node), builder.addEffort(item)});
  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Box, markers.first, Vec3::Constant(0.6));
  glyph.addSpan(Span::Kind::Coil, markers, 0.5);
}

}  // namespace

ItemType cartesianSpringDamper() {
  const ParameterTable offset = {Parameter::vector(
      "offset", "m", {0, 0, 0}, "From the first point to the second, when it is not deflected.")};
  return springType("CartesianSpringDamper", "Cartesian spring-damper",
                    "A spring and a damper along each of the world's axes, between two points.",
                    Feature::Position, compileCartesian, offset + cartesianLaw().parameters());
}

}  // namespace pivotry::items
