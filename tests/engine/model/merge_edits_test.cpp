#include "engine/model/merge_edits.h"

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

TEST(MergeEdits, KeepsBothSidesAndLetsTheWindowWin) {
  Workbench bench;
  const ItemId first = bench.point("first", 1, {0, 0, 0});
  const ItemId second = bench.point("second", 1, {1, 0, 0});
  const Model base = bench.result();
  ModelEdit inWindow(base);
  ModelEdit inConsole(base);
  inWindow.set(first, "mass", 2);
  inConsole.set(first, "mass", 3);
  inConsole.set(second, "mass", 4);

  const std::optional<Model> merged = mergeEdits(base, inWindow.result(), inConsole.result());
  ASSERT_TRUE(merged);
  EXPECT_EQ(merged->at(first).values.at("mass"), Value(2));
  EXPECT_EQ(merged->at(second).values.at("mass"), Value(4));

  inWindow.remove(second);
  EXPECT_FALSE(mergeEdits(base, inWindow.result(), inConsole.result()));
}

}  // namespace
}  // namespace pivotry::test
