#pragma once

#include <filesystem>

namespace pivotry {

/// What `relative` names in `folder` as Windows would see it: where a name is not there, one that
/// differs only in letter case stands in. Empty if there is none.
std::filesystem::path findInAnyCase(std::filesystem::path folder,
                                    const std::filesystem::path& relative);

}  // namespace pivotry
