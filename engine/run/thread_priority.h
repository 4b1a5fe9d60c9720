#pragma once

namespace pivotry {

/// As niceness. The window's thread comes first, so that the answer to a click never waits. The
/// renderer comes last, since software OpenGL fills every core.
enum class ThreadPriority { Solver = 5, Renderer = 13 };

/// For the calling thread, and those that it starts. If this is refused, they merely compete.
void lowerPriorityTo(ThreadPriority priority);

}  // namespace pivotry
