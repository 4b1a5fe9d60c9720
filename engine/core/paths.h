#pragma once

#include <filesystem>
#include <string>

#include "engine/core/text.h"

namespace pivotry {

/// With its dot, and in lower case: ".stl" for ARM.STL.
inline std::string endingOf(const std::filesystem::path& path) {
  return toLower(path.extension().string());
}

/// The whole path, with the links in it followed as far as it exists. An empty one is here.
inline std::filesystem::path realPath(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(
      std::filesystem::absolute(path.empty() ? "." : path, ignored), ignored);
}

}  // namespace pivotry
