#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace pivotry {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;  ///< Rows from the top.
};

/// Throws InputError unless saveImage() knows the path's extension.
void checkImagePath(const std::filesystem::path& path);

/// As PNG or JPEG, by the extension. Throws InputError.
void saveImage(const Image& image, const std::filesystem::path& path);

}  // namespace pivotry
