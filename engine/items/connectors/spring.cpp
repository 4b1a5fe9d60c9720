#include "engine/items/connectors/spring.h"

namespace pivotry::items {
namespace {

struct Spring {
  Attachment first;
  Attachment second;
  int link = 0;
  int effort = 0;
  std::shared_ptr<const Gauge> gauge;
  SpringLaw law;
};

struct PointStrain {
  PointStrain(const Spring& spring, const Kinematics& kinematics)
      : a(kinematics.frame(spring.first)),
        b(kinematics.frame(spring.second)),
        deflection(spring.gauge->measure(kinematics, a, b)),
        rate(deflection.onFirst.transpose() * kinematics.nodes[spring.first.node].velocity() +
             deflection.onSecond.transpose() * kinematics.nodes[spring.second.node].velocity()),
        response(spring.law.respond(kinematics.time, deflection.value, rate)) {}

  FrameMotion a;
  FrameMotion b;
  Deflection deflection;
  Vec3 rate;
  SpringLaw::Response response;
};

class Springs final : public Batch {
 public:
  void add(Spring spring) { springs_.push_back(std::move(spring)); }

  [[gnu::flatten]] void evaluate(const Kinematics& kinematics,
                                 Equations& equations) const override {
    for (const Spring& spring : springs_) {
      const PointStrain strain(spring, kinematics);
      equations.forces_W[spring.first.node] -= strain.deflection.onFirst * strain.response.force;
      equations.forces_W[spring.second.node] -= strain.deflection.onSecond * strain.response.force;
      equations.power += strain.response.power;
    }
  }

  [[gnu::flatten]] void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                                   BlockMatrix& matrix) const override {
    for (const Spring& spring : springs_) {
      const PointStrain strain(spring, kinematics);
      const Deflection& deflection = strain.deflection;
      const auto slopes = spring.law.slopes(kinematics.time, deflection.value, strain.rate);
      const Mat3 slope = request.stiffness * slopes.stiffness + request.damping * slopes.damping;
      const Mat3 skewSlope = (slope - slope.transpose()) / 2;

      PairStiffness stiffness(matrix, {spring.first.node, spring.second.node, spring.link},
                              strain.a, strain.b);
      stiffness.addAlong(deflection.onFirst, deflection.onSecond, slope - skewSlope);
      spring.gauge->addCurvature(kinematics, strain.a, strain.b,
                                 request.stiffness * strain.response.force, stiffness);
      if (request.skewPart != nullptr && !skewSlope.isZero(0)) {
        addSkewPart(spring.first.node, spring.second.node, deflection, skewSlope,
                    *request.skewPart);
      }
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const Spring& spring : springs_) {
      const PointStrain strain(spring, kinematics);
      Effort& effort = readout.efforts[spring.effort];
      effort.addAt(strain.b, -strain.deflection.onSecond * strain.response.force);
      effort.onFirstNode_W -= strain.deflection.onFirst * strain.response.force;
      effort.power -= strain.response.force.dot(strain.rate);
      effort.potential += spring.law.potential(strain.deflection.value);
    }
  }

 private:
  std::vector<Spring> springs_;
};

}  // namespace

void addSpring(SystemBuilder& builder, const MarkerPair& markers, int effort,
               std::shared_ptr<const Gauge> gauge, const SpringLaw& law) {
  builder.batch<Springs>().add({builder.attach(markers.first), builder.attach(markers.second),
                                builder.linkNodes(markers.first.node, markers.second.node), effort,
                                std::move(gauge), law});
}

void addSkewPart(int firstNode, int secondNode, const Deflection& deflection, const Mat3& skewSlope,
                 std::vector<SkewBlock>& blocks) {
  const Gradients onFirst = deflection.onFirst * skewSlope;
  const Gradients onSecond = deflection.onSecond * skewSlope;
  blocks.push_back({firstNode, firstNode, onFirst * deflection.onFirst.transpose()});
  blocks.push_back({firstNode, secondNode, onFirst * deflection.onSecond.transpose()});
  blocks.push_back({secondNode, secondNode, onSecond * deflection.onSecond.transpose()});
}

ItemType springType(std::string name, std::string label, std::string help, Feature need,
                    decltype(ItemType::compile) compile, const ParameterTable& own) {
  const ParameterTable look =
      need == Feature::Coordinate ? ParameterTable() : glyphParameters({0.36, 0.41, 0.5, 1});
  return {.name = std::move(name),
          .label = std::move(label),
          .category = Category::Connector,
          .help = std::move(help),
          .gives = {Feature::Reaction},
          .parameters = own + markerPairParameters(need) + look,
          .compile = compile};
}

}  // namespace pivotry::items
