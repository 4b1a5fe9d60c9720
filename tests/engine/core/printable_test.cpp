#include "engine/core/printable.h"

#include <gtest/gtest.h>

namespace pivotry::test {
namespace {

TEST(Printable, KeepsTextAndSpellsOutTheRest) {
  const std::string text = "größe\t角度\n🔧 \\x <&>";
  EXPECT_EQ(printable(text), text);
  EXPECT_EQ(printable("a\r\nb\rc"), "a\nb\\x0dc");
  EXPECT_EQ(printable("\033[2J\a\x7f"), R"(\x1b[2J\x07\x7f)");
  EXPECT_EQ(printable(std::string(1, '\0')), R"(\x00)");
  EXPECT_EQ(printable("\u009b \uFFFF"), R"(\xc2\x9b \xef\xbf\xbf)");
}

TEST(Printable, SpellsOutWhatIsNotUtf8) {
  EXPECT_EQ(printable("gr\xf6n"), R"(gr\xf6n)");                    // Latin-1
  EXPECT_EQ(printable("\xe8\xa7"), R"(\xe8\xa7)");                  // Cut short
  EXPECT_EQ(printable("\xc0\xaf"), R"(\xc0\xaf)");                  // Longer than need be
  EXPECT_EQ(printable("\xed\xa0\x80"), R"(\xed\xa0\x80)");          // A surrogate
  EXPECT_EQ(printable("\xf4\x90\x80\x80"), R"(\xf4\x90\x80\x80)");  // Beyond Unicode
}

}  // namespace
}  // namespace pivotry::test
