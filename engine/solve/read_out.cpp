#include "engine/solve/read_out.h"

#include "engine/solve/consistency.h"

namespace pivotry {

Readout emptyReadout(const System& system) {
  return {std::vector<Vec6>(system.nodes.size(), Vec6::Zero()),
          std::vector<Vec6>(system.groups.size(), Vec6::Zero()),
          std::vector<Effort>(system.effortOwners.size()),
          std::vector<LoadValue>(system.appearance.loads.size()),
          std::vector<double>(system.channels.size())};
}

void readOut(ConstrainedSolver& solver, State& state, Readout& readout) {
  const System& system = solver.system();
  const Kinematics& kinematics = solver.kinematics();
  solveAccelerations(solver, state);
  readout.multipliers = state.multipliers;
  for (std::size_t node = 0; node < state.nodes.size(); ++node) {
    readout.accelerations_W[node] =
        toWorldAxes(kinematics.nodes[node], state.nodes[node].acceleration);
  }
  for (const auto& batch : system.batches) {
    batch->report(kinematics, solver.equations(), readout);
  }
  for (const Sensor& sensor : system.sensors) {
    sensor.read(kinematics, readout,
                std::span(readout.sensors).subspan(sensor.firstChannel, sensor.channelCount));
  }
}

}  // namespace pivotry
