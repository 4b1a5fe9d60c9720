#include "engine/drives/pose_edit.h"

#include <algorithm>

#include "engine/drives/drive_assembly.h"
#include "engine/model/code.h"
#include "engine/solve/consistency.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/compile.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

State stateAtRest(const System& system, const Kinematics& now) {
  State state = system.start;
  state.time = now.time;
  state.angles = now.angles;
  state.drives = now.drives;
  for (std::size_t node = 0; node < now.nodes.size(); ++node) {
    state.nodes[node] = {.q_WN = now.nodes[node].q_WN, .p_WC = now.nodes[node].p_WC};
  }
  return state;
}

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

}  // namespace

void poseJoint(ModelEdit& edit, const System& system, const Kinematics& now,
               const JointMove& move) {
  edit.set(move.joint, "coordinate", move.coordinates);
  if (std::ranges::count(system.elimination->mayDrop, true) == 0) {
    return;  // It has no loop.
  }
  const SystemPointer edited = compile(withoutCode(edit.result()), &system);
  const int drive = edited->driveOf(move.joint);
  if (drive == noDrive || !edited->drives[drive].start) {
    return;
  }
  const Linkage::Block block = Linkage(*edited).blockOf(edited->drives[drive].group.index.group);
  if (!block.isLoop) {
    return;
  }
  ConstrainedSolver solver(*edited);
  State state = transferState(system, stateAtRest(system, now), *edited);
  try {
    std::vector<Diagnostic> unheard;
    assemblePose(solver, state, Analysis::Statics, {}, unheard);
    for (int each = 0; each < std::ssize(edited->drives); ++each) {
      if (each == drive || edited->drives[each].dependency) {
        edited->setHold(state, each, Hold::None);
      }
    }
    Poser poser(solver, state);
    poser.reach(
        {{drive, edited->jointOf(drive).isBall() ? 0 : move.index, *edited->drives[drive].start}});
    closeJoints(solver, state, staticMetric);  // A pull against a dead point leaves a small gap.
    writeMovedCoordinates(edit, *edited, state, poser, block.groups);
  } catch (const SolverError&) {
    return;  // The run will say why the model cannot be assembled.
  }
}

}  // namespace pivotry
