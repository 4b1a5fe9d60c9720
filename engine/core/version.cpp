#include "engine/core/version.h"

namespace pivotry {

std::string version() {
  return PIVOTRY_VERSION;
}

}  // namespace pivotry
