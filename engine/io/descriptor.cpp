#include "engine/io/descriptor.h"

#include <unistd.h>

namespace pivotry {

void Descriptor::reset(int number) {
  if (number_ >= 0) {
    close(number_);
  }
  number_ = number;
}

}  // namespace pivotry
