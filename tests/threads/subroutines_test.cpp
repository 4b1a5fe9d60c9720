#include "support/subroutines.h"

#include <thread>

namespace pivotry::test {
namespace {

struct LibraryThreads : testing::Test, RoutineBench {};

TEST_F(LibraryThreads, TakeTurns) {
  const std::filesystem::path library = folder.build(
      "gear.c", "#include <sched.h>\nstatic volatile int count;\n" +
                    routineInC("COUSUB", "int n = count; sched_yield(); *out = count = n + 1;"));
  const auto routines = load(library);
  const auto work = [&] {
    RoutineBench own;
    const auto mine = own.load(library);
    for (int i = 0; i < 100; ++i) {
      own.phi(*mine);
    }
  };
  std::thread other(work);
  work();
  other.join();
  EXPECT_EQ(phi(*routines), 201);
}

}  // namespace
}  // namespace pivotry::test
