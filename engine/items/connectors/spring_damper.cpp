#include "engine/items/connectors/spring.h"

// Meshes have thousands of these, so they have a batch of their own in place of a gauge.

namespace pivotry::items {
namespace {

const LawSpec& springDamperLaw() {
  static const LawSpec spec{1, "m", "N", 100};
  return spec;
}

// The law gives the tension, for the deflection l - referenceLength along the line of the points.
struct SpringDamper {
  PointAttachment first;
  PointAttachment second;
  double referenceLength = 0;
  SpringLaw law;
  int link = 0;
  int effort = 0;
};

struct Stretch {
  Stretch(const SpringDamper& spring, const Kinematics& kinematics)
      : a(kinematics.point(spring.first)),
        b(kinematics.point(spring.second)),
        length((b.p_WM - a.p_WM).norm()),
        direction_W(length > 0 ? Vec3((1 / length) * (b.p_WM - a.p_WM))
                               : (b.v_WM - a.v_WM).normalized()),
        deflection(length - spring.referenceLength, 0, 0),
        rate(direction_W.dot(b.v_WM - a.v_WM), 0, 0),
        response(spring.law.respond(kinematics.time, deflection, rate)),
        tension(response.force.x()) {}

  PointMotion a;
  PointMotion b;
  double length;
  Vec3 direction_W;  // Where the points meet, that in which they part, or else zero.
  Vec3 deflection;
  Vec3 rate;
  SpringLaw::Response response;
  double tension;
};

class SpringDampers final : public Batch {
 public:
  void add(const SpringDamper& spring) { springs_.push_back(spring); }

  [[gnu::flatten]] void evaluate(const Kinematics& kinematics,
                                 Equations& equations) const override {
    for (const SpringDamper& spring : springs_) {
      const Stretch stretch(spring, kinematics);
      const Vec3 pull_W = stretch.tension * stretch.direction_W;
      equations.forces_W[spring.first.node] += stretch.a.fromForce(pull_W);
      equations.forces_W[spring.second.node] -= stretch.b.fromForce(pull_W);
      equations.power += stretch.response.power;
    }
  }

  // Along the line: stiffness and damping. Across it: tension / l.
  [[gnu::flatten]] void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                                   BlockMatrix& matrix) const override {
    for (const SpringDamper& spring : springs_) {
      const Stretch stretch(spring, kinematics);
      const auto slopes = spring.law.slopes(kinematics.time, stretch.deflection, stretch.rate);
      const double along =
          request.stiffness * slopes.stiffness(0, 0) + request.damping * slopes.damping(0, 0);
      const double across =
          stretch.length > 0 ? request.stiffness * stretch.tension / stretch.length : along;
      const Vec3& n = stretch.direction_W;
      PairStiffness stiffness(matrix, {spring.first.node, spring.second.node, spring.link},
                              stretch.a, stretch.b);
      stiffness.addStretch((along - across) * n * n.transpose() + across * Mat3::Identity());
      stiffness.addPull(request.stiffness * stretch.tension * n);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const SpringDamper& spring : springs_) {
      const Stretch stretch(spring, kinematics);
      const Vec3 pull_W = stretch.tension * stretch.direction_W;
      readout.efforts[spring.effort] = {.force_W = -pull_W,
                                        .power = -stretch.tension * stretch.rate.x(),
                                        .potential = spring.law.potential(stretch.deflection),
                                        .onFirstNode_W = stretch.a.fromForce(pull_W)};
    }
  }

 private:
  std::vector<SpringDamper> springs_;
};

void compileSpringDamper(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  const double given = item.number("referenceLength");
  const double referenceLength = given == automatic ? markers.startDistance : given;
  const bool startsLoaded = referenceLength > 0 || item.number("force") != 0;
  if (markers.startDistance == 0 && startsLoaded && builder.isActive()) {
    item.fail(
        "its markers start at the same point, so its force has no direction. Move one of them, or "
        "set referenceLength and force to 0.");
  }
  builder.batch<SpringDampers>().add({PointAttachment(builder.attach(markers.first)),
                                      PointAttachment(builder.attach(markers.second)),
                                      referenceLength, SpringLaw(item, builder, springDamperLaw()),
                                      builder.linkNodes(markers.first.node, markers.second.node),
                                      builder.addEffort(item)});
  Glyph(item, builder).addSpan(Span::Kind::Coil, markers, 0.5);
}

}  // namespace

ItemType springDamper() {
  ParameterTable parameters = springDamperLaw().parameters();
  parameters.insert(
      parameters.begin() + 2,  // After the stiffness and the damping.
      Parameter::number("referenceLength", "m", automatic,
                        "The length without stretch. Auto is the length at the start.")
          .atLeast(0)
          .orAutomatic()
          .labelled("Free length"));
  ItemType type = springType("SpringDamper", "Spring-damper",
                             "A spring and a damper along the line between two points.",
                             Feature::Position, compileSpringDamper, parameters);
  type.gives.push_back(Feature::Tension);
  return type;
}

}  // namespace pivotry::items
