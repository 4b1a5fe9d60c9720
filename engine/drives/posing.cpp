#include "engine/drives/posing.h"

#include <algorithm>
#include <numbers>

#include "engine/drives/freedom.h"
#include "engine/solve/consistency.h"
#include "engine/solve/redundancy.h"
#include "engine/system/coupler_reading.h"
#include "engine/system/elimination.h"
#include "engine/system/movement.h"

namespace pivotry {
namespace {

// In radians, or as shares of the largest part.
constexpr double exactDistance = 1e-12;
constexpr double metDistance = 1e-6;
constexpr double shortestStride = 1e-7;
constexpr double longestTurningStride = 0.05;
constexpr double furthestTurn = 2e6;

// A loop has left its branch if closing it undoes more than this share of the predicted movement.
constexpr double largestCorrection = 0.25;

// A stride below this share of the last one knows the way better than the prediction does.
constexpr double staleShare = 1.0 / 32;

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr int mostStrides = 400000;
constexpr int mostPasses = 4;

RowMask rowsOf(const System& system, const Goal& goal) {
  return system.jointOf(goal.drive).isBall() ? RowMask(0b111) : RowMask().set(goal.index);
}

Pose poseOfCentre(const NodeState& node) {
  return {node.p_WC, node.q_WN.toRotationMatrix()};
}

// Rotation markers read the quaternion, so its sign must not jump.
void turnTo(NodeState& node, const Quat& q_WN) {
  node.q_WN.coeffs() = (q_WN.dot(node.q_WN) < 0 ? -1 : 1) * q_WN.coeffs();
}

// Moves a node by X, with its velocity relative to `root`.
void transform(NodeState& node, const Pose& X, const NodeState& root, bool canTurn) {
  const Vec3 wRoot_W = root.q_WN * root.velocity.tail<3>();
  const auto rootVelocityAt = [&](const Vec3& p_W) -> Vec3 {
    return root.velocity.head<3>() + wRoot_W.cross(p_W - root.p_WC);
  };
  const Vec3 p_WC = X * node.p_WC;
  node.velocity.head<3>() =
      rootVelocityAt(p_WC) + X.rotation * (node.velocity.head<3>() - rootVelocityAt(node.p_WC));
  node.p_WC = p_WC;
  if (canTurn) {
    const Vec3 w_W = wRoot_W + X.rotation * (node.q_WN * node.velocity.tail<3>() - wRoot_W);
    turnTo(node, (Quat(X.rotation) * node.q_WN).normalized());
    node.velocity.tail<3>() = node.q_WN.conjugate() * w_W;
  }
}

// Gives the nodes of the piece the poses relative to its root that they have in `moved`. Everything
// else stays where it is relative to its carrier.
void adoptShape(const System& system, const Linkage::Piece& piece,
                const std::vector<NodeState>& moved, std::vector<NodeState>& nodes) {
  const NodeState root = nodes[piece.root];
  const Pose back = poseOfCentre(root) * poseOfCentre(moved[piece.root]).inverse();
  std::vector<Pose> moves(nodes.size());
  for (int node = 0; node < std::ssize(moves); ++node) {
    if (piece.carriers[node] == node) {
      moves[node] = back * poseOfCentre(moved[node]) * poseOfCentre(nodes[node]).inverse();
    }
  }
  for (int node = 1; node < std::ssize(moves); ++node) {
    if (const int carrier = piece.carriers[node];
        carrier != Linkage::noCarrier && carrier != piece.root) {
      transform(nodes[node], moves[carrier], root, system.nodes[node].canTurn());
    }
  }
}

// A planar body, say, cannot be tilted.
bool movesAsItCan(const System& system, const State& from, const State& to) {
  for (int node = 1; node < std::ssize(from.nodes); ++node) {
    const Components components = system.nodes[node].components;
    Vec6 forbidden =
        components.all() ? Vec6::Zero() : movementInWorld(from.nodes[node], to.nodes[node]);
    for (int component = 0; component < forbidden.size(); ++component) {
      forbidden[component] *= components[component] ? 0 : 1;
    }
    if (system.sizeOf(forbidden) > 1e-9 * system.length) {
      return false;
    }
  }
  return true;
}

double excessOverLimits(const System& system, const State& state, int driveIndex) {
  const Drive& drive = system.drives[driveIndex];
  const double q = system.coordinatesOf(system.jointOf(driveIndex), state)[0];
  return std::abs(q - std::clamp(q, drive.lower, drive.upper)) / system.unitOf(driveIndex);
}

}  // namespace

// The straight way from a joint's present coordinates to a goal.
class Poser::Path {
 public:
  Path(const Poser& poser, const Goal& goal)
      : joint_(poser.system_.jointOf(goal.drive)),
        from_(poser.system_.coordinatesOf(joint_, poser.state_)) {
    const Vec3 to = poser.wanted(goal);
    if (joint_.isBall()) {
      change_ =
          vectorFromRotation(Quat(rotationFromAngles(from_).transpose() * rotationFromAngles(to)));
    } else {
      change_[goal.index] = to[goal.index] - from_[goal.index];
    }
    isTurn_ = joint_.freedoms[goal.index].isTurn;
    if (isTurn_ && !joint_.isBall() && !joint_.countsTurns(goal.index)) {
      change_[goal.index] = std::remainder(change_[goal.index], fullTurn);
    }
    length_ = change_.norm() / poser.system_.unitOf(goal.drive, goal.index);
  }

