#include "engine/drives/drive_assembly.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/drives/coupler_switches.h"
#include "engine/drives/coupling.h"
#include "engine/drives/freedom.h"
#include "engine/drives/grips.h"
#include "engine/drives/switching.h"
#include "engine/solve/assembly.h"
#include "engine/solve/consistency.h"
#include "engine/solve/redundancy.h"
#include "engine/solve/start_velocities.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

std::string describeCoordinates(const Joint& joint, const Vec3& coordinates) {
  std::vector<std::string> numbers;
  numbers.reserve(joint.size());
  for (int index = 0; index < joint.size(); ++index) {
    numbers.push_back(
        fmt::format("{:.6g}", std::abs(coordinates[index]) < 1e-9 ? 0 : coordinates[index]));
  }
  return joint.size() == 1 ? numbers[0] : fmt::format("({})", join(numbers, ", "));
}

// In radians, or as a share of the largest part.
constexpr double leastNotedMove = 1e-6;
constexpr double largestPlayOfAJam = 1e-4;

bool cannotGiveWay(const Drive& drive) {
  const Motor& motor = drive.motor;
  return drive.hasMotion() ||
         (motor.holdsSpeed() && motor.control != Control::Custom && motor.cap(0) == unlimited);
}

int depthOfMasters(const System& system, int drive) {
  int depth = 0;
  while (drive != noDrive && system.drives[drive].dependency) {
    drive = system.joints[system.drives[drive].dependency->master].drive;
    ++depth;
  }
  return depth;
}

// The steps of posing, from what gives way least to what gives way most.
class DriveAssembly {
 public:
  DriveAssembly(ConstrainedSolver& solver, State& state, std::vector<Diagnostic>& warnings)
      : solver_(solver),
        system_(solver.system()),
        state_(state),
        warnings_(warnings),
        poser_(solver, state) {}

  void holdPassiveJoints(const std::vector<std::optional<Vec3>>& wanted) {
    std::vector<Goal> goals;
    for (int drive = 0; drive < count(); ++drive) {
      if (system_.drives[drive].mode == JointMode::Passive) {
        addGoals(system_, drive, withinLimits(drive, wanted[drive].value_or(coordinatesOf(drive))),
                 goals);
      }
    }
    poser_.reachAndHold(goals);
    warnOfUnmet(goals);
  }

  void findJams() {
    for (int drive = 0; drive < count(); ++drive) {
      const Drive& tested = system_.drives[drive];
      const bool isPassive = tested.mode == JointMode::Passive;
      const bool hasMotor = tested.motor.control != Control::Free;
      if (system_.jointOf(drive).size() > 1 ||
          !(isPassive || hasMotor || tested.has(LimitSwitch)) ||
          !system_.elimination->mayDrop[tested.group.index.group]) {
        continue;
      }
      State released = state_;
      system_.setHold(released, drive, Hold::None);
      if (isFreeToMove(solver_, released, drive)) {
        continue;
      }
      if (!isPassive && !cannotGiveWay(tested) && poser_.hasVaryingLeverage(drive)) {
        continue;  // As a cam's follower in its dwell.
      }
      if (const std::optional<State> nearby = offDeadPoint(solver_, released, drive)) {
        if (isPassive || cannotGiveWay(tested) ||
            isBeyondLimits(drive, system_.coordinatesOf(system_.jointOf(drive), *nearby))) {
          throw SolverError(
              system_.nameOfDrive(drive),
              "it is at a dead point of its loop, where no effort of its own could hold "
              "or drive it. Start away from there, by setting a coordinate in the loop.");
        }
        if (hasMotor) {
          warn(drive,
               "it is at a dead point of its loop, where its motor has no leverage until something "
               "else moves the loop. To start elsewhere, set a coordinate in the loop.");
        }
      } else if (hasMotor) {
        state_.drives[drive].isJammed = cannotGiveWay(tested);
        warn(drive,
             fmt::format("it cannot move, as it is held by {}, so its motor moves nothing. Free "
                         "one of those, or drive another joint.",
                         obstaclesOf(drive)));
      }
    }
  }

  // Motions must hold by now.
  void findBoundFollowers() {
    for (const int drive : followers()) {
      if (!isFreeOfMaster(solver_, state_, drive)) {
        state_.drives[drive].isJammed = true;
        state_.drives[drive].held = coordinatesOf(drive);
        warn(drive,
             fmt::format("it is held by {}, or moved through them, so its master does not drive "
                         "it. Free one of those, or give it another mode.",
                         obstaclesOf(drive)));
      }
    }
  }

