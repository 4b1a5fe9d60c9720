#include "engine/drives/drive_assembly.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/drives/grips.h"
#include "engine/drives/switching.h"
#include "engine/solve/assembly.h"
#include "engine/solve/consistency.h"
#include "engine/solve/redundancy.h"

namespace pivotry {
namespace {

std::string describeCoordinates(const Joint& joint, const Vec3& coordinates) {
  std::vector<std::string> numbers;
  numbers.reserve(joint.size());
  for (int index = 0; index < joint.size(); ++index) {
    numbers.push_back(
        fmt::format("{:.6g}", std::abs(coordinates[index]) < 1e-9 ? 0 : coordinates[index]));
  }
  return joint.size() == 1 ? numbers[0] : "(" + join(numbers, ", ") + ")";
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
      const bool isDriven = tested.dependency || tested.motor.control != Control::Free;
      state_.drives[drive].isJammed = isDriven && !isFreeToMove(solver_, state_, drive);
      if (state_.drives[drive].isJammed) {
        warn(drive, fmt::format("it cannot move in this pose, as it is held by {}, so {}. Free one "
                                "of those, or drive another joint.",
                                obstaclesOf(drive),
                                tested.dependency ? "it does not follow its master"
                                                  : "its motor moves nothing"));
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

  void poseDynamicJoints(const std::vector<std::optional<Vec3>>& wanted) {
    std::vector<Goal> goals;
    for (int drive = 0; drive < count(); ++drive) {
      if (wanted[drive] && isLeftToForces(drive)) {
        addGoals(system_, drive, *wanted[drive], goals);
      }
    }
    const std::vector<Goal> given = goals;
    addFollowers(goals);
    poser_.reach(goals);
    warnOfUnmet(given);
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

  void enterLimits(const std::vector<std::optional<Vec3>>& wanted) {
    for (int drive = 0; drive < count(); ++drive) {
      if (!system_.drives[drive].has(LimitSwitch)) {
        continue;
      }
      const Vec3 now = coordinatesOf(drive);
      const Goal goal{drive, 0, wanted[drive] ? clamped(drive, now) : withinLimits(drive, now)};
      poser_.reach({goal});
      if (!poser_.isMet(goal)) {
        throw SolverError(
            system_.nameOfDrive(drive),
            fmt::format("it is at {}, and cannot be brought within its limits, as it is "
                        "held by {}. Widen the limits, or free one of those.",
                        describeNow(drive), obstaclesOf(drive)));
      }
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
      if (!isFreeToMove(solver_, state_, drive)) {
        refuseToFollow(drive);
      }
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

  Vec3 clamped(int drive, Vec3 coordinates) const {
    coordinates[0] =
        std::clamp(coordinates[0], system_.drives[drive].lower, system_.drives[drive].upper);
    return coordinates;
  }

  Vec3 withinLimits(int drive, const Vec3& coordinates) {
    Vec3 nearest = clamped(drive, coordinates);
    if (std::abs(nearest[0] - coordinates[0]) > 1e-6) {
      warn(drive,
           fmt::format("it lay beyond its limits, and was moved to {:g}. To start elsewhere, "
                       "set its coordinate.",
                       nearest[0]));
    }
    return nearest;
  }

  void refuseTargetBeyondLimits(int drive, double target) const {
    if (const double nearest = clamped(drive, {target, 0, 0})[0];
        std::abs(target - nearest) > 1e-6) {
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
  std::vector<int> drives = drivesWithStart(after);
  std::erase_if(drives, [&](int drive) {
    const int old = before.driveOf(after.jointOf(drive).item);
    return old != noDrive && before.drives[old].start == after.drives[drive].start;
  });
  return drives;
}

void assemblePose(ConstrainedSolver& solver, State& state, Analysis analysis,
                  const std::vector<int>& posed, std::vector<Diagnostic>& warnings) {
  const System& system = solver.system();
  if (system.drives.empty()) {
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
    system.setHold(state, drive, Hold::None);
  }
  for (const int drive : posed) {
    wanted[drive] = system.drives[drive].start;
  }
  assemblePositions(solver, state, staticMetric, warnings);  // A driven body needs no mass.

  DriveAssembly assembly(solver, state, warnings);
  assembly.holdPassiveJoints(wanted);
  assembly.findJams();
  assembly.reachTargets({});
  assembly.enterLimits(wanted);
  assembly.poseDynamicJoints(wanted);
  assembly.engage();
}

void assembleRates(ConstrainedSolver& solver, State& state, bool isStart,
                   std::vector<Diagnostic>& warnings) {
  const System& system = solver.system();
  std::vector<Diagnostic> unheard;
  if (system.drives.empty()) {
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
}

void followTargets(ConstrainedSolver& solver, State& state, std::vector<Goal> firmGoals) {
  releaseMotionsAndFollowers(solver.system(), state);
  std::vector<Diagnostic> unheard;
  DriveAssembly assembly(solver, state, unheard);
  assembly.reachTargets(std::move(firmGoals));
  assembly.poseFollowers();
  assembly.engage();
}

State withSwitchesReleased(const System& system, State state) {
  releaseSwitches(system, state);
  return state;
}

}  // namespace pivotry