  bool isTurn() const { return isTurn_; }

  // In radians, or as a share of the largest part.
  double length() const { return length_; }

  Vec3 at(double distance) const {
    const Vec3 change = distance / length_ * change_;
    return joint_.isBall()
               ? anglesFromRotation(rotationFromAngles(from_) * rotationFromVector(change))
               : Vec3(from_ + change);
  }

 private:
  const Joint& joint_;
  Vec3 from_;
  Vec3 change_ = Vec3::Zero();
  bool isTurn_ = false;
  double length_ = 0;
};

void addGoals(const System& system, int drive, const Vec3& coordinates, std::vector<Goal>& goals) {
  const Joint& joint = system.jointOf(drive);
  for (int index = 0; index < (joint.isBall() ? 1 : joint.size()); ++index) {
    goals.push_back({drive, index, coordinates});
  }
}

Poser::Poser(ConstrainedSolver& solver, State& state)
    : solver_(solver), system_(solver.system()), state_(state), linkage_(system_) {}

void Poser::reachAndHold(const std::vector<Goal>& goals) {
  std::vector<Goal> unmet;
  for (const Goal& goal : goals) {
    if (distanceTo(goal) <= shortestStride) {
      hold(goal, wanted(goal));
    } else {
      unmet.push_back(goal);
    }
  }
  for (const Goal& goal : unmet) {
    moveTo(goal);
    hold(goal,
         isMet(goal) ? wanted(goal) : system_.coordinatesOf(system_.jointOf(goal.drive), state_));
  }
}

// A goal is pursued with those that are met held, and if that fails, with none held. In a loop, one
// joint may thus have to take over where another has come to a dead point.
void Poser::reach(const std::vector<Goal>& goals) {
  bool hasMoved = true;
  for (int pass = 0; pass < mostPasses && std::exchange(hasMoved, false); ++pass) {
    for (const Goal& goal : goals) {
      if (distanceTo(goal) <= (pass == 0 ? exactDistance : metDistance)) {
        continue;
      }
      hasMoved = true;
      const bool mayBeInLoop =
          system_.elimination->mayDrop[system_.drives[goal.drive].group.index.group];
      for (const Goal& other : mayBeInLoop ? std::span(goals) : std::span<const Goal>()) {
        if (&other != &goal && isMet(other)) {
          hold(other, system_.coordinatesOf(system_.jointOf(other.drive), state_));
        }
      }
      moveTo(goal);
      for (const Goal& other : goals) {
        system_.setHold(state_, other.drive, Hold::None);
      }
      if (!isMet(goal)) {
        moveTo(goal);
        system_.setHold(state_, goal.drive, Hold::None);
      }
    }
  }
}

bool Poser::isMet(const Goal& goal) const {
  return distanceTo(goal) <= metDistance;
}

std::vector<std::string> Poser::namesOfObstacles(int drive) const {
  const int own = system_.drives[drive].group.index.group;
  std::vector<int> all = linkage_.blockOf(own, state_).groups;
  std::erase(all, own);
  std::vector<int> acting;
  for (const Drive& other : system_.drives) {
    const bool acts = other.mode != JointMode::Dynamic || other.start || other.hasLimits() ||
                      other.motor.control != Control::Free;
    if (acts && std::ranges::binary_search(all, other.group.index.group)) {
      acting.push_back(other.group.index.group);
    }
  }
  return namesOfGroups(system_, acting.empty() ? all : acting);
}

bool Poser::hasVaryingLeverage(int drive) const {
  return !hasOnlyLinearCouplers(linkage_.blockOf(system_.drives[drive].group.index.group, state_));
}

bool Poser::hasOnlyLinearCouplers(const Linkage::Block& block) const {
  return std::ranges::all_of(block.couplers,
                             [this](int coupler) { return isLinear(system_.couplers[coupler]); });
}

Vec3 Poser::wanted(const Goal& goal) const {
  if (!goal.followsMaster) {
    return goal.coordinates;
  }
  const Dependency& law = *system_.drives[goal.drive].dependency;
  return {
      law.offset + law.coefficient * system_.coordinatesOf(system_.joints[law.master], state_)[0],
      0, 0};
}

double Poser::distanceTo(const Goal& goal) const {
  return Path(*this, goal).length();
}

void Poser::hold(const Goal& goal, const Vec3& coordinates) {
  DriveState& drive = state_.drives[goal.drive];
  drive.hold = Hold::Coordinates;
  if (system_.jointOf(goal.drive).isBall()) {
    drive.held = coordinates;
  } else {
    drive.held[goal.index] = coordinates[goal.index];
  }
  system_.setRows(state_, goal.drive, rowsOf(system_, goal), RowMode::HoldsPosition);
}

void Poser::release(const Goal& goal) {
  system_.setRows(state_, goal.drive, rowsOf(system_, goal), RowMode::Off);
}

void Poser::moveTo(const Goal& goal) {
  const Joint& joint = system_.jointOf(goal.drive);
  const Linkage::Block block =
      linkage_.blockOf(system_.drives[goal.drive].group.index.group, state_);
  if (hasOnlyLinearCouplers(block) && joint.countsTurns(goal.index) &&
      distanceTo(goal) > 2 * fullTurn) {
    skipWholeTurns(goal, block);
  }
  moveWithin(goal, block);
}

// If one turn brings every body back to its pose, so does any number of them.
void Poser::skipWholeTurns(const Goal& goal, const Linkage::Block& block) {
  const Path path(*this, goal);
  const Goal firstTurn{goal.drive, goal.index, path.at(fullTurn)};
  const State before = state_;
  moveWithin(firstTurn, block);
  bool repeats = isMet(firstTurn);
  for (std::size_t node = 1; node < before.nodes.size(); ++node) {
    const Vec6 movement = movementInWorld(before.nodes[node], state_.nodes[node]);
    repeats = repeats && system_.sizeOf(movement) < 1e-10 * system_.length;
  }
  const auto turnsOf = [&](int angle) {
    return std::round((state_.angles[angle] - before.angles[angle]) / fullTurn);
  };
  for (const Drive& drive : system_.drives) {
    const int angle = system_.joints[drive.joint].angle;
    const bool isGoal = &drive == &system_.drives[goal.drive];
    repeats = repeats && (isGoal || !drive.hasLimits() || angle == noAngle || turnsOf(angle) == 0);
  }
  const double skipped = std::floor(path.length() / fullTurn) - 1;
  for (int angle = 0; repeats && angle < std::ssize(state_.angles); ++angle) {
    state_.angles[angle] += skipped * turnsOf(angle) * fullTurn;
  }
}

void Poser::moveWithin(const Goal& goal, const Linkage::Block& block) {
  const Path path(*this, goal);
  if (!(path.length() > 0) || (path.isTurn() && path.length() > furthestTurn)) {
    return;
  }
  if (block.isLoop || !moveRigidly(goal, block)) {
    lead(goal, block);
  }
}

// In parts of at most a radian, so that every angle can count its turns.
bool Poser::moveRigidly(const Goal& goal, const Linkage::Block& block) {
  const Joint& joint = system_.jointOf(goal.drive);
  const Path path(*this, goal);
  const State before = state_;
  const Pose X_WA = System::poseOf(joint.first, before);
  const Pose X_BW = (X_WA * joint.displacement(path.at(0))).inverse();
  const Pose X_WC = poseOfCentre(before.nodes[joint.second.node]);
  const int parts = path.isTurn() ? static_cast<int>(std::ceil(path.length())) : 1;
  for (int part = 1; part <= parts; ++part) {
    const Pose moved =
        X_WA * joint.displacement(path.at(path.length() * part / parts)) * X_BW * X_WC;
    state_.nodes[joint.first.node] = before.nodes[joint.first.node];
    state_.nodes[joint.second.node].p_WC = moved.position;
    turnTo(state_.nodes[joint.second.node], Quat(moved.rotation));
    carry(before, block);
    if ((part == 1 || part == parts) && !movesAsItCan(system_, before, state_)) {
      state_ = before;
      return false;
    }
  }
  return true;
}

// From a dead point either branch leads on, so one is chosen.
bool Poser::makeFree(const Goal& goal, const Linkage::Block& block) {
  const auto isFree = [&] {
    hold(goal, system_.coordinatesOf(system_.jointOf(goal.drive), state_));
    release(goal);
    return isFreeToMove(solver_, state_, goal.drive, rowsOf(system_, goal));
  };
  if (isFree()) {
    return true;
  }
  const bool isWorthIt = system_.jointOf(goal.drive).size() == 1 && !isMet(goal);
  if (std::optional<State> nudged =
          isWorthIt ? offDeadPoint(solver_, state_, goal.drive) : std::nullopt) {
    const State before = std::exchange(state_, std::move(*nudged));
    if (tryToClose(before, block) && isFree()) {
      return true;
    }
    state_ = before;
  }
  return false;
}

// Continuation: each stride is predicted from the last, and then closed.
void Poser::lead(const Goal& goal, const Linkage::Block& block) {
  if (!makeFree(goal, block)) {
    return;
  }
  const Path path(*this, goal);
  std::vector<Vec6> rates(state_.nodes.size(), Vec6::Zero());  // Of the nodes, along the path.
  double done = 0;
  double lastTaken = unlimited;
  double stride = longestTurningStride / 4;
  for (int count = 0; done < path.length() && stride >= shortestStride && count < mostStrides;
       ++count) {
    const double distance = std::min(done + stride, path.length());
    const double taken = distance - done;
    const State before = state_;
    hold(goal, path.at(distance));
    for (std::size_t node = 1; node < rates.size(); ++node) {
      displace(state_.nodes[node], taken * rates[node]);
    }
    bool isSound = tryToClose(before, block);

    std::vector<Vec6> movements(rates.size(), Vec6::Zero());
    double turn = 0;
    double predicted = 0;
    double corrected = 0;
    for (std::size_t node = 1; node < rates.size(); ++node) {
      movements[node] = movementInWorld(before.nodes[node], state_.nodes[node]);
      turn = std::max(turn, movements[node].tail<3>().norm());
      predicted = std::max(predicted, system_.sizeOf(taken * rates[node]));
      corrected = std::max(corrected, system_.sizeOf(movements[node] - taken * rates[node]));
    }
    isSound = isSound && turn <= 2 * longestTurningStride &&
              (taken < staleShare * lastTaken ||
               corrected <= largestCorrection * predicted + 1e-9 * system_.length);
    if (!isSound) {
      state_ = before;
      stride = taken / 2;
      continue;
    }
    for (std::size_t node = 1; node < rates.size(); ++node) {
      rates[node] = movements[node] / taken;
    }
    done = distance;
    lastTaken = taken;
    stride *= std::min(2.0, longestTurningStride / turn);
  }
}

bool Poser::tryToClose(const State& before, const Linkage::Block& block) {
  try {
    if (!closeJoints(solver_, state_, staticMetric) ||
        !std::ranges::all_of(block.groups,
                             [this](int group) { return isClosed(solver_, group); })) {
      return false;
    }
  } catch (const SolverError&) {
    return false;
  }
  // A gear may have been wound on by whole turns, which its pose does not show.
  const auto isNear = [](double a, double b) { return std::abs(a - b) < 1; };
  if (!block.couplers.empty() && !std::ranges::equal(state_.angles, before.angles, isNear)) {
    return false;
  }
  state_.angles = before.angles;  // What hangs from the loop may have lagged.
  carry(before, block);
  for (int drive = 0; drive < std::ssize(system_.drives); ++drive) {
    if (system_.drives[drive].hasLimits() && excessOverLimits(system_, state_, drive) >
                                                 excessOverLimits(system_, before, drive) + 1e-10) {
      return false;
    }
  }
  return true;
}

// The nodes of the block have been moved. Only the motion within each of its pieces is kept.
void Poser::carry(const State& before, const Linkage::Block& block) {
  const std::vector<NodeState> moved = std::exchange(state_.nodes, before.nodes);
  for (const Linkage::Piece& piece : block.pieces) {
    adoptShape(system_, piece, moved, state_.nodes);
  }
  system_.countTurns(state_);
}

}  // namespace pivotry
