#pragma once

#include <filesystem>
#include <string>

#include "engine/io/files.h"
#include "engine/io/stored_scene.h"
#include "render/view.h"

struct png_struct_def;
struct png_info_def;

// Everything here throws InputError.

namespace pivotry {

/// Writes a PNG band by band. It appears whole at the commit, or not at all.
class PngWriter {
 public:
  /// It has the view's size, and alpha if that is transparent. `scene` may be empty.
  PngWriter(const std::filesystem::path& path, const View& view, std::string scene);

  void add(const Image& band);
  void commit();

 private:
  struct Library {
    Library();
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;

    png_struct_def* png = nullptr;
    png_info_def* info = nullptr;
  };

  AtomicFile file_;
  Library library_;
};

bool isPng(const std::filesystem::path& path);

/// The scene that a PNG carries. Files that its model names are looked for beside the picture.
StoredScene loadScene(const std::filesystem::path& path);

}  // namespace pivotry
