// Prints the tables of docs/accuracy.md.

#include <cmath>

#include <fmt/core.h>

#include "support/beams.h"
#include "support/problems.h"

namespace pivotry::test {
namespace {

void printProblems() {
  const std::vector<std::string> methods = {"auto", "generalizedAlpha", "trapezoidal"};
  fmt::print("| Example | Largest error of | Allowed | Default | `{}` | `{}` |\n", methods[1],
             methods[2]);
  fmt::print("|---|---|---|---|---|---|\n");
  for (const std::string& name : problemNames()) {
    std::vector<ProblemResult> results;
    std::string line = fmt::format("| `{}` | (steps) | |", name);
    for (const std::string& method : methods) {
      results.push_back(solveProblem(name, {"timeIntegration.method=" + method}));
      line += fmt::format(" {} |", results.back().statistics.steps);
    }
    fmt::print("{}\n", line);
    for (std::size_t index = 0; index < results.front().deviations.size(); ++index) {
      const Deviation& first = results.front().deviations[index];
      line = fmt::format("| | {}, {} | {:.0e} |", first.quantity, first.unit, first.tolerance);
      for (const ProblemResult& result : results) {
        const double error = result.deviations[index].largest;
        line += fmt::format(" {0}{1:.1e}{0} |", error <= first.tolerance ? "" : "**", error);
      }
      fmt::print("{}\n", line);
    }
  }
}

void printOrders() {
  fmt::print("\n| Method | Steps | Error, m | With twice the steps | Order |\n");
  fmt::print("|---|---|---|---|---|\n");
  for (const auto& [method, steps] :
       {std::pair("generalizedAlpha", 1000), {"trapezoidal", 1000}, {"dormandPrince", 200}}) {
    const double coarse = errorOfHeavyTop(method, steps);
    const double fine = errorOfHeavyTop(method, 2 * steps);
    fmt::print("| `{}` | {} | {:.1e} | {:.1e} | {:.2f} |\n", method, steps, coarse, fine,
               std::log2(coarse / fine));
  }
}

void printBeams() {
  fmt::print("\n| Problem | Elements | Largest error of | Allowed | Found |\n");
  fmt::print("|---|---|---|---|---|\n");
  for (const BeamProblem& problem : beamProblems()) {
    const Deviation found = problem.solve(problem.elementCount);
    fmt::print("| {} | {} | {}, {} | {:.0e} | {:.1e} |\n", problem.name, problem.elementCount,
               found.quantity, found.unit, found.tolerance, found.largest);
  }
  fmt::print("\n| Elements | First frequency | Second | Third |\n|---|---|---|---|\n");
  for (const int elementCount : {4, 8, 10, 16, 32}) {
    const Vec3 percent = 100 * errorsOfCantileverFrequencies(elementCount);
    fmt::print("| {} | {:.3f}% | {:.3f}% | {:.3f}% |\n", elementCount, percent[0], percent[1],
               percent[2]);
  }
}

}  // namespace
}  // namespace pivotry::test

int main() {
  try {
    pivotry::test::printProblems();
    pivotry::test::printOrders();
    pivotry::test::printBeams();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
