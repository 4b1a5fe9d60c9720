#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pivotry {

/// Throws InputError if the file cannot be read, or is larger than `mostBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);

/// While it lives, it notes each file that its thread reads with readFile.
class FilesRead {
 public:
  FilesRead();
  ~FilesRead();
  FilesRead(const FilesRead&) = delete;
  FilesRead& operator=(const FilesRead&) = delete;

  const std::vector<std::filesystem::path>& paths() const { return paths_; }

 private:
  std::vector<std::filesystem::path> paths_;
  std::vector<std::filesystem::path>* outer_;
};

/// Throws InputError, with errno as the reason.
[[noreturn]] void refuseWriting(const std::filesystem::path& path);

/// A file that appears whole or not at all. It is written without a name in its folder, so that not
/// even a kill leaves anything behind, and takes its place on commit. It keeps the old file's owner
/// and permissions, and a link to it stays a link. A stream is written directly.
/// Every member throws InputError with the system's reason.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();

  /// Another program may write the bytes instead. It gets this descriptor as its own `number`, and
  /// opens the path for that.
  int descriptor() const { return fileno(file_); }
  std::filesystem::path pathForProgram(int number) const;

 private:
  int openStream() const;
  int openStagingFile();
  [[noreturn]] void fail() const { refuseWriting(path_); }

  std::filesystem::path path_;       // As the user gave it.
  std::filesystem::path target_;     // Where its links lead. Empty for a stream.
  std::filesystem::path temporary_;  // Empty while the new file has no name.
  std::FILE* file_ = nullptr;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// A pipe, a device, or an open descriptor such as /dev/stdout, whatever that leads to.
bool isStream(const std::filesystem::path& path);
bool isStandardOutput(const std::filesystem::path& path);

/// Throws InputError if the file could not be written, which is better said before long work.
void checkWritable(const std::filesystem::path& path);

}  // namespace pivotry
