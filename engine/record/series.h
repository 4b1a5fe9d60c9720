#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace pivotry {

/// A list that only grows. Copies share its full chunks, so the solver can hand one to other
/// threads many times a second, however long it is.
template <class Value>
class Series {
 public:
  std::size_t size() const { return full_->size() * chunkSize + open_.size(); }
  bool empty() const { return size() == 0; }

  const Value& operator[](std::size_t index) const {
    const std::size_t chunk = index / chunkSize;
    return (chunk < full_->size() ? *(*full_)[chunk] : open_)[index % chunkSize];
  }
  const Value& front() const { return (*this)[0]; }
  const Value& back() const { return open_.back(); }

  void push(Value value) {
    if (open_.size() == chunkSize) {
      auto full = std::make_shared<Chunks>(*full_);
      full->push_back(std::make_shared<std::vector<Value>>(std::exchange(open_, {})));
      full_ = std::move(full);
    }
    open_.push_back(std::move(value));
  }

  /// Copies that were made earlier keep the old value.
  void replaceBack(Value value) { open_.back() = std::move(value); }

  /// How many values at the front pass a test that all later ones fail.
  template <class Test>
  std::size_t countLeading(const Test& passes) const {
    std::size_t low = 0;
    std::size_t high = size();
    while (low < high) {
      const std::size_t middle = (low + high) / 2;
      if (passes((*this)[middle])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// Every `stride`th of the first `count`.
  Series sampled(std::size_t count, std::size_t stride = 1) const {
    Series kept;
    for (std::size_t index = 0; index < count; index += stride) {
      kept.push((*this)[index]);
    }
    return kept;
  }

 private:
  using Chunks = std::vector<std::shared_ptr<const std::vector<Value>>>;
  static constexpr std::size_t chunkSize = 512;

  std::shared_ptr<const Chunks> full_ = std::make_shared<Chunks>();
  std::vector<Value> open_;  // Never empty, unless the series is.
};

}  // namespace pivotry
