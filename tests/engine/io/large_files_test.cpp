// Whatever is saved opens again.

#include <fmt/core.h>

#include "engine/io/model_file.h"
#include "engine/io/state_file.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

TEST(LargeFiles, AStateWithMoreThan10000JointsOpensWithEachAngleInItsPlace) {
  const SystemPointer system = compile(chainModel(10'001));
  State state = system->start;
  ASSERT_EQ(state.angles.size(), 10'001U);
  for (std::size_t joint = 0; joint < state.angles.size(); ++joint) {
    state.angles[joint] = 1e-5 * static_cast<double>(joint);
  }
  const ScratchFolder folder;
  saveState({state, state}, *system, folder / "state.json");

  std::vector<Diagnostic> notes;
  EXPECT_EQ(loadState(folder / "state.json", *system, notes).state.angles, state.angles);
  EXPECT_EQ(linesOf(notes), "");
}

TEST(LargeFiles, AModelThatWouldNotOpenDoesNotReplaceOneThatDoes) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "model.pivotry";
  Workbench bench;
  saveModel(bench.result(), file);
  const std::string saved = textOf(file);

  bench.setDescription(std::string(std::size_t{128} << 20U, 'x'));
  EXPECT_TRUE(refuses([&] { saveModel(bench.result(), file); }, {"'model.pivotry'", "128 MB"}));

  bench.setDescription("");
  for (int index = 0; index <= 10'000; ++index) {
    bench.setParameter(fmt::format("p{}", index), index);
  }
  EXPECT_TRUE(refuses([&] { saveModel(bench.result(), file); }, {"not open", "10000 keys"}));
  EXPECT_EQ(textOf(file), saved);
}

}  // namespace
}  // namespace pivotry::test
