#include "engine/editing/handling.h"

#include <algorithm>
#include <set>

#include "engine/drives/drive_assembly.h"
#include "engine/editing/islands.h"
#include "engine/editing/start_pose.h"
#include "engine/editing/wishes.h"
#include "engine/solve/consistency.h"
#include "engine/solve/diagnosis.h"
#include "engine/solve/scatter.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/movement.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

// All are sizes of strides.
constexpr double longestStride = 0.2;
constexpr double shortestRetry = 1e-5;
constexpr double arrived = 1e-11;
constexpr double playAtLimit = 1e-9;
constexpr double leastMovement = 1e-9;

// A stride that has to be corrected by more than this share may have crossed to another branch.
constexpr double largestCorrection = 0.3;

// Strides in one call, times nodes.
constexpr int workInOneCall = 2000;

bool isStoppedByLimits(const System& system, const State& state, int drive) {
  return system.drives[drive].hasLimits() && state.drives[drive].hold == Hold::None;
}

// Which limit a joint is at or beyond: 1 for the upper, -1 for the lower, and 0 for none.
int sideReached(const System& system, const State& state, int drive, double play) {
  const double q = system.coordinatesOf(system.jointOf(drive), state)[0];
  const double margin = play * system.unitOf(drive);
  if (q >= system.drives[drive].upper - margin) {
    return 1;
  }
  return q <= system.drives[drive].lower + margin ? -1 : 0;
}

void holdAtLimit(const System& system, State& state, int drive) {
  state.drives[drive].held =
      system.drives[drive].withinLimits(system.coordinatesOf(system.jointOf(drive), state));
  system.setHold(state, drive, Hold::Coordinates);
}

std::vector<int> drivesBeyondLimits(const System& system, const State& state) {
  std::vector<int> drives;
  for (int drive = 0; drive < std::ssize(system.drives); ++drive) {
    if (system.drives[drive].hasLimits() && sideReached(system, state, drive, -playAtLimit) != 0) {
      drives.push_back(drive);
    }
  }
  return drives;
}

double rateAlong(const Joint& joint, const Kinematics& kinematics, const Stride& stride) {
  const CoordinateMotion motion = joint.measure(kinematics);
  return motion.onFirst.dot(stride[joint.first.node]) +
         motion.onSecond.dot(stride[joint.second.node]);
}

// With angles as arcs of the model's length.
double product(const System& system, const Stride& a, const Stride& b) {
  double sum = 0;
  for (std::size_t node = 1; node < a.size(); ++node) {
    sum += a[node].head<3>().dot(b[node].head<3>()) +
           system.length * system.length * a[node].tail<3>().dot(b[node].tail<3>());
  }
  return sum;
}

double largestMovement(const System& system, const Stride& stride) {
  double largest = 0;
  for (const Vec6& movement : stride) {
    largest = std::max(largest, system.sizeOf(movement) / system.length);
  }
  return largest;
}

// What the joints allow of a movement without any symmetry, of about the model's length.
Stride arbitraryStride(ConstrainedSolver& solver, State state) {
  const System& system = solver.system();
  solver.evaluate(state);
  solver.factorOrThrow(state, geometricMetric);
  solver.clear();
  Scatter scatter;
  for (Vec6& force : solver.nodePart().subspan(1)) {
    for (int component = 0; component < force.size(); ++component) {
      force[component] =
          system.mass * system.length * (component < 3 ? 1 : system.length) * scatter.next();
    }
  }
  solver.solve();
  return {solver.nodePart().begin(), solver.nodePart().end()};
}

void moveRigidly(const Node& node, NodeState& state, const Pose& motion) {
  const Vec3 p_WC = node.isDirection ? Vec3(motion.rotation * state.p_WC) : motion * state.p_WC;
  Vec6 movement = stack(p_WC - state.p_WC, vectorFromRotation(Quat(motion.rotation)));
  for (int component = 0; component < movement.size(); ++component) {
    movement[component] *= node.components[component] ? 1 : 0;
  }
  displace(state, movement);
}

// Forces play no part here, so the node would leave its neighbours behind.
void refuseLimpStrand(const System& system, int node) {
  const int strand = system.nodes[node].strand;
  if (strand != noStrand && !system.strands[strand]->hasRigidKnots) {
    throw InputError(system.nameOfNode(node),
                     "a planar cable that is held cannot be posed by hand. Run the model, and pull "
                     "it then.");
  }
}

bool showsTheStart(const Snapshot& shown) {
  const System& system = *shown.system;
  const auto isInPlace = [&](const NodeState& start, const NodeMotion& now) {
    const Vec6 movement = movementInWorld(start, {.q_WN = now.q_WN, .p_WC = now.p_WC});
    return system.sizeOf(movement) < leastMovement * system.length;
  };
  return shown.time == 0 &&
         std::ranges::equal(system.start.nodes, shown.readout.kinematics.nodes, isInPlace);
}

}  // namespace

