#include "render/export/png_file.h"

#include <array>
#include <cerrno>
#include <memory>
#include <optional>
#include <system_error>

#include <fmt/core.h>
#include <png.h>
#include <zlib.h>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/model/file_paths.h"

namespace pivotry {
namespace {

constexpr std::string_view sceneKeyword = "Pivotry scene";
constexpr std::size_t largestScene = std::size_t{256} << 20U;

// libpng must not be returned to after an error. What it has allocated goes with its structures.
[[noreturn]] void refuseToWrite(png_structp /*png*/, png_const_charp reason) {
  throw InputError(fmt::format("the picture cannot be encoded: {}.", reason));
}

[[noreturn]] void refuseToRead(png_structp /*png*/, png_const_charp reason) {
  throw InputError(
      fmt::format("it is not a sound PNG file ({}). Export the picture again.", reason));
}

void ignoreWarning(png_structp /*png*/, png_const_charp /*warning*/) {}

[[noreturn]] void refuseScene() {
  throw InputError(
      fmt::format("the picture's scene is damaged, or larger than {} MB. Export the picture again.",
                  largestScene >> 20U));
}

std::string inflated(std::string_view packed) {
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data())),
                  .avail_in = static_cast<uInt>(packed.size())};
  int status = inflateInit(&stream);
  const std::unique_ptr<z_stream, int (*)(z_streamp)> ender(&stream, inflateEnd);
  std::string text;
  std::array<char, 65536> piece{};
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    const std::size_t count = piece.size() - stream.avail_out;
    if (text.size() + count > largestScene) {
      refuseScene();
    }
    text.append(piece.data(), count);
  }
  if (status != Z_STREAM_END) {
    refuseScene();
  }
  return text;
}

// Takes a field that ends with a zero.
std::string_view takeChunkField(std::string_view& data) {
  const std::string_view field = data.substr(0, data.find('\0'));
  data.remove_prefix(std::min(field.size() + 1, data.size()));
  return field;
}

// An editor may have saved the scene as any of the three kinds of text.
std::optional<std::string> sceneIn(const png_unknown_chunk& chunk) {
  const std::string_view type(reinterpret_cast<const char*>(chunk.name), 4);
  std::string_view data(reinterpret_cast<const char*>(chunk.data), chunk.size);
  if ((type != "iTXt" && type != "zTXt" && type != "tEXt") ||
      takeChunkField(data) != sceneKeyword) {
    return std::nullopt;
  }
  if (data.size() < 2) {
    refuseScene();
  }
  const bool isPacked = type == "zTXt" || (type == "iTXt" && data.front() != 0);
  if (type == "zTXt") {
    data.remove_prefix(1);  // The method of compression.
  } else if (type == "iTXt") {
    data.remove_prefix(2);  // That and its flag. The language and the translated keyword follow.
    takeChunkField(data);
    takeChunkField(data);
  }
  return isPacked ? inflated(data) : std::string(data);
}

// libpng would inflate and keep every text and profile, so it is told to hand the chunks over.
class PngReader {
 public:
  explicit PngReader(std::FILE* file)
      : png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, refuseToRead, ignoreWarning)),
        info_(png_create_info_struct(png_)) {
    png_init_io(png_, file);
    png_set_chunk_malloc_max(png_, largestScene);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_read_user_chunk_fn(png_, &scene_, takeChunk);
  }
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  // It stands before the pixels, which are never read.
  std::string takeScene() {
    png_read_info(png_, info_);
    if (!scene_) {
      throw InputError(
          "the picture carries no scene. One is put in only if that is chosen in the export, and "
          "other programs may strip it.");
    }
    return std::move(*scene_);
  }

 private:
  static int takeChunk(png_structp png, png_unknown_chunkp chunk) {
    auto& scene = *static_cast<std::optional<std::string>*>(png_get_user_chunk_ptr(png));
    if (!scene) {
      scene = sceneIn(*chunk);
    }
    return 1;
  }

  std::optional<std::string> scene_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

PngWriter::Library::Library()
    : png(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, refuseToWrite, ignoreWarning)),
      info(png_create_info_struct(png)) {}

PngWriter::Library::~Library() {
  png_destroy_write_struct(&png, &info);
}

PngWriter::PngWriter(const std::filesystem::path& path, const View& view, std::string scene)
    : file_(path) {
  if (scene.size() >= largestScene) {
    throw InputError(
        fmt::format("its scene is larger than {} MB. Leave it out.", largestScene >> 20U));
  }
  const auto write = [](png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<AtomicFile*>(png_get_io_ptr(png))->write({reinterpret_cast<char*>(bytes), count});
  };
  png_structp png = library_.png;
  png_set_write_fn(png, &file_, write, [](png_structp) {});
  png_set_IHDR(png, library_.info, view.width, view.height, 8,
               view.isTransparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, 0, PNG_FILTER_SUB | PNG_FILTER_UP);  // The others cost more than they save.
  if (!scene.empty()) {
    std::string keyword(sceneKeyword);
    const png_text text{
        .compression = PNG_ITXT_COMPRESSION_zTXt, .key = keyword.data(), .text = scene.data()};
    png_set_text(png, library_.info, &text, 1);
  }
  png_write_info(png, library_.info);
  if (!view.isTransparent) {
    png_set_filler(png, 0, PNG_FILLER_AFTER);
  }
}

void PngWriter::add(const Image& band) {
  for (std::size_t first = 0; first < band.rgba.size(); first += std::size_t{4} * band.width) {
    png_write_row(library_.png, &band.rgba[first]);
  }
}

void PngWriter::commit() {
  png_write_end(library_.png, nullptr);
  file_.commit();
}

bool isPng(const std::filesystem::path& path) {
  return endingOf(path) == ".png";
}

StoredScene loadScene(const std::filesystem::path& path) {
  std::error_code ignored;
  if (exists(path, ignored) && !is_regular_file(path, ignored)) {
    throw InputError("this is a folder, a pipe or a device, and not a picture. Check its path.");
  }
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
  if (!file) {
    const std::string reason = std::generic_category().message(errno);
    throw InputError(fmt::format("the file cannot be read: {}. Check its path.", reason));
  }
  StoredScene scene = readScene(PngReader(file.get()).takeScene());
  scene.model = withFilesIn(scene.model, path.parent_path());
  return scene;
}

}  // namespace pivotry
