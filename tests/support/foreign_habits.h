#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/subroutines.h"

namespace pivotry::test {

/// Makes German, with its decimal commas, the locale of this process and of those that it starts,
/// until the end of the scope. Throws if that fails.
class GermanLocale {
 public:
  GermanLocale();
  ~GermanLocale();
  GermanLocale(const GermanLocale&) = delete;
  GermanLocale& operator=(const GermanLocale&) = delete;

 private:
  std::string earlier_;
  ScratchFolder folder_;
  ScopedEnvironment path_;
  ScopedEnvironment name_;
};

/// With Windows' line ends, in an encoding by iconv's name. Unicode gets a byte-order mark.
std::string savedOnWindows(std::string_view text, const std::string& encoding = "UTF-8");

}  // namespace pivotry::test
