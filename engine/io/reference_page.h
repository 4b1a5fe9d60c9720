#pragma once

#include <string>

namespace pivotry {

/// docs/reference.md: every item type and setting, from the parameter tables.
std::string referencePage();

}  // namespace pivotry
