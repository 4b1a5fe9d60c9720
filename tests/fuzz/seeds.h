#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/system/system.h"

// Sound inputs, from tests/fuzz/seeds, tests/data and the examples.

namespace pivotry::fuzz {

using Seeds = std::vector<std::string>;

/// One input holds an Adams data set and, after this, its command file.
constexpr char commandsMark = '\f';

std::filesystem::path seedPath(const std::string& name);

/// That of wheels.pivotry, to which the saved states and the tables of cases belong.
const SystemPointer& seedSystem();

Seeds modelSeeds();
Seeds stateSeeds();
Seeds sceneSeeds();
Seeds expressionSeeds();
Seeds userListSeeds();
Seeds adamsSeeds();
Seeds motionSolveSeeds();
Seeds urdfSeeds();
Seeds csvSeeds();
Seeds stlSeeds();

}  // namespace pivotry::fuzz