Model modelAsShown(const Snapshot& shown) {
  return showsTheStart(shown) ? shown.system->model : Handler(shown).posedModel();
}

Handler::Handler(const Snapshot& shown)
    : model_(shown.system->model),
      system_(geometryOf(shown.system)),
      solver_(std::make_unique<ConstrainedSolver>(*system_)),
      first_(transferState(*shown.system, stateAtRest(*shown.system, shown.readout.kinematics),
                           *system_)),
      islands_(findIslands(*system_)),
      reach_(longestStride) {
  first_.time = 0;
  state_ = first_;
  try {
    std::vector<Diagnostic> unheard;
    assemblePose(*solver_, state_, Analysis::Statics, {}, unheard);
    first_ = state_;
    isAssembled_ = true;
  } catch (const SolverError&) {
    state_ = first_;
  }
}

Handler::~Handler() = default;

bool Handler::isGrounded(int node) const {
  return isAssembled_ && islands_[node] == groundNode;
}

// All the knots of a frozen beam are carried by one node.
Anchor Handler::onLeader(const Anchor& anchor) const {
  const std::vector<Follower>& followers = system_->followers;
  const auto found = std::ranges::lower_bound(followers, anchor.node, {}, &Follower::node);
  return found != followers.end() && found->node == anchor.node ? found->place * anchor.X_NA
                                                                : anchor;
}

bool Handler::pull(const Anchor& grabbed, const Ray& ray) {
  const Anchor held = onLeader(grabbed);
  refuseLimpStrand(*system_, held.node);
  freePassiveJointsIfTheyLock(held.node);
  refuseLockedBody();
  return !isAssembled_ || follow(*pointOnRay(system_->attach(held), ray));
}

bool Handler::move(const std::vector<int>& nodes, const Pose& motion) {
  std::set<int> leaders;
  for (const int node : nodes) {
    leaders.insert(onLeader({node}).node);
  }
  std::vector<bool> goesAlong(islands_.size(), false);
  for (const int node : nodes) {
    goesAlong[islands_[node]] = isAssembled_ && !isGrounded(node);
  }
  State goal = first_;
  std::vector<int> grounded;
  for (int node = 1; node < std::ssize(islands_); ++node) {
    if (!goesAlong[islands_[node]] && !leaders.contains(node)) {
      continue;
    }
    moveRigidly(system_->nodes[node], goal.nodes[node], motion);
    if (isGrounded(node)) {
      refuseLimpStrand(*system_, node);
      freePassiveJointsIfTheyLock(node);
      grounded.push_back(node);
    } else {
      state_.nodes[node] = goal.nodes[node];
    }
  }
  if (grounded.size() == 1) {
    refuseLockedBody();
  }
  system_->countTurns(state_);
  return grounded.empty() || follow(*nodesAt(*system_, grounded, goal));
}

void Handler::displaceAlong(int freeMotion, double amount) {
  try {
    if (freeMotions_.empty() && isAssembled_) {
      freeMotions_ = freeMotionShapes(*solver_, first_);
    }
    if (freeMotion >= std::ssize(freeMotions_)) {
      return;
    }
    const Stride& stride = freeMotions_[freeMotion];
    State trial = first_;
    takeStride(*system_, trial, stride, amount / largestMovement(*system_, stride));
    if (closeJoints(*solver_, trial, geometricMetric, 1e-6) &&
        drivesBeyondLimits(*system_, trial).empty()) {
      state_ = std::move(trial);
    }
  } catch (const SolverError&) {
    return;  // It stays where it was.
  }
}

std::vector<Pose> Handler::poses() const {
  State placed = state_;
  system_->placeFollowers(placed);
  return system_->posesIn(placed);
}

Model Handler::posedModel() const {
  ModelEdit edit(model_);
  writeStartPose(edit, *system_, state_);
  return edit.result();
}

Model Handler::finalModel() const {
  Model posed = posedModel();
  if (itemsThatLostFormulas(model_, posed).empty()) {
    return posed;
  }
  return posedByCoordinates(model_, *system_, state_).value_or(posed);
}

// Descent within a trust region. It never steps over the nearest point, so a link that is pulled
// against a dead point does not fold through it.
bool Handler::follow(const Wish& wish) {
  const int mostStrides = std::clamp(workInOneCall / static_cast<int>(islands_.size()), 1, 150);
  try {
    Stride stride = aim(wish, state_);
    for (int strides = 0; strides < mostStrides; ++strides) {
      if (largestMovement(*system_, stride) < arrived || reach_ < shortestRetry) {
        reach_ = longestStride;
        return true;
      }
      const double size = sizeOfStride(*system_, stride);
      const double share = std::min(1.0, reach_ / size);
      std::optional<State> trial = tryStride(stride, share);
      const bool isNearer = trial && wish.distance(*trial) < wish.distance(state_);
      Stride next = isNearer ? aim(wish, *trial) : Stride();
      const bool overshoots = isNearer && product(*system_, next, stride) <
                                              -0.3 * share * product(*system_, stride, stride);
      if (isNearer && !overshoots) {
        state_ = std::move(*trial);
        stride = std::move(next);
        reach_ = std::min(longestStride, 1.5 * reach_);
      } else {
        reach_ = share * size / 2;
      }
    }
    return false;
  } catch (const SolverError&) {
    return true;  // It stays at the last good pose.
  }
}

