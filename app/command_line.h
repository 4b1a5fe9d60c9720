#pragma once

namespace pivotry {

/// Does what the arguments ask, and returns the exit status.
int runCommandLine(int argc, char** argv);

}  // namespace pivotry
