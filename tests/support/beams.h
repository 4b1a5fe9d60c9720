#pragma once

#include "support/models.h"
#include "support/problems.h"

// Beams for tests, and the published problems of flexible bodies.

namespace pivotry::test {

/// The steel bar of 1 m by 10 mm by 10 mm that a Beam with steelBar() is.
struct SteelBar {
  static constexpr double EA = 2.1e7;
  static constexpr double GA = 2.1e7 / 2.6 * 5 / 6;
  static constexpr double EI = 175;
  static constexpr double massPerLength = 0.785;
};

/// `changes` come after its own values.
Assignments steelBar(int elementCount, const Assignments& changes = {});

/// Adds "beam" and its node.
ItemId addBeam(Workbench& bench, const Assignments& values, const Vec3& gravity = Vec3::Zero(),
               const Assignments& ofNode = {});

/// Joins the section at this station to the ground, where it starts.
ItemId holdAt(Workbench& bench, ItemId beam, double station, std::string_view jointType);

/// Throws if the solver fails.
void solveStatics(Simulation& simulation);

/// An output of the point (station, 0, 0) of "beam".
Vec3 outputAt(Simulation& simulation, std::string_view name, double station);

/// It falls from level about a hinge, for a second.
Model flexiblePendulum(int elementCount, double stepSize);

/// Relative to Euler and Bernoulli's, for the first three of a very slender cantilever.
Vec3 errorsOfCantileverFrequencies(int elementCount);

struct BeamProblem {
  std::string name;
  int elementCount = 0;
  Deviation (*solve)(int elementCount) = nullptr;  ///< Its largest error over the whole curve.
};

const std::vector<BeamProblem>& beamProblems();

}  // namespace pivotry::test
