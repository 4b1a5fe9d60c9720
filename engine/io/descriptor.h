#pragma once

namespace pivotry {

/// Owns a file descriptor, and closes it.
class Descriptor {
 public:
  Descriptor() = default;
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  /// Negative if there is none.
  int number() const { return number_; }
  void reset(int number = -1);

 private:
  int number_ = -1;
};

}  // namespace pivotry
