#pragma once

#include <map>
#include <memory>
#include <thread>
#include <vector>

#include <pybind11/pybind11.h>

#include "python/boundary/probes.h"

namespace pivotry::python {

/// Samples a probe at the start, at the first step in each period, and at the end.
struct Track {
  Probe probe;
  double period = 0;
  std::vector<double> rows;  ///< Each is the time, and then the probe's numbers.
  std::size_t rowLength = 0;
  double due = 0;
  double lastTime = 0;
};

/// Whole turns by the index of an item, which coordinates alone cannot tell.
using Turns = std::map<std::uint32_t, double>;

/// A script's simulation. Every call needs the GIL.
///
/// The window runs a script's model in a simulation of its own. So within one of the owner's user
/// functions, all of this refers to whichever simulation is calling.
class Run {
 public:
  /// At the system's start, which is not assembled yet.
  Run(SystemPointer system, const CoordinateLayout& layout, std::uint64_t owner);

  /// Stands at the system's start, but at this time and with these turns.
  void rewind(double time, Analysis analysis, const Turns& turns);

  /// Stands at these coordinates and derivatives.
  void pose(double time, const std::array<std::vector<double>, 3>& orders, const Turns& turns);

  /// The same for a step function, whose run goes on from there.
  void move(const std::array<std::vector<double>, 3>& orders);

  /// Stands at the instant that another simulation has shown.
  void show(const Snapshot& snapshot);

  void assemble(bool posesJoints);

  /// Runs to the end, and returns whether it got there or was stopped. `tick` is called about 60
  /// times a second, and stops the run by returning False. With a positive `realtimeFactor` it
  /// keeps pace with the clock. Signals such as Ctrl-C throw error_already_set.
  bool solve(const std::vector<Track*>& tracks, const pybind11::object& tick, double realtimeFactor,
             bool callsPython);

  /// Asks for a tick as soon as the present step is done.
  void requestTick() { wantsTick_ = true; }

  void retune(const Model& model, bool movesConstraint);

  Simulation& simulation();
  Instant& instant();
  Turns turns();

  /// Whether another simulation than this one's own is calling.
  bool isGuest() const;

 private:
  void standAt(State state, Analysis analysis, const Turns& turns);
  void sample(const std::vector<Track*>& tracks, bool isLast);

  SystemPointer system_;
  CoordinateLayout layout_;
  std::uint64_t owner_;
  std::unique_ptr<Simulation> simulation_;
  Instant own_;
  Instant guest_;
  std::thread::id solvingThread_;
  bool wantsTick_ = false;
  std::vector<double> row_;
};

}  // namespace pivotry::python