  void reachTargets(std::vector<Goal> goals) {
    for (int drive = 0; drive < count(); ++drive) {
      const Drive& driven = system_.drives[drive];
      if (driven.hasMotion() && !state_.drives[drive].isJammed) {
        const double target = driven.motor.target(state_.time);
        refuseTargetBeyondLimits(drive, target);
        addGoals(system_, drive, {target, 0, 0}, goals);
      }
    }
    poser_.reachAndHold(goals);
    for (const Goal& goal : goals) {
      if (!poser_.isMet(goal)) {
        throw SolverError(
            system_.nameOfDrive(goal.drive),
            fmt::format(
                "at t = {:g} s it cannot reach its target of {:g}, but only {}: it fights {}. "
                "Change a target, or free one of them.",
                state_.time, goal.coordinates[0], describeNow(goal.drive),
                obstaclesOf(goal.drive)));
      }
    }
  }

  // The pose as placed may be a dead point, or beyond limits. So this comes before those are
  // judged.
  void approachCoordinates(const std::vector<std::optional<Vec3>>& wanted) {
    std::vector<int> moved;
    for (int drive = 0; drive < count(); ++drive) {
      if (wanted[drive] && isLeftToForces(drive)) {
        addGoals(system_, drive, withinLimits(drive, *wanted[drive]), given_);
        moved.push_back(drive);
      }
    }
    const std::vector<int> kept = holdJointsPosedEarlier(moved);
    poser_.reach(given_);
    for (const int drive : kept) {
      system_.setHold(state_, drive, Hold::None);
    }
  }

  // They leave the joints that have been given their coordinates there, if they can.
  void engageCouplers(const std::vector<int>& couplers) {
    std::vector<int> kept;
    for (const Goal& goal : given_) {
      if (poser_.isMet(goal)) {
        kept.push_back(goal.drive);
      }
    }
    pivotry::engageCouplers(solver_, state_, couplers, kept, warnings_);
  }

  void poseDynamicJoints(const std::vector<std::optional<Vec3>>& wanted) {
    std::vector<Goal> goals = given_;
    addFollowers(goals);
    poser_.reach(goals);
    warnOfUnmet(given_);
    for (int drive = 0; drive < count(); ++drive) {
      const Drive& ruled = system_.drives[drive];
      if (wanted[drive] && (ruled.dependency || ruled.hasMotion()) &&
          !poser_.isMet({drive, 0, *wanted[drive]})) {
        warn(drive,
             fmt::format("its coordinate is {:g}, but its {} overrules that. Clear the coordinate.",
                         (*wanted[drive])[0], ruled.dependency ? "master" : "motion"));
      }
    }
  }

  void enterLimits() {
    for (int drive = 0; drive < count(); ++drive) {
      if (!system_.drives[drive].has(LimitSwitch)) {
        continue;
      }
      const Vec3 now = coordinatesOf(drive);
      const Goal goal{drive, 0, system_.drives[drive].withinLimits(now)};
      poser_.reach({goal});
      if (!poser_.isMet(goal)) {
        throw SolverError(
            system_.nameOfDrive(drive),
            fmt::format("it is at {}, and cannot be brought within its limits, as it is "
                        "held by {}. Widen the limits, or free one of those.",
                        describeNow(drive), obstaclesOf(drive)));
      }
      warnIfBeyondLimits(drive, now);
    }
  }

  void poseFollowers() {
    std::vector<Goal> goals;
    addFollowers(goals);
    poser_.reach(goals);
  }

  // Every joint is where its mode wants it, or nearly so. From now on its mode holds it.
  void engage() {
    for (int drive = 0; drive < count(); ++drive) {
      Hold hold = system_.drives[drive].mode == JointMode::Passive ? Hold::Coordinates : Hold::None;
      if (system_.drives[drive].hasMotion() && !state_.drives[drive].isJammed) {
        hold = Hold::Target;
      }
      system_.setHold(state_, drive, hold);
    }
    for (const int drive : followers()) {
      system_.setHold(state_, drive, Hold::Master);
    }
    closeJoints(solver_, state_, staticMetric);
    for (const int drive : followers()) {
      if (!poser_.isMet({.drive = drive, .followsMaster = true})) {
        refuseToFollow(drive);
      }
    }
  }

 private:
  int count() const { return static_cast<int>(system_.drives.size()); }
  Vec3 coordinatesOf(int drive) const {
    return system_.coordinatesOf(system_.jointOf(drive), state_);
  }
  std::string describeNow(int drive) const {
    return describeCoordinates(system_.jointOf(drive), coordinatesOf(drive));
  }

  std::string obstaclesOf(int drive) const {
    const std::vector<std::string> names = poser_.namesOfObstacles(drive);
    return names.empty() ? "the freedom of its bodies" : listNames(names, "and");
  }

  bool isLeftToForces(int drive) const {
    return system_.drives[drive].mode == JointMode::Dynamic && !system_.drives[drive].hasMotion();
  }

