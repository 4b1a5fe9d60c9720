#include "render/image.h"

#include <string>

#include <fmt/core.h>
#include <stb_image_write.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/files.h"

namespace pivotry {

void checkImagePath(const std::filesystem::path& path) {
  const std::string extension = toLower(path.extension().string());
  if (extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    throw InputError(
        fmt::format("'{}' is not a kind of picture that can be written. End the name "
                    "in .png or .jpg.",
                    path.string()));
  }
}

void saveImage(const Image& image, const std::filesystem::path& path) {
  constexpr int channels = 4;
  constexpr int jpegQuality = 95;
  checkImagePath(path);
  std::string bytes;
  const auto append = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  const int isEncoded = toLower(path.extension().string()) == ".png"
                            ? stbi_write_png_to_func(append, &bytes, image.width, image.height,
                                                     channels, image.rgba.data(), 0)
                            : stbi_write_jpg_to_func(append, &bytes, image.width, image.height,
                                                     channels, image.rgba.data(), jpegQuality);
  if (isEncoded == 0) {
    throw InputError(fmt::format("'{}' cannot be encoded. Try a smaller size.", path.string()));
  }
  writeFile(path, bytes);
}

}  // namespace pivotry
