#include <cerrno>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/io/descriptor.h"
#include "engine/io/files.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

constexpr const char* ownDescriptors = "/proc/self/fd";

fs::path pathOfDescriptor(int number) {
  return fs::path(ownDescriptors) / std::to_string(number);
}

fs::path folderAround(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

std::optional<int> descriptorAt(const fs::path& path) {
  std::error_code ignored;
  const std::optional<double> number = parseNumber(path.filename().string());
  if (!number || !fs::is_symlink(path, ignored) ||
      !fs::equivalent(folderAround(path), ownDescriptors, ignored)) {
    return std::nullopt;
  }
  return static_cast<int>(*number);
}

// The last link may lead to a file that is not there yet, or stand for a descriptor.
fs::path endOfLinks(fs::path path) {
  constexpr int mostLinks = 40;
  std::error_code ignored;
  for (int links = 0; links < mostLinks && fs::is_symlink(path, ignored) && !descriptorAt(path);
       ++links) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

fs::path stagingNameBeside(const fs::path& file) {
  std::random_device random;
  return folderAround(file) / fmt::format(".pivotry-{:08x}{:08x}.part", random(), random());
}

// As far as this user and this disk allow. Access control lists are among the attributes.
void copyOwnerAndRights(const fs::path& old, const struct stat& status, int descriptor) {
  if (fchown(descriptor, status.st_uid, status.st_gid) != 0) {
    std::ignore = fchown(descriptor, static_cast<uid_t>(-1), status.st_gid);
  }
  fchmod(descriptor, status.st_mode & ACCESSPERMS);
  std::string names(XATTR_LIST_MAX, '\0');
  std::string value(XATTR_SIZE_MAX, '\0');
  const ssize_t end = listxattr(old.c_str(), names.data(), names.size());
  for (std::size_t at = 0; std::cmp_less(at, end); at = names.find('\0', at) + 1) {
    const ssize_t size = getxattr(old.c_str(), &names[at], value.data(), value.size());
    if (size >= 0) {
      fsetxattr(descriptor, &names[at], value.data(), size, 0);
    }
  }
}

// So that a power cut keeps the new name too. Some disks cannot, and the file is whole either way.
void flushFolder(const fs::path& folder) {
  Descriptor opened;
  opened.reset(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (opened.number() >= 0) {
    fsync(opened.number());
  }
}

const char* remedyForWriting(int error, const fs::path& path) {
  switch (error) {
    case ENOSPC:
    case EDQUOT: return "Make room on that disk, or choose another place.";
    case EFBIG: return "Raise the limit on the size of files, or choose another disk.";
    case ENOENT:
    case ENOTDIR: return "Make its folder first, or choose another place.";
    case EISDIR: return "Name a file.";
    case EACCES:
      return access(path.c_str(), F_OK) == 0 && access(path.c_str(), W_OK) != 0
                 ? "The file is read-only. Change its permissions, or choose another name."
                 : "Its folder is read-only. Change its permissions, or choose another place.";
    default: return "Choose another place.";
  }
}

}  // namespace

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  const int opened = isStream(path_) ? openStream() : openStagingFile();
  file_ = opened < 0 ? nullptr : fdopen(opened, "wb");
  if (file_ == nullptr) {
    Descriptor unused;
    unused.reset(opened);
    fail();
  }
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) {
    std::fclose(file_);
  }
  if (!temporary_.empty()) {
    unlink(temporary_.c_str());
  }
}

// Opening a descriptor's file anew would empty it, though the shell was told to append to it.
int AtomicFile::openStream() const {
  const std::optional<int> given = descriptorAt(endOfLinks(path_));
  return given ? fcntl(*given, F_DUPFD_CLOEXEC, 0) : open(path_.c_str(), O_WRONLY | O_CLOEXEC);
}

int AtomicFile::openStagingFile() {
  target_ = endOfLinks(path_);
  struct stat old {};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  if (replaces && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    fail();
  }
  if (replaces ? access(target_.c_str(), W_OK) != 0 : errno != ENOENT || target_.empty()) {
    fail();
  }
  const mode_t mode = replaces ? S_IRUSR | S_IWUSR : DEFFILEMODE;
  int opened = -1;
  if (access(ownDescriptors, F_OK) == 0) {  // Only through that can the file get a name.
    opened = open(folderAround(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  }
  if (opened < 0) {  // Network disks and FAT have no files without names.
    temporary_ = stagingNameBeside(target_);
    opened = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
  }
  if (opened >= 0 && replaces) {
    copyOwnerAndRights(target_, old, opened);
  }
  return opened;
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
    fail();
  }
}

void AtomicFile::commit() {
  const bool isStaged = !target_.empty();
  if (std::fflush(file_) != 0 || std::ferror(file_) != 0 ||
      (isStaged && fsync(descriptor()) != 0 && errno != EINVAL)) {
    fail();
  }
  if (isStaged && temporary_.empty()) {  // A link cannot replace a file, but renaming it can.
    temporary_ = stagingNameBeside(target_);
    if (linkat(AT_FDCWD, pathOfDescriptor(descriptor()).c_str(), AT_FDCWD, temporary_.c_str(),
               AT_SYMLINK_FOLLOW) != 0) {
      fail();
    }
  }
  if (std::fclose(std::exchange(file_, nullptr)) != 0 ||
      (isStaged && std::rename(temporary_.c_str(), target_.c_str()) != 0)) {
    fail();
  }
  if (isStaged) {
    temporary_.clear();
    flushFolder(folderAround(target_));
  }
}

fs::path AtomicFile::pathForProgram(int number) const {
  return temporary_.empty() ? pathOfDescriptor(number) : temporary_;
}

void refuseWriting(const fs::path& path) {
  const int error = errno;
  throw InputError(fmt::format("'{}' cannot be written: {}. {}", path.string(),
                               std::generic_category().message(error),
                               remedyForWriting(error, path)));
}

void writeFile(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

bool isStream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || descriptorAt(endOfLinks(path));
}

bool isStandardOutput(const fs::path& path) {
  return descriptorAt(endOfLinks(path)) == STDOUT_FILENO;
}

// The reader of a pipe would take a trial for the whole.
void checkWritable(const fs::path& path) {
  if (!isStream(path)) {
    const AtomicFile trial(path);
  }
}

}  // namespace pivotry
