#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

namespace pivotry {

struct Redirection {
  int in;         ///< The child's descriptor.
  int from = -1;  ///< Ours, or none for /dev/null.
};

/// Starts the program that the first word names, without a shell. It inherits no descriptor above
/// those that are redirected. A group of 0 is a new one, which Ctrl-C does not reach. Gives the
/// child's id, or 0 and errno.
pid_t spawn(std::vector<std::string> words, const std::vector<Redirection>& redirections,
            pid_t group = 0);

/// Waits for the child's end. Does nothing for 0.
void reap(pid_t child);

}  // namespace pivotry
