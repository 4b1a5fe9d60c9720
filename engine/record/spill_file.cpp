#include "engine/record/spill_file.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "engine/core/diagnostic.h"

namespace pivotry {

// /tmp is often kept in memory, which is what this file is to spare.
SpillFile::SpillFile() {
  const char* chosen = std::getenv("TMPDIR");
  folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
  std::string path = folder_ + "/pivotry-XXXXXX";
  descriptor_.reset(mkostemp(path.data(), O_CLOEXEC));
  if (descriptor_.number() < 0) {
    fail();
  }
  unlink(path.c_str());
}

std::size_t SpillFile::append(std::span<const double> values) {
  std::span<const std::byte> rest = std::as_bytes(values);
  while (!rest.empty()) {
    const auto offset = static_cast<off_t>(size_ + values.size_bytes() - rest.size());
    const ssize_t written = pwrite(descriptor_.number(), rest.data(), rest.size(), offset);
    if (written <= 0) {
      fail();
    }
    rest = rest.subspan(written);
  }
  return std::exchange(size_, size_ + values.size_bytes());
}

std::vector<double> SpillFile::read(std::size_t offset, std::size_t count) const {
  std::vector<double> values(count);
  const std::size_t bytes = count * sizeof(double);
  if (std::cmp_not_equal(
          pread(descriptor_.number(), values.data(), bytes, static_cast<off_t>(offset)), bytes)) {
    fail();
  }
  return values;
}

void SpillFile::fail() const {
  const std::string reason = std::generic_category().message(errno);
  throw InputError(fmt::format(
      "a temporary file in '{}' cannot be used: {}. Make room there, or set TMPDIR to another "
      "folder.",
      folder_, reason));
}

}  // namespace pivotry
