#include "engine/io/files.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "engine/core/diagnostic.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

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
  return text;
}

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  static std::atomic<int> serial = 0;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_regular_file(status)) {
    path_ = fs::canonical(path, ignored);  // Write through a link, and do not replace it.
    if (access(path_.c_str(), W_OK) != 0) {
      fail();
    }
  }
  if (!fs::exists(status) || fs::is_regular_file(status)) {
    temporary_ = path_.parent_path() / fmt::format(".pivotry-{}-{}.part", getpid(), ++serial);
  }
  file_ = std::fopen(stagingPath().c_str(), "wbe");
  if (file_ == nullptr) {
    fail();
  }
  if (fs::is_regular_file(status)) {
    fs::permissions(temporary_, status.permissions(), ignored);
  }
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) {
    std::fclose(file_);
  }
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
    fail();
  }
}

void AtomicFile::commit() {
  const bool isStaged = !temporary_.empty();
  if (std::fflush(file_) != 0 || (isStaged && fsync(fileno(file_)) != 0) ||
      std::fclose(std::exchange(file_, nullptr)) != 0 ||
      (isStaged && std::rename(temporary_.c_str(), path_.c_str()) != 0)) {
    fail();
  }
}

void refuseWriting(const fs::path& path) {
  const std::string reason = lastError();
  throw InputError(
      fmt::format("'{}' cannot be written: {}. Check the folder, its permissions and "
                  "its free space.",
                  path.string(), reason));
}

void writeFile(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace pivotry
