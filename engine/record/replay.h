#pragma once

#include "engine/record/recording.h"

// Getting instants out of a recording. Any thread may, since none of it calls a user's code.

namespace pivotry {

class Simulation;

/// The instant with the names, looks and sensors of `system`, if that moves like its own.
Snapshot withLooksOf(Snapshot instant, const SystemPointer& system);

/// Whether instantAt() can reach the times between recorded ones: not in statics, and not where it
/// would have to call code.
bool isSolvableBetween(const Recording& recording);

/// A time between two instants is solved for, from the earlier one. Where that cannot be done, it
/// is the nearest instant. The recording must not be empty.
Snapshot instantAt(const Recording& recording, double time, const Checkpoint& checkpoint = {});

/// Only the poses are right. They are blended between two instants. None outside the recording.
std::optional<Snapshot> posesAt(const Recording& recording, double time);

/// Returns false if the run fails or is stopped before.
bool solveUntil(Simulation& simulation, double time, const Checkpoint& checkpoint = {});

}  // namespace pivotry
