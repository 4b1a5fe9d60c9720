#pragma once

#include <string>
#include <vector>

namespace pivotry {

struct Mobility {
  int degreesOfFreedom = 0;
  int redundantRows = 0;
};

/// One way in which the model can move while the earlier ones are held.
struct FreeMotion {
  std::string body;
  std::string motion;                  ///< Such as "turns about z through (0, 1, 0)".
  std::vector<std::string> followers;  ///< The other bodies that move with it.
};

/// Joints that hold the same motions more than once. How they share that load is indeterminate.
struct RedundantGroup {
  std::vector<std::string> joints;
  int rowCount = 0;
};

/// Of one pose. In a singular pose, a mechanism has more freedom than it keeps when it moves.
struct Diagnosis {
  Mobility mobility;
  std::vector<FreeMotion> freeMotions;  ///< Only the first, if there are many.
  std::vector<RedundantGroup> redundantGroups;
};

std::string describe(const Mobility& mobility);
std::string describe(const FreeMotion& motion);
std::string describe(const RedundantGroup& group);

}  // namespace pivotry
