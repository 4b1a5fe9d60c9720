#include "support/joints.h"

#include "support/checks.h"

namespace pivotry::test {

const std::vector<Integrator>& integrators() {
  static const std::vector<Integrator> all = {{"Default", "auto", automatic},
                                              {"Alpha", "generalizedAlpha", automatic},
                                              {"Trapezoidal", "trapezoidal", automatic},
                                              {"FixedAlpha", "generalizedAlpha", 3e-4},
                                              {"FixedTrapezoidal", "trapezoidal", 3e-4},
                                              {"FixedDormandPrince", "dormandPrince", 3e-3}};
  return all;
}

JointBench::JointBench(const Integrator& integrator) : Workbench(100, integrator.stepSize) {
  setSetting("timeIntegration.method", integrator.method);
}

ItemId JointBench::wheel(const std::string& name, const Assignments& joint, double inertia,
                         std::string_view type) {
  const ItemId body = createRigidBody(
      *this, name + " body", {{}, {{"mass", 1}, {"inertia", {inertia, inertia, inertia}}}});
  return createJoint(*this, type, name, {ground, body}, joint);
}

ItemId JointBench::arm(const Assignments& joint) {
  const ItemId body = createRigidBody(
      *this, "arm",
      {{{"referencePosition", {0.5, 0, 0}}}, {{"mass", 1}, {"inertia", {0, 0, 0}}}, {0, -g, 0}});
  return createJoint(*this, "JointRevolute", "joint", {ground, body, Vec3::Zero(), -Vec3::UnitZ()},
                     joint);
}

ItemId JointBench::bar(const std::string& name, const Vec3& from, const Vec3& to,
                       const Vec3& gravity) {
  const Vec3 along = to - from;
  const double inertia = along.squaredNorm() / 12;
  return createRigidBody(*this, name,
                         {{{"referencePosition", Vec3((from + to) / 2)},
                           {"referenceRotation", {0, 0, std::atan2(along.y(), along.x())}}},
                          {{"mass", 1}, {"inertia", {inertia / 100, inertia, inertia}}},
                          gravity});
}

ItemId JointBench::hinge(const std::string& name, ItemId parent, ItemId child, const Vec3& position,
                         const Assignments& values) {
  return createJoint(*this, "JointRevolute", name, {parent, child, position}, values);
}

void JointBench::fourBar(const Vec3& b, const Vec3& c, const Vec3& d, const Vec3& gravity) {
  const ItemId crank = bar("crank", Vec3::Zero(), b, gravity);
  const ItemId coupler = bar("coupler", b, c, gravity);
  const ItemId rocker = bar("rocker", d, c, gravity);
  hinge("A", ground, crank, Vec3::Zero());
  hinge("B", crank, coupler, b);
  hinge("C", coupler, rocker, c);
  hinge("D", ground, rocker, d);
}

void JointBench::torque(const std::string& wheel, const Scalar& value) {
  createTorque(*this, freeName("torque"), {idOf(wheel + " body")},
               {{value.isExpression() ? "loadVectorUserFunction" : "loadVector", {0, 0, value}}});
}

void JointBench::change(std::string_view name, const Assignments& values) {
  for (const auto& [parameter, value] : values) {
    set(idOf(name), parameter, value);
  }
}

Reading readingOf(Simulation& simulation, std::string_view item, std::string_view output) {
  const Readout& readout = simulation.readout();
  if (simulation.failure()) {
    throw std::runtime_error(describe(*simulation.failure()));
  }
  for (const Output& each : outputsOf(simulation.system(), simulation.system().model.at(item).id)) {
    if (each.name == output) {
      return each.read(readout);
    }
  }
  throw std::runtime_error("there is no output " + std::string(output));
}

std::string messagesOfRun(const SystemPointer& system, double time) {
  Simulation simulation(system);
  while (!simulation.failure() && simulation.time() < time * (1 - 1e-14)) {
    simulation.stepTowards(time);
  }
  return linesOf(simulation.takeMessages());
}

}  // namespace pivotry::test