  // Of three coupled joints, one that is still at its own coordinate stays, and the third follows.
  std::vector<int> holdJointsPosedEarlier(const std::vector<int>& moved) {
    std::vector<int> kept;
    for (const Coupler& coupler : system_.couplers) {
      if (coupler.size() < 3 || moved.empty()) {
        continue;
      }
      for (const CoupledFreedom& freedom : coupler.freedoms) {
        const int drive = freedom.joint.drive;
        if (drive == noDrive || !isLeftToForces(drive) || std::ranges::count(moved, drive) > 0) {
          continue;
        }
        const std::optional<Vec3>& start = system_.drives[drive].start;
        if (start && poser_.isMet({drive, freedom.index, *start}) &&
            holdUnlessItBlocks(solver_, state_, drive, moved)) {
          kept.push_back(drive);
        }
      }
    }
    return kept;
  }

  void warn(int drive, std::string message) {
    const Diagnostic warning{Severity::Warning, system_.nameOfDrive(drive), std::move(message)};
    if (warnings_.empty() || warnings_.back() != warning) {  // Each coordinate may say the same.
      warnings_.push_back(warning);
    }
  }

  void warnOfUnmet(const std::vector<Goal>& goals) {
    for (const Goal& goal : goals) {
      if (!poser_.isMet(goal)) {
        warn(goal.drive,
             fmt::format("it cannot be moved to {}, and stays at {}, as it is held by {}. "
                         "Change or clear its coordinate, or free one of those.",
                         describeCoordinates(system_.jointOf(goal.drive), goal.coordinates),
                         describeNow(goal.drive), obstaclesOf(goal.drive)));
      }
    }
  }

  bool isBeyondLimits(int drive, const Vec3& coordinates) const {
    return (system_.drives[drive].withinLimits(coordinates) - coordinates).norm() >
           leastNotedMove * system_.unitOf(drive);
  }

  void warnIfBeyondLimits(int drive, const Vec3& coordinates) {
    if (isBeyondLimits(drive, coordinates)) {
      warn(drive,
           fmt::format("{:g} is beyond its limits, so it was put at {:g}. Set its coordinate "
                       "within them, or widen them.",
                       coordinates[0], system_.drives[drive].withinLimits(coordinates)[0]));
    }
  }

  Vec3 withinLimits(int drive, const Vec3& coordinates) {
    warnIfBeyondLimits(drive, coordinates);
    return system_.drives[drive].withinLimits(coordinates);
  }

  void refuseTargetBeyondLimits(int drive, double target) const {
    if (isBeyondLimits(drive, {target, 0, 0})) {
      const double nearest = system_.drives[drive].withinLimits({target, 0, 0})[0];
      throw SolverError(
          system_.nameOfDrive(drive),
          fmt::format("at t = {:g} s its target is {:g}, beyond its limit of {:g}. Change "
                      "one of them, or use position control, which stops there.",
                      state_.time, target, nearest));
    }
  }

  [[noreturn]] void refuseToFollow(int drive) const {
    const Joint& master = system_.joints[system_.drives[drive].dependency->master];
    throw SolverError(
        system_.nameOfDrive(drive),
        fmt::format("it cannot follow its master {}: it fights {}. Free one of them, or "
                    "change its offset or its coefficient.",
                    quote(system_.nameOf(master.item)), obstaclesOf(drive)));
  }

  // Masters come first.
  std::vector<int> followers() const {
    std::vector<int> drives;
    for (int drive = 0; drive < count(); ++drive) {
      if (system_.drives[drive].dependency && !state_.drives[drive].isJammed) {
        drives.push_back(drive);
      }
    }
    std::ranges::stable_sort(drives, {},
                             [this](int drive) { return depthOfMasters(system_, drive); });
    return drives;
  }

  void addFollowers(std::vector<Goal>& goals) const {
    for (const int drive : followers()) {
      goals.push_back({.drive = drive, .followsMaster = true});
    }
  }

  ConstrainedSolver& solver_;
  const System& system_;
  State& state_;
  std::vector<Diagnostic>& warnings_;
  Poser poser_;
  std::vector<Goal> given_;  // Of the joints that forces move.
};

void releaseMotionsAndFollowers(const System& system, State& state) {
  for (int drive = 0; drive < std::ssize(system.drives); ++drive) {
    if (system.drives[drive].mode != JointMode::Passive) {
      system.setHold(state, drive, Hold::None);
    }
  }
}

}  // namespace

std::vector<int> drivesWithStart(const System& system) {
  std::vector<int> drives;
  for (int drive = 0; drive < std::ssize(system.drives); ++drive) {
    if (system.drives[drive].start) {
      drives.push_back(drive);
    }
  }
  return drives;
}

