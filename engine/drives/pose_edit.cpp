#include "engine/drives/pose_edit.h"

#include <algorithm>

#include "engine/drives/drive_assembly.h"
#include "engine/drives/freedom.h"
#include "engine/model/code.h"
#include "engine/solve/consistency.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/compile.h"
#include "engine/system/coupler_reading.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

void writeMovedCoordinates(ModelEdit& edit, const System& system, const State& state,
                           const Poser& poser, const std::vector<int>& groups) {
  for (const int index : drivesWithStart(system)) {
    const Drive& drive = system.drives[index];
    std::vector<Goal> goals;
    addGoals(system, index, *drive.start, goals);
    if (drive.dependency || drive.hasMotion() ||
        std::ranges::count(groups, drive.group.index.group) == 0 ||
        std::ranges::all_of(goals, [&](const Goal& goal) { return poser.isMet(goal); })) {
      continue;
    }
    const Joint& joint = system.jointOf(index);
    const Vec3 reached = drive.withinLimits(system.coordinatesOf(joint, state));
    edit.set(joint.item, "coordinate", Scalars(reached.data(), reached.data() + joint.size()));
  }
}

bool isLeftToForces(const System& system, const Joint& joint) {
  return joint.drive == noDrive || (system.drives[joint.drive].mode == JointMode::Dynamic &&
                                    !system.drives[joint.drive].hasMotion());
}

bool hasCoordinate(const ModelEdit& edit, const Joint& joint) {
  return edit.item(joint.item).values.at("coordinate") != Value();
}

// Such a coupler would take the new coordinate of one joint for another zero, so all get theirs.
void writeCoupledCoordinates(ModelEdit& edit, const System& system, const State& state,
                             const std::vector<int>& couplers) {
  for (const int index : couplers) {
    for (const CoupledFreedom& freedom : system.couplers[index].freedoms) {
      const Joint& joint = freedom.joint;
      if (system.couplers[index].takesAnyPose() && isLeftToForces(system, joint) &&
          !hasCoordinate(edit, joint)) {
        const Vec3 reached = system.coordinatesOf(joint, state);
        edit.set(joint.item, "coordinate", Scalars(reached.data(), reached.data() + joint.size()));
      }
    }
  }
}

// Only the solver's thread may ask the user's code where the other joints go. So one of them gives
// up its coordinate, and follows when the model is assembled.
void freeJointsTiedByCode(ModelEdit& edit, const System& system, ItemId moved) {
  const auto isMoved = [&](const CoupledFreedom& freedom) { return freedom.joint.item == moved; };
  const auto isGiven = [&](const CoupledFreedom& each) { return hasCoordinate(edit, each.joint); };
  for (const Coupler& coupler : system.couplers) {
    const bool isCode = coupler.law ? coupler.law->isCode() : coupler.ratio->isCode();
    if (!isCode || coupler.isZeroAtStart || std::ranges::none_of(coupler.freedoms, isMoved) ||
        !std::ranges::all_of(coupler.freedoms, isGiven)) {
      continue;
    }
    const auto follower = std::find_if(
        coupler.freedoms.rbegin(), coupler.freedoms.rend(), [&](const CoupledFreedom& freedom) {
          return !isMoved(freedom) && isLeftToForces(system, freedom.joint);
        });
    if (follower != coupler.freedoms.rend()) {
      edit.clear(follower->joint.item, "coordinate");
    }
  }
}

// As in a differential: what the user has set stays, as far as that leaves this joint free.
void holdOtherGivenJoints(ConstrainedSolver& solver, State& state, int moved,
                          const std::vector<int>& groups) {
  const System& system = solver.system();
  for (const int drive : drivesWithStart(system)) {
    if (drive == moved || !isLeftToForces(system, system.jointOf(drive)) ||
        std::ranges::count(groups, system.drives[drive].group.index.group) == 0) {
      continue;
    }
    holdUnlessItBlocks(solver, state, drive, {&moved, 1});
  }
}

}  // namespace

void poseJoint(ModelEdit& edit, const System& system, const Kinematics& now,
               const JointMove& move) {
  edit.set(move.joint, "coordinate", move.coordinates);
  if (std::ranges::count(system.elimination->mayDrop, true) == 0) {
    return;  // It has no loop.
  }
  freeJointsTiedByCode(edit, system, move.joint);
  const SystemPointer edited = compile(withoutCode(edit.result()), &system);
  const int drive = edited->driveOf(move.joint);
  if (drive == noDrive || !edited->drives[drive].start) {
    return;
  }
  State state = transferState(system, stateAtRest(system, now), *edited);
  const Linkage::Block block =
      Linkage(*edited).blockOf(edited->drives[drive].group.index.group, state);
  if (!block.isLoop) {
    return;
  }
  ConstrainedSolver solver(*edited);
  try {
    std::vector<Diagnostic> unheard;
    assemblePose(solver, state, Analysis::Statics, {}, unheard);
    for (int each = 0; each < std::ssize(edited->drives); ++each) {
      if (each == drive || edited->drives[each].dependency) {
        edited->setHold(state, each, Hold::None);
      }
    }
    if (!block.couplers.empty()) {
      holdOtherGivenJoints(solver, state, drive, block.groups);
    }
    Poser poser(solver, state);
    poser.reach(
        {{drive, edited->jointOf(drive).isBall() ? 0 : move.index, *edited->drives[drive].start}});
    closeJoints(solver, state, staticMetric);  // A pull against a dead point leaves a small gap.
    writeMovedCoordinates(edit, *edited, state, poser, block.groups);
    writeCoupledCoordinates(edit, *edited, state, block.couplers);
  } catch (const SolverError&) {
    return;  // The run will say why the model cannot be assembled.
  }
}

}  // namespace pivotry
