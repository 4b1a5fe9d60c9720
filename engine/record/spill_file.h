#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/io/descriptor.h"

namespace pivotry {

/// Numbers in a temporary file without a name, which goes when the program does. One thread
/// appends, and any may read what has been appended. Everything throws InputError.
class SpillFile {
 public:
  SpillFile();

  /// Returns their offset.
  std::size_t append(std::span<const double> values);
  std::vector<double> read(std::size_t offset, std::size_t count) const;

 private:
  [[noreturn]] void fail() const;

  std::string folder_;
  Descriptor descriptor_;
  std::size_t size_ = 0;
};

}  // namespace pivotry
