#include "engine/items/marker_pair.h"
#include "engine/items/pair_stiffness.h"

namespace pivotry::items {
namespace {

// tension = stiffness (l - referenceLength) + damping l̇ + preload, along the line between the
// points.
struct SpringDamper {
  Attachment first;
  Attachment second;
  double referenceLength = 0;
  double stiffness = 0;
  double damping = 0;
  double preload = 0;
  int link = 0;
  int effort = 0;
};

struct Stretch {
  Stretch(const SpringDamper& spring, const Kinematics& kinematics)
      : a(kinematics.point(spring.first)),
        b(kinematics.point(spring.second)),
        length((b.p_WM - a.p_WM).norm()),
        direction_W((b.p_WM - a.p_WM).normalized()),  // Zero where the points meet.
        rate(direction_W.dot(b.v_WM - a.v_WM)),
        tension(spring.stiffness * (length - spring.referenceLength) + spring.damping * rate +
                spring.preload) {}

  PointMotion a;
  PointMotion b;
  double length;
  Vec3 direction_W;
  double rate;
  double tension;
};

class SpringDampers final : public Batch {
 public:
  void add(const SpringDamper& spring) { springs_.push_back(spring); }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const SpringDamper& spring : springs_) {
      const Stretch stretch(spring, kinematics);
      const Vec3 pull_W = stretch.tension * stretch.direction_W;
      equations.forces_W[spring.first.node] += stretch.a.fromForce(pull_W);
      equations.forces_W[spring.second.node] -= stretch.b.fromForce(pull_W);
    }
  }

  // Along the line: stiffness and damping. Across it: tension / l.
  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    for (const SpringDamper& spring : springs_) {
      const Stretch stretch(spring, kinematics);
      const double along = request.stiffness * spring.stiffness + request.damping * spring.damping;
      const double across =
          request.stiffness *
          (stretch.length > 0 ? stretch.tension / stretch.length : spring.stiffness);
      const Vec3& n = stretch.direction_W;
      PairStiffness stiffness(stretch.a, stretch.b);
      stiffness.addStretch((along - across) * n * n.transpose() + across * Mat3::Identity());
      stiffness.addPull(request.stiffness * stretch.tension * n);
      stiffness.addTo(matrix, spring.first.node, spring.second.node, spring.link);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const SpringDamper& spring : springs_) {
      const Stretch stretch(spring, kinematics);
      readout.efforts[spring.effort] = {.force_W = -stretch.tension * stretch.direction_W,
                                        .power = -stretch.tension * stretch.rate};
    }
  }

 private:
  std::vector<SpringDamper> springs_;
};

void compileSpringDamper(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  const double given = item.number("referenceLength");
  const double referenceLength = given == automatic ? markers.startDistance : given;
  if (markers.startDistance == 0 && (referenceLength > 0 || item.number("force") != 0)) {
    item.fail(
        "its markers start at the same point, so its force has no direction. Move one of them, or "
        "set referenceLength and force to 0.");
  }
  builder.batch<SpringDampers>().add(
      {builder.attach(markers.first), builder.attach(markers.second), referenceLength,
       item.number("stiffness"), item.number("damping"), item.number("force"),
       builder.linkNodes(markers.first.node, markers.second.node), builder.addEffort(item)});
  Glyph(item, builder).addSpan(Span::Kind::Coil, markers, 0.5);
}

}  // namespace

ItemType springDamper() {
  const ParameterTable law = {
      Parameter::number("stiffness", "N/m", 100, "Tension for each metre of stretch.").atLeast(0),
      Parameter::number("damping", "N*s/m", 0, "Tension for each m/s of stretching.").atLeast(0),
      Parameter::number("referenceLength", "m", automatic,
                        "The length without stretch. Auto is the length at the start.")
          .atLeast(0)
          .orAutomatic()
          .labelled("Free length"),
      Parameter::number("force", "N", 0, "A constant tension, added to the rest.")
          .labelled("Preload")};
  return {.name = "SpringDamper",
          .label = "Spring-damper",
          .category = Category::Connector,
          .help = "A linear spring and damper along the line between two points.",
          .gives = {Feature::Reaction},
          .parameters =
              law + markerPairParameters(Feature::Position) + glyphParameters({0.36, 0.41, 0.5, 1}),
          .compile = compileSpringDamper};
}

}  // namespace pivotry::items
