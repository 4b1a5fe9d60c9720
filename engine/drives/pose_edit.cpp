#include "engine/drives/pose_edit.h"

#include <algorithm>

#include "engine/drives/drive_assembly.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/compile.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

State posed(const System& system, State state, const std::vector<int>& drives) {
  ConstrainedSolver solver(system);
  std::vector<Diagnostic> unheard;
  assemblePose(solver, state, Analysis::Statics, drives, unheard);
  return state;
}

void writeMovedCoordinates(ModelEdit& edit, const System& system, State state) {
  ConstrainedSolver solver(system);
  const Poser poser(solver, state);
  for (const int index : drivesWithStart(system)) {
    const Drive& drive = system.drives[index];
    std::vector<Goal> goals;
    addGoals(system, index, *drive.start, goals);
    if (drive.dependency || drive.hasMotion() ||
        std::ranges::all_of(goals, [&](const Goal& goal) { return poser.isMet(goal); })) {
      continue;
    }
    const Joint& joint = system.jointOf(index);
    Vec3 reached = system.coordinatesOf(joint, state);
    reached[0] = std::clamp(reached[0], drive.lower, drive.upper);
    edit.set(joint.item, "coordinate", Scalars(reached.data(), reached.data() + joint.size()));
  }
}

}  // namespace

void poseJoint(ModelEdit& edit, const System& system, ItemId joint, const Value& coordinate) {
  edit.set(joint, "coordinate", coordinate);
  const std::vector<bool>& isInLoop = system.elimination->mayDrop;
  if (std::ranges::count(isInLoop, true) == 0) {
    return;
  }
  const SystemPointer edited = compile(edit.result(), &system);
  const int drive = edited->driveOf(joint);
  if (drive == noDrive || !edited->drives[drive].start) {
    return;
  }
  try {
    const State start = posed(system, system.start, drivesWithStart(system));
    writeMovedCoordinates(edit, *edited,
                          posed(*edited, transferState(system, start, *edited), {drive}));
  } catch (const SolverError&) {
    return;  // The run will say why the model cannot be assembled.
  }
}

}  // namespace pivotry
