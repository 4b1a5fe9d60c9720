#pragma once

#include <string>
#include <vector>

// The embedded interpreter's life. It starts only when something needs it, and once.

namespace pivotry::embedded {

/// Makes the calling thread Python's main thread, and leaves the GIL free. Later calls do nothing.
/// Throws std::runtime_error.
void start();

/// On the main thread. Runs the functions registered with atexit, and flushes files.
void finish();

/// Becomes `python3 SCRIPT ARGUMENTS`, with the name `exudyn` for our package. Returns the exit
/// status, or exits with it. Either way `atEnd` is called first, when Python has ended.
int runAsProgram(const std::string& script, const std::vector<std::string>& arguments,
                 void (*atEnd)());

/// Another interpreter, which solves a study's cases that have code.
std::vector<std::string> studyWorkerCommand();

/// Raises KeyboardInterrupt on the main thread, if Python is running. A signal handler may call it.
void raiseKeyboardInterrupt();

}  // namespace pivotry::embedded