// A joint at a limit is held for as long as the stride would take it further.
Stride Handler::aim(const Wish& wish, State& state) {
  State held = state;
  while (true) {
    solver_->evaluate(held);
    Stride stride = wish.aim(*solver_, held);
    bool isBlocked = false;
    for (int drive = 0; drive < std::ssize(system_->drives); ++drive) {
      if (!isStoppedByLimits(*system_, held, drive)) {
        continue;
      }
      const bool isPinched = system_->drives[drive].lower == system_->drives[drive].upper;
      const double rate = rateAlong(system_->jointOf(drive), solver_->kinematics(), stride);
      if (isPinched || sideReached(*system_, held, drive, 2 * playAtLimit) * rate > 0) {
        holdAtLimit(*system_, held, drive);
        isBlocked = true;
      }
    }
    if (!isBlocked) {
      return stride;
    }
  }
}

std::optional<State> Handler::tryStride(const Stride& stride, double share) {
  State predicted = state_;
  takeStride(*system_, predicted, stride, share);
  State trial = predicted;
  if (!closeAfterStride(*solver_, trial)) {
    return std::nullopt;
  }
  Stride correction(stride.size());
  std::ranges::transform(predicted.nodes, trial.nodes, correction.begin(), movementInWorld);
  if (sizeOfStride(*system_, correction) >
      largestCorrection * std::abs(share) * sizeOfStride(*system_, stride) + arrived) {
    return std::nullopt;
  }

  std::vector<int> stopped = drivesBeyondLimits(*system_, trial);
  std::erase_if(stopped, [&](int drive) { return !isStoppedByLimits(*system_, trial, drive); });
  for (const int drive : stopped) {
    holdAtLimit(*system_, trial, drive);
  }
  if ((!stopped.empty() && !closeAfterStride(*solver_, trial)) ||
      !drivesBeyondLimits(*system_, trial).empty()) {
    return std::nullopt;
  }
  for (const int drive : stopped) {
    system_->setHold(trial, drive, Hold::None);
  }
  return trial;
}

// A node that stands still in an arbitrary motion may only be at a dead point, like a piston at the
// end of its stroke. Then a pull has no leverage, so the mechanism is moved a little way off that.
bool Handler::isLocked(int node) {
  constexpr double nudge = 0.01;
  const auto standsStill = [&](const Stride& stride) {
    return system_->sizeOf(stride[node]) < 1e-7 * system_->length;
  };
  try {
    const Stride stride = isGrounded(node) ? arbitraryStride(*solver_, state_) : Stride();
    if (stride.empty() || !standsStill(stride)) {
      return false;
    }
    const double largest = largestMovement(*system_, stride);
    for (const double side : {1.0, -1.0}) {
      const std::optional<State> nearby =
          largest > 1e-7 ? tryStride(stride, side * nudge / largest) : std::nullopt;
      if (nearby && !standsStill(arbitraryStride(*solver_, *nearby))) {
        state_ = *nearby;
        return false;
      }
    }
    return true;
  } catch (const SolverError&) {
    return false;
  }
}

// Passive joints are rigid. But where they leave the body that is taken no freedom at all, a drag
// poses them.
void Handler::freePassiveJointsIfTheyLock(int node) {
  if (std::exchange(isTaken_, true) || !isLocked(node)) {
    return;
  }
  for (int drive = 0; drive < std::ssize(system_->drives); ++drive) {
    if (system_->drives[drive].mode == JointMode::Passive) {
      system_->setHold(state_, drive, Hold::None);
    }
  }
  if (isLocked(node)) {
    lockedBody_ = system_->nameOfNode(node);
    isLockedBodyFlexible_ = system_->nodes[node].strand != noStrand;
  }
}

void Handler::refuseLockedBody() const {
  if (isLockedBodyFlexible_) {
    throw InputError(lockedBody_,
                     "its joints leave it no freedom but to bend. Run the model and pull it then, "
                     "or select it with its joints to move them together.");
  }
  if (!lockedBody_.empty()) {
    throw InputError(lockedBody_,
                     "joints, couplers or motion control leave it no freedom. Free one "
                     "of them, or select it with its joints to move them together.");
  }
}

}  // namespace pivotry
