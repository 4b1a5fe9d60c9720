#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/model/model.h"

namespace pivotry {

/// The SI unit that each named parameter most likely has, as parameter tables spell it. It is empty
/// where the expression does not tell. The parameters must resolve.
std::map<std::string, std::string> unitsOfParameters(const std::vector<NamedParameter>& parameters);

}  // namespace pivotry
