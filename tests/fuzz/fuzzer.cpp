// The program that libFuzzer drives (docs/limits.md).
//
//   fuzzer                                                    lists the targets
//   fuzzer --target=NAME --folder=WORK [--seconds=N] [ARGS]   ARGS are libFuzzer's
//
// It writes the seeds to WORK/seeds. N counts processor time, so a busy machine searches as far.

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/files.h"
#include "fuzz/mutator.h"

namespace pivotry::fuzz {
namespace {

struct Search {
  const Target* target = nullptr;
  std::filesystem::path scratch;
  double seconds = 0;
  std::optional<Mutator> mutator;
};

Search search;

// libFuzzer passes over options that have two dashes.
std::string optionIn(std::span<char*> arguments, std::string_view start) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(start)) {
      return std::string(argument.substr(start.size()));
    }
  }
  return {};
}

void prepare(std::span<char*> arguments) {
  const auto target = std::ranges::find(targets(), optionIn(arguments, "--target="), &Target::name);
  const std::filesystem::path folder = optionIn(arguments, "--folder=");
  if (target == targets().end() || folder.empty()) {
    for (const Target& each : targets()) {
      fmt::print("{}\n", each.name);
    }
    std::exit(arguments.size() == 1 ? 0 : 2);
  }
  search.target = &*target;
  search.scratch = folder / "scratch";
  search.seconds = parseNumber(optionIn(arguments, "--seconds=")).value_or(1e9);
  search.mutator.emplace(*target);
  furnish(search.scratch);
  std::filesystem::create_directories(folder / "seeds");
  int number = 0;
  for (const std::string& seed : target->seeds()) {
    writeFile(folder / "seeds" / std::to_string(++number), seed);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t largestSize);

[[gnu::visibility("default")]] int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  prepare(std::span(*arguments, *count));
  return 0;
}

[[gnu::visibility("default")]] int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  attempt(*search.target, {data, size}, search.scratch);
  if (static_cast<double>(std::clock()) > search.seconds * CLOCKS_PER_SEC) {
    std::raise(SIGUSR1);  // libFuzzer then ends in good order.
  }
  return 0;
}

[[gnu::visibility("default")]] std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data,
                                                                   std::size_t size,
                                                                   std::size_t largestSize,
                                                                   unsigned seed) {
  if (seed % 3 == 0) {
    return LLVMFuzzerMutate(data, size, largestSize);
  }
  const std::string text = search.mutator->mutate({data, data + size}, seed);
  return std::copy_n(text.begin(), std::min(text.size(), largestSize), data) - data;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
[[gnu::visibility("default")]] const char* __asan_default_options() {
  return "malloc_context_size=2:detect_stack_use_after_return=0:quarantine_size_mb=32";  // For
                                                                                         // speed.
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

}  // namespace pivotry::fuzz

// The mesh reader waits some milliseconds for a file that has just been written. Here all have.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int nanosleep(const timespec* /*duration*/, timespec* /*rest*/) {
  return 0;
}