std::vector<int> drivesWithNewStart(const System& before, const System& after) {
  std::vector<int> drives;
  for (int index = 0; index < std::ssize(after.drives); ++index) {
    const Drive& drive = after.drives[index];
    const int old = before.driveOf(after.jointOf(index).item);
    const bool hasChanged =
        old != noDrive ? before.drives[old].start != drive.start : drive.start.has_value();
    if (hasChanged && (drive.start || drive.mode == JointMode::Passive)) {
      drives.push_back(index);
    }
  }
  return drives;
}

void assemblePose(ConstrainedSolver& solver, State& state, Analysis analysis,
                  const std::vector<int>& posed, std::vector<Diagnostic>& warnings) {
  const System& system = solver.system();
  if (system.drives.empty() && system.couplers.empty()) {
    assemblePositions(solver, state, analysis == Analysis::Statics ? staticMetric : MatrixRequest{},
                      warnings);
    return;
  }
  std::vector<std::optional<Vec3>> wanted(system.drives.size());
  for (int drive = 0; drive < std::ssize(wanted); ++drive) {
    if (system.drives[drive].mode == JointMode::Passive &&
        state.drives[drive].hold == Hold::Coordinates) {
      wanted[drive] = state.drives[drive].held;
    }
    state.drives[drive].grips = {};
    state.drives[drive].isJammed = false;
    system.setHold(state, drive, Hold::None);
  }
  for (const int drive : posed) {
    wanted[drive] = system.drives[drive].start.value_or(
        system.coordinatesOf(system.jointOf(drive), system.start));
  }
  const std::vector<int> waitingCouplers = engageClosedCouplers(system, state, posed);
  assemblePositions(solver, state, staticMetric, warnings);  // A driven body needs no mass.

  DriveAssembly assembly(solver, state, warnings);
  assembly.holdPassiveJoints(wanted);
  assembly.approachCoordinates(wanted);
  assembly.engageCouplers(waitingCouplers);
  assembly.findJams();
  assembly.reachTargets({});
  assembly.findBoundFollowers();
  assembly.enterLimits();
  assembly.poseDynamicJoints(wanted);
  assembly.engage();
  if (analysis == Analysis::Dynamics) {
    setCouplersMoving(solver, state);
  }
}

void assembleRates(ConstrainedSolver& solver, State& state, bool isStart,
                   std::vector<Diagnostic>& warnings) {
  const System& system = solver.system();
  if (isStart) {
    meetStartVelocities(solver, state, warnings);
  }
  std::vector<Diagnostic> unheard;
  if (system.drives.empty() && system.couplers.empty()) {
    assembleVelocities(solver, state, {}, isStart ? warnings : unheard);
    solveAccelerations(solver, state);
    return;
  }
  // That a motion gives its bodies their speed is no news, but motions that disagree are refused.
  State checked = state;
  releaseMotionsAndFollowers(system, checked);
  assembleVelocities(solver, checked, staticMetric, isStart ? warnings : unheard);
  checked = state;
  assembleVelocities(solver, checked, staticMetric, unheard);
  switchGrips(solver, state, warnings);
  if (isStart && !system.startVelocities.empty()) {  // A motor's blow may have changed them.
    meetStartVelocitiesAgain(solver, state, warnings);
    switchGrips(solver, state, unheard);
  }
}

void followTargets(ConstrainedSolver& solver, State& state, std::vector<Goal> firmGoals) {
  releaseMotionsAndFollowers(solver.system(), state);
  std::vector<Diagnostic> unheard;
  DriveAssembly assembly(solver, state, unheard);
  assembly.reachTargets(std::move(firmGoals));
  assembly.poseFollowers();
  assembly.engage();
}

void refuseStrayFollowers(const System& system, const State& state) {
  for (int drive = 0; drive < std::ssize(state.drives); ++drive) {
    const std::optional<Dependency>& law = system.drives[drive].dependency;
    if (!law || !state.drives[drive].isJammed) {
      continue;
    }
    const Joint& master = system.joints[law->master];
    const double wanted = law->offset + law->coefficient * system.coordinatesOf(master, state)[0];
    const double q = system.coordinatesOf(system.jointOf(drive), state)[0];
    if (std::min(std::abs(q - wanted), std::abs(q - state.drives[drive].held[0])) >
        largestPlayOfAJam * system.unitOf(drive)) {
      throw SolverError(
          system.nameOfDrive(drive),
          fmt::format(
              "by t = {:g} s its loop has taken it to {:.4g}, and so fights its master {}, which "
              "asks for {:.4g}. Open the loop, or give it another mode.",
              state.time, q, quote(system.nameOf(master.item)), wanted));
    }
  }
}

State withSwitchesReleased(const System& system, State state) {
  releaseSwitches(system, state);
  return state;
}

}  // namespace pivotry
