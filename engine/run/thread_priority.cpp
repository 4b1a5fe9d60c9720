#include "engine/run/thread_priority.h"

#include <algorithm>

#include <sys/resource.h>
#include <unistd.h>

namespace pivotry {

void lowerPriorityTo(ThreadPriority priority) {
  const auto thread = static_cast<id_t>(gettid());
  const int present = getpriority(PRIO_PROCESS, thread);
  setpriority(PRIO_PROCESS, thread, std::max(static_cast<int>(priority), present));
}

}  // namespace pivotry
