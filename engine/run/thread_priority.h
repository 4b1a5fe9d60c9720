#pragma once

namespace pivotry {

/// As niceness. The window's thread comes first, so that the answer to a click never waits. The
/// renderer comes after the solver, since software OpenGL fills every core, and a study last.
enum class ThreadPriority { Solver = 5, Renderer = 13, Study = 19 };

/// For the calling thread, and those that it starts. If this is refused, they merely compete.
void lowerPriorityTo(ThreadPriority priority);

}  // namespace pivotry
