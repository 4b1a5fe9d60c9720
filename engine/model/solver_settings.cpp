#include <algorithm>

#include "engine/core/diagnostic.h"
#include "engine/model/settings_groups.h"

namespace pivotry {
namespace {

using P = Parameter;

// In the order of Method.
const std::vector<std::string>& methodNames() {
  static const std::vector<std::string> names = {
      "auto",          "generalizedAlpha", "trapezoidal", "dormandPrince",
      "explicitEuler", "explicitMidpoint", "rungeKutta3", "rungeKutta4"};
  return names;
}

ParameterTable dynamicsTable() {
  return {
      P::number("timeIntegration.endTime", "s", 10, "When the run ends.")
          .atLeast(0)
          .affects(EditScope::Looks),
      P::flag("timeIntegration.runUntilStopped", false, "In the window, go on past the end time.")
          .affects(EditScope::Looks),
      P::flag("timeIntegration.simulateInRealtime", true,
              "In the window, keep pace with the clock. Otherwise run flat out.")
          .labelled("Pace by the clock")
          .affects(EditScope::Looks),
      P::number("timeIntegration.realtimeFactor", "", 1,
                "Simulated seconds for each second on the clock.")
          .positive()
          .labelled("Speed")
          .onlyIf("timeIntegration.simulateInRealtime", true)
          .affects(EditScope::Looks),
      P::choice("timeIntegration.method", methodNames(),
                "Auto is Dormand-Prince, and generalized-alpha while the model is stiff or the "
                "step size is fixed. The last four need a fixed step size."),
      P::number("timeIntegration.stepSize", "s", automatic,
                "A fixed time step. Auto chooses each step to keep its error within the tolerance.")
          .positive()
          .orAutomatic(),
      P::number("timeIntegration.relativeTolerance", "", 1e-8,
                "Allowed error of a step, as a share of the size and the speed of the motion.")
          .between(1e-14, 0.1)
          .labelled("Rel. tolerance")
          .onlyIf("timeIntegration.stepSize", automatic),
      P::number("timeIntegration.absoluteTolerance", "m", 1e-13,
                "Allowed error of a step, added to the relative one.")
          .atLeast(0)
          .labelled("Abs. tolerance")
          .onlyIf("timeIntegration.stepSize", automatic),
      P::number("timeIntegration.maximumStepSize", "s", 0.01,
                "The longest automatic step. A briefer pulse in an expression may be missed.")
          .positive()
          .labelled("Longest step")
          .onlyIf("timeIntegration.stepSize", automatic),
      P::number("timeIntegration.generalizedAlpha.spectralRadius", "", 0.6,
                "How much of a vibration too fast for the step survives each step.")
          .between(0, 1),
      P::number("timeIntegration.newton.relativeTolerance", "", 1e-8,
                "Allowed position correction, as a share of the step's largest movement.")
          .between(0, 1)
          .labelled("Rel. tolerance"),
      P::number("timeIntegration.newton.absoluteTolerance", "m", 1e-10,
                "Allowed position correction, added to the relative one.")
          .atLeast(0)
          .labelled("Abs. tolerance"),
      P::integer("timeIntegration.newton.maxIterations", 25,
                 "Iterations before a step is split into shorter ones.")
          .between(1, 1000),
      P::number("solutionSettings.sensorsWritePeriod", "s", 0.01,
                "Time between rows of output, whatever the steps are. 0 writes every step.")
          .atLeast(0)
          .labelled("Period")
          .affects(EditScope::Looks),
      P::flag("solutionSettings.writeAllOutputs", false,
              "Beside the sensors, write every output of the model and of each body, joint, spring "
              "and load.")
          .labelled("All outputs")
          .affects(EditScope::Looks),
      P::number("solutionSettings.recordingLimit", "", 512,
                "The memory, in MB, that the recording of a run may take. Beyond it, the timeline "
                "keeps fewer instants, and the rows for CSV move to the disk.")
          .between(1, 1e6)
          .labelled("Memory (MB)")
          .affects(EditScope::Looks),
      P::integer("parallel.numberOfThreads", 2,
                 "How many threads may share a step. A large mesh uses two, and other models one. "
                 "The results are the same to the last bit.")
          .atLeast(1)
          .labelled("Threads")
          .affects(EditScope::Looks),
  };
}

ParameterTable staticsTable() {
  return {
      P::integer("staticSolver.numberOfLoadSteps", 1, "In how many steps the loads are applied.")
          .between(1, 1e6)
          .labelled("Load steps"),
      P::number("staticSolver.loadStepStart", "s", 0, "The quasi-time before the first step.")
          .labelled("Start time"),
      P::number("staticSolver.loadStepDuration", "s", 1, "The quasi-time that all steps take.")
          .atLeast(0)
          .labelled("Duration"),
      P::flag("staticSolver.useLoadFactor", true,
              "Scale each load that has no function or table. Otherwise the factor is always 1.")
          .labelled("Load factor"),
      P::flag("staticSolver.loadStepGeometric", false,
              "The load factor grows by equal ratios, and not by equal amounts.")
          .labelled("Geometric steps"),
      P::number("staticSolver.loadStepGeometricRange", "", 1000,
                "The last load factor over the first.")
          .atLeast(1)
          .labelled("Range")
          .onlyIf("staticSolver.loadStepGeometric", true),
      P::flag("staticSolver.adaptiveStep", true,
              "Try a failed step again at a quarter of its size, and then grow back.")
          .labelled("Adaptive steps"),
      P::flag("staticSolver.findStable", true,
              "Leave an equilibrium that is unstable. Otherwise take the one that Newton finds.")
          .labelled("Stable only"),
      P::number("staticSolver.newton.relativeTolerance", "", 1e-10,
                "Allowed position correction, as a share of the largest part.")
          .between(0, 1)
          .labelled("Rel. tolerance"),
      P::integer("staticSolver.newton.maxIterations", 100,
                 "Iterations before a step fails. Long moves on the way do not count.")
          .between(1, 10000),
      P::integer("eigenSolver.numberOfModes", 20, "How many of the lowest modes are found.")
          .between(1, 200)
          .labelled("Modes"),
  };
}

ParameterTable stepFunctionsTable() {
  return {
      P::function("stepFunctions.before", "", {"t"}, {""},
                  "Called before each step of time or load, with the time t at which that will "
                  "end. If it gives 0, the run stops after the step.")
          .labelled("Before a step"),
      P::function("stepFunctions.after", "", {"t"}, {""},
                  "Called after each step, with the time t. If it gives 0, the run stops.")
          .labelled("After a step"),
  };
}

StaticSettings readStatics(const ResolvedRecord& values) {
  return {
      .numberOfLoadSteps = values.integer("staticSolver.numberOfLoadSteps"),
      .loadStepStart = values.number("staticSolver.loadStepStart"),
      .loadStepDuration = values.number("staticSolver.loadStepDuration"),
      .useLoadFactor = values.flag("staticSolver.useLoadFactor"),
      .loadStepGeometric = values.flag("staticSolver.loadStepGeometric"),
      .loadStepGeometricRange = values.number("staticSolver.loadStepGeometricRange"),
      .adaptiveStep = values.flag("staticSolver.adaptiveStep"),
      .findStable = values.flag("staticSolver.findStable"),
      .tolerance = values.number("staticSolver.newton.relativeTolerance"),
      .maxIterations = values.integer("staticSolver.newton.maxIterations"),
  };
}

}  // namespace

ParameterTable solverSettingsTable() {
  return dynamicsTable() + onlyLooks(staticsTable() + stepFunctionsTable());
}

SolverSettings readSolverSettings(const ResolvedRecord& values) {
  const std::vector<std::string>& methods = methodNames();
  const auto method =
      std::find(methods.begin(), methods.end(), values.choice("timeIntegration.method"));
  const auto chosen = static_cast<Method>(method - methods.begin());
  if (chosen > Method::DormandPrince && values.number("timeIntegration.stepSize") == automatic) {
    throw InputError("timeIntegration.method is " + *method +
                     ", which cannot choose its own steps. Give timeIntegration.stepSize a number, "
                     "or use dormandPrince.");
  }
  return {
      .endTime = values.number("timeIntegration.endTime"),
      .runUntilStopped = values.flag("timeIntegration.runUntilStopped"),
      .simulateInRealtime = values.flag("timeIntegration.simulateInRealtime"),
      .realtimeFactor = values.number("timeIntegration.realtimeFactor"),
      .method = chosen,
      .stepSize = values.number("timeIntegration.stepSize"),
      .relativeTolerance = values.number("timeIntegration.relativeTolerance"),
      .absoluteTolerance = values.number("timeIntegration.absoluteTolerance"),
      .maximumStepSize = values.number("timeIntegration.maximumStepSize"),
      .spectralRadius = values.number("timeIntegration.generalizedAlpha.spectralRadius"),
      .newton = {values.number("timeIntegration.newton.relativeTolerance"),
                 values.number("timeIntegration.newton.absoluteTolerance"),
                 values.integer("timeIntegration.newton.maxIterations")},
      .sensorsWritePeriod = values.number("solutionSettings.sensorsWritePeriod"),
      .writeAllOutputs = values.flag("solutionSettings.writeAllOutputs"),
      .recordingBytes =
          static_cast<std::size_t>(values.number("solutionSettings.recordingLimit") * (1U << 20U)),
      .preStep = values.function("stepFunctions.before"),
      .postStep = values.function("stepFunctions.after"),
      .statics = readStatics(values),
      .numberOfModes = values.integer("eigenSolver.numberOfModes"),
      .threadCount = values.integer("parallel.numberOfThreads"),
  };
}

}  // namespace pivotry
