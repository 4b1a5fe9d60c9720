#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace pivotry {

/// Throws InputError if the file cannot be read, or is larger than `mostBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);

/// Throws InputError, with errno as the reason.
[[noreturn]] void refuseWriting(const std::filesystem::path& path);

/// A file that appears whole or not at all. It is written beside its place, and renamed on commit;
/// without a commit, what was there stays. Every member throws InputError with the system's reason.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();

  /// Where another program may write the bytes instead.
  const std::filesystem::path& stagingPath() const {
    return temporary_.empty() ? path_ : temporary_;
  }

 private:
  [[noreturn]] void fail() const { refuseWriting(path_); }

  std::filesystem::path path_;
  std::filesystem::path temporary_;  // Empty for a pipe or a device, which is written directly.
  std::FILE* file_ = nullptr;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace pivotry
