#pragma once

#include <string>

namespace pivotry {

/// The release, such as "0.1.0".
std::string version();

}  // namespace pivotry
