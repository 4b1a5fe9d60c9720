#include "engine/io/files.h"

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

thread_local std::vector<fs::path>* pathsBeingNoted = nullptr;

std::string lastError() {
  return std::generic_category().message(errno);
}

}  // namespace

std::string readFile(const fs::path& path, std::size_t mostBytes) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
  std::string text;
  std::array<char, 65536> chunk{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (text.size() > mostBytes) {
      throw InputError(
          fmt::format("the file is larger than the limit of {} MB.", mostBytes >> 20U));
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("the file cannot be read: {}. Check its path.", lastError()));
  }
  if (pathsBeingNoted != nullptr) {
    pathsBeingNoted->push_back(path);
  }
  return text;
}

FilesRead::FilesRead() : outer_(std::exchange(pathsBeingNoted, &paths_)) {}

FilesRead::~FilesRead() {
  pathsBeingNoted = outer_;
}

}  // namespace pivotry
