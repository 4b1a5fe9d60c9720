#pragma once

#include <string>
#include <utility>

#include "support/checks.h"

namespace pivotry::test {

/// Starts the real program in a scratch folder, with no display.
class Program : public testing::Test {
 protected:
  /// Returns the exit status. `launcher` is a command that starts it, if any.
  int pivotry(const std::string& arguments, const std::string& launcher = {});

  /// The width and the height in a PNG file's header.
  std::pair<int, int> sizeOfPng(const std::string& name);

  ScratchFolder folder;
  std::string output;
  std::string errors;
};

}  // namespace pivotry::test
