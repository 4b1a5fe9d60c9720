#pragma once

#include <cstddef>

namespace pivotry {

/// Asks the system to back this memory with large pages once it is touched. It may decline.
void askForLargePages(void* start, std::size_t bytes);

/// For an empty list that each step will run through. If it is long, that then needs fewer address
/// look-ups.
template <class List>
void fillOnLargePages(List& list, std::size_t count, const typename List::value_type& value) {
  list.reserve(count);
  askForLargePages(list.data(), count * sizeof(value));
  list.assign(count, value);
}

}  // namespace pivotry
