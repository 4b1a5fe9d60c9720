#pragma once

#include <string>
#include <vector>

namespace pivotry::test {

/// Names that are allowed, and that some format or toolkit would take for more than text.
inline const std::vector<std::string>& awkwardNames() {
  static const std::vector<std::string> names = {"=1+1",
                                                 "+cmd",
                                                 "-y",
                                                 "@SUM(A1)",
                                                 " =1+1 ",
                                                 "a,b;c",
                                                 "\"quoted\"",
                                                 "it's",
                                                 "back\\slash\\",
                                                 "<b>bold</b>",
                                                 "R&D &amp; co",
                                                 "]]><!--",
                                                 "%s %1 %n {0} {",
                                                 "$x^$ $(ls)",
                                                 "a##b # c",
                                                 "größe 角度 🔧",
                                                 "end\u2028\uFFFF",
                                                 "red\u009b31m\x7f",
                                                 "12",
                                                 "null",
                                                 "none"};
  return names;
}

}  // namespace pivotry::test
