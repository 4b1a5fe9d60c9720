#include "engine/editing/start_pose.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/drives/drive_assembly.h"
#include "engine/editing/strides.h"
#include "engine/expr/expression.h"
#include "engine/model/code.h"
#include "engine/system/compile.h"
#include "engine/system/movement.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

// In radians, or as a share of the largest part.
constexpr double leastChange = 1e-9;
constexpr double largestMiss = 1e-6;

std::span<const double> numbersOf(const Vec3& vector) {
  return {vector.data(), 3};
}

double coordinateOfNode(const System& system, int index, const State& state) {
  const Node& node = system.nodes[index];
  if (node.angle != noAngle) {
    return state.angles[node.angle];
  }
  const Vec3 p_WN = system.poseOf(index, state).position;
  return node.rail ? (node.rail->inverse() * p_WN).x() : p_WN.x();
}

void writeNode(ModelEdit& edit, const System& system, int index, const State& state) {
  const Node& node = system.nodes[index];
  const Record& values = system.model.at(node.item).values;
  const bool hasPosition = values.find("referencePosition").has_value();
  if (hasPosition) {
    rewritePose(
        edit, node.item, "referencePosition",
        node.components == rigidInSpace || node.components.none() ? "referenceRotation" : "",
        system.poseOf(index, system.start), system.poseOf(index, state), system.length);
  }
  if (!hasPosition || node.angle != noAngle) {
    const double was = coordinateOfNode(system, index, system.start);
    const double now = coordinateOfNode(system, index, state);
    rewriteNumbers(edit, node.item, hasPosition ? "referenceRotation" : "referenceCoordinate",
                   {&was, 1}, {&now, 1}, node.angle != noAngle ? 1 : system.length);
  }
}

void keepRestLengths(ModelEdit& edit, const System& system, const State& state) {
  for (const Item* spring : system.model.items(Category::Connector)) {
    const std::optional<std::size_t> row = spring->values.find("referenceLength");
    if (!row || spring->values[*row] != Value(automatic)) {
      continue;
    }
    const auto lengthIn = [&](const State& pose) {
      const auto end = [&](const char* marker) {
        const Anchor& anchor = system.sites[spring->values.at(marker).as<ItemId>().index].anchor;
        return system.poseOf(anchor.node, pose) * anchor.X_NA.position;
      };
      return (end("marker1") - end("marker0")).norm();
    };
    const double restLength = lengthIn(system.start);
    if (std::abs(lengthIn(state) - restLength) > leastChange * system.length) {
      edit.set(spring->id, "referenceLength", tidied(restLength, system.length));
    }
  }
}

// The bodies' poses cannot tell of whole turns, which limits, gears and springs care about.
bool needsCoordinate(const System& system, const Joint& joint, const State& state) {
  if (joint.angle == noAngle || joint.isCyclic || joint.pitch != 0) {
    return false;
  }
  return system.countedAngles[joint.angle].isInEquations &&
         std::abs(state.angles[joint.angle]) > std::numbers::pi;
}

void writeCoordinate(ModelEdit& edit, const System& system, const Joint& joint,
                     const State& state) {
  const Drive* drive = joint.drive != noDrive ? &system.drives[joint.drive] : nullptr;
  if (drive != nullptr && (drive->dependency || drive->hasMotion())) {
    return;
  }
  Vec3 now = system.coordinatesOf(joint, state);
  now = drive != nullptr ? drive->withinLimits(now) : now;
  if (drive != nullptr && drive->start) {
    rewriteNumbers(edit, joint.item, "coordinate", numbersOf(*drive->start), numbersOf(now),
                   system.unitOf(joint));
  } else if (needsCoordinate(system, joint, state) &&
             system.model.at(joint.item).values.find("coordinate")) {
    now = tidied(now);
    edit.set(joint.item, "coordinate", Scalars(now.data(), now.data() + joint.size()));
  }
}

// Throws SolverError.
State assembledStart(const System& system) {
  ConstrainedSolver solver(system);
  State state = system.start;
  std::vector<Diagnostic> unheard;
  assemblePose(solver, state, Analysis::Statics, drivesWithStart(system), unheard);
  return state;
}

bool isSamePose(const System& system, const State& first, const State& second) {
  return std::ranges::equal(first.nodes, second.nodes, [&](const NodeState& a, const NodeState& b) {
    return system.sizeOf(movementInWorld(a, b)) < largestMiss * system.length;
  });
}

// The first joint that is not where it should be, and could be told.
const Joint* findStrayJoint(const ModelEdit& edit, const System& system, const State& wanted,
                            const State& reached) {
  for (const Joint& joint : system.joints) {
    const Record& values = edit.item(joint.item).values;
    const Vec3 miss = system.coordinatesOf(joint, wanted) - system.coordinatesOf(joint, reached);
    if (miss.norm() > largestMiss * system.unitOf(joint) && values.find("coordinate") &&
        values.at("coordinate") == Value() && values.at("mode") != Value("dependent")) {
      return &joint;
    }
  }
  return nullptr;
}

