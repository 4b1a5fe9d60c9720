#pragma once

#include <functional>
#include <string>

#include "app/options.h"
#include "engine/system/system.h"

// The model that a command works on. Bad input throws InputError.

namespace pivotry {

/// Gets the file as it was read. Without one, the report of an import is printed.
using FileTaker = std::function<void(const OpenedFile&)>;

/// Reads the model, or runs the script for it, applies the assignments and compiles it. Code that a
/// model file carries or names is run if it is trusted, and otherwise refused.
SystemPointer loadSystem(const Options& options, const FileTaker& take = {});

/// The same, but such code is neither run nor refused. Subroutines get the trust that is given.
SystemPointer loadSystemAsItIs(const Options& options, const FileTaker& take = {});

/// "the subroutine 'gear.so' for 'gears'", and so on. Empty if the model names no untrusted file.
std::string describeUntrustedSubroutines(const Model& model);

void checkScriptIsReadable(const std::string& path);

}  // namespace pivotry
