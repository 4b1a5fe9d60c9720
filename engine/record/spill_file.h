#pragma once

#include <span>
#include <string>
#include <vector>

namespace pivotry {

/// Numbers in a temporary file without a name, which goes when the program does. One thread
/// appends, and any may read what has been appended. Everything throws InputError.
class SpillFile {
 public:
  SpillFile();
  ~SpillFile();
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;

  /// Returns their offset.
  std::size_t append(std::span<const double> values);
  std::vector<double> read(std::size_t offset, std::size_t count) const;

 private:
  [[noreturn]] void fail() const;

  std::string folder_;
  int descriptor_ = -1;
  std::size_t size_ = 0;
};

}  // namespace pivotry