bool losesFormula(const Value& before, const Value& after) {
  if (!before.is<Scalars>() || !after.is<Scalars>()) {
    return false;
  }
  const auto& was = before.as<Scalars>();
  const auto& is = after.as<Scalars>();
  for (std::size_t i = 0; i < std::min(was.size(), is.size()); ++i) {
    if (was[i].isExpression() && !is[i].isExpression() && !namesUsedIn(was[i].text()).empty()) {
      return true;
    }
  }
  return false;
}

}  // namespace

SystemPointer geometryOf(const SystemPointer& system) {
  if (std::ranges::any_of(system->strands, &Strand::hasRigidKnots)) {
    try {
      return compileFrozen(withoutCode(system->model), *system, system->start);
    } catch (const InputError&) {  // A joint ties a beam to itself, so it must stay flexible.
    }
  }
  return system->hasCode ? compile(withoutCode(system->model), system.get()) : system;
}

double tidied(double number, double scale) {
  constexpr int digits = 12;
  const double factor = std::pow(10, digits - std::ceil(std::log10(scale)));
  return std::round(number * factor) / factor + 0.0;  // The sum turns -0 into 0.
}

Vec3 tidied(const Vec3& vector, double scale) {
  return {tidied(vector.x(), scale), tidied(vector.y(), scale), tidied(vector.z(), scale)};
}

void rewriteNumbers(ModelEdit& edit, ItemId item, const std::string& parameter,
                    std::span<const double> was, std::span<const double> now, double scale) {
  Scalars scalars = edit.item(item).values.at(parameter).as<Scalars>();
  bool hasChanged = false;
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    if (std::abs(now[i] - was[i]) > leastChange * scale) {
      scalars[i] = tidied(now[i], scale);
      hasChanged = true;
    }
  }
  if (hasChanged) {
    edit.set(item, parameter, scalars);
  }
}

void rewritePose(ModelEdit& edit, ItemId item, const std::string& position,
                 const std::string& angles, const Pose& was, const Pose& now, double length) {
  rewriteNumbers(edit, item, position, numbersOf(was.position), numbersOf(now.position), length);
  if (!edit.item(item).values.find(angles) || (now.rotation - was.rotation).isZero(leastChange)) {
    return;
  }
  const Vec3 newAngles = anglesFromRotation(now.rotation);
  Vec3 oldAngles = anglesFromRotation(was.rotation);
  // Two sets of angles give each rotation. Only of the usual set can single ones be kept.
  const auto& typed = edit.item(item).values.at(angles).as<Scalars>();
  const bool isPlanar = typed[0] == Scalar(0) && typed[1] == Scalar(0);
  if (!isPlanar) {
    oldAngles.setConstant(std::numeric_limits<double>::infinity());
  }
  rewriteNumbers(edit, item, angles, numbersOf(oldAngles), numbersOf(newAngles), 1);
}

void writeNodes(ModelEdit& edit, const System& system, const State& state) {
  State placed = state;
  system.placeFollowers(placed);
  for (int node = 1; node < std::ssize(system.nodes); ++node) {
    if (!system.nodes[node].isInner()) {
      writeNode(edit, system, node, placed);
    } else if (system.nodes[node].isDirection) {
      rewriteNumbers(edit, system.nodes[node].item, "referenceSlope",
                     numbersOf(system.start.nodes[node].p_WC), numbersOf(placed.nodes[node].p_WC),
                     1);
    }
  }
  keepRestLengths(edit, system, state);
}

void writeStartPose(ModelEdit& edit, const System& system, const State& state) {
  writeNodes(edit, system, state);
  for (const Joint& joint : system.joints) {
    writeCoordinate(edit, system, joint, state);
  }
}

std::optional<Model> posedByCoordinates(const Model& model, const System& system,
                                        const State& state) {
  constexpr int mostNewCoordinates = 8;
  constexpr int mostNodes = 100;  // Each try compiles and assembles the model.
  ModelEdit edit(model);
  for (const Joint& joint : system.joints) {
    if (joint.drive != noDrive && system.drives[joint.drive].start) {
      writeCoordinate(edit, system, joint, state);
    }
  }
  try {
    for (int added = 0; added <= mostNewCoordinates && system.nodes.size() < mostNodes; ++added) {
      const State reached = assembledStart(*compile(withoutCode(edit.result()), &system));
      if (isSamePose(system, state, reached)) {
        return edit.result();
      }
      const Joint* stray = findStrayJoint(edit, system, state, reached);
      if (stray == nullptr) {
        break;
      }
      const Vec3 now = tidied(system.coordinatesOf(*stray, state));
      edit.set(stray->item, "coordinate", Scalars(now.data(), now.data() + stray->size()));
    }
  } catch (const SolverError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

Model withCamera(const Model& model, const CameraSettings& camera) {
  ModelEdit edit(model);
  for (const auto& [name, value] : toAssignments(camera)) {
    edit.setSetting(name, value);
  }
  return edit.result();
}

std::vector<std::string> itemsThatLostFormulas(const Model& before, const Model& after) {
  std::vector<std::string> names;
  for (const Item* was : before.items()) {
    const Item* is = after.find(was->id);
    const auto isLost = [is](const Record::Entry& old) {
      return losesFormula(old.value, is->values[old.row]);
    };
    if (is != nullptr && is != was && is->type == was->type &&
        std::ranges::any_of(was->values.given(), isLost)) {
      names.push_back(is->name);
    }
  }
  return names;
}

}  // namespace pivotry
