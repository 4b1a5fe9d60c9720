#include "engine/core/large_pages.h"

#include <memory>

#include <sys/mman.h>

namespace pivotry {

void askForLargePages(void* start, std::size_t bytes) {
  constexpr std::size_t largePage = std::size_t{2} << 20U;
  if (std::align(largePage, largePage, start, bytes) != nullptr) {
    madvise(start, bytes - bytes % largePage, MADV_HUGEPAGE);
  }
}

}  // namespace pivotry
