#include "engine/system/mobility.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry {

std::string describe(const Mobility& mobility) {
  return countOf(mobility.degreesOfFreedom, "degree of freedom", "degrees of freedom") + ", " +
         countOf(mobility.redundantRows, "redundant constraint");
}

std::string describe(const FreeMotion& motion) {
  const std::string text = quote(motion.body) + " " + motion.motion;
  return motion.followers.empty() ? text : text + ", with " + listNames(motion.followers, "and");
}

std::string describe(const RedundantGroup& group) {
  return fmt::format("{} {} {}", countOf(group.rowCount, "constraint"),
                     group.joints.size() > 1 ? "among" : "of", listNames(group.joints, "and"));
}

}  // namespace pivotry
