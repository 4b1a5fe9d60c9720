#pragma once

#include <vector>

#include "engine/drives/posing.h"
#include "engine/solve/read_out.h"

namespace pivotry {

/// Which drives are to be taken to the coordinates that the model gives them. A passive joint whose
/// coordinate has been cleared goes back to where it is placed.
std::vector<int> drivesWithStart(const System& system);
std::vector<int> drivesWithNewStart(const System& before, const System& after);

/// Closes the joints, poses those of `posed`, and makes the others agree with their modes and
/// limits. A passive joint that is not posed keeps what it held, or else its present coordinates.
/// It warns of each joint that cannot do what it is told. Throws SolverError, which names the
/// joints, for a contradiction.
void assemblePose(ConstrainedSolver& solver, State& state, Analysis analysis,
                  const std::vector<int>& posed, std::vector<Diagnostic>& warnings);

/// Then, in dynamics: the velocities, the grips and the accelerations. It warns of given velocities
/// that the joints do not allow only at the start, since in a run they are always a little off.
void assembleRates(ConstrainedSolver& solver, State& state, bool isStart,
                   std::vector<Diagnostic>& warnings);

/// Takes motions to their targets at the state's time, these joints to their goals, and dependent
/// joints after them. No switch may hold. Throws SolverError.
void followTargets(ConstrainedSolver& solver, State& state, std::vector<Goal> firmGoals);

/// Throws SolverError if a dependent joint that its loop rules has moved, and not as its master
/// asks.
void refuseStrayFollowers(const System& system, const State& state);

/// The same state with no switch holding, as degrees of freedom are counted.
State withSwitchesReleased(const System& system, State state);

}  // namespace pivotry
