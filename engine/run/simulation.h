#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/run/pull.h"
#include "engine/run/saved_run.h"
#include "engine/run/snapshot.h"
#include "engine/run/step_functions.h"
#include "engine/solve/read_out.h"
#include "engine/solve/run_log.h"
#include "engine/statics/load_steps.h"

namespace pivotry {

/// A system and its state, moving forward in time or in load. One thread at a time may use it.
/// It never throws for a fault of the model: it stops at the last good state, and has a failure().
///
/// Time steps depend on the model alone. An instant between two steps is reached on a branch, so
/// neither the output times, nor pauses, nor the end time change the motion by a bit.
///
/// simulation_starts.cpp begins and changes a run, simulation_steps.cpp moves it on, and
/// simulation.cpp looks at it.
class Simulation {
 public:
  /// Assembles the start.
  explicit Simulation(SystemPointer system, Analysis analysis = Analysis::Dynamics);

  /// Stands at this state as it is. Nothing is assembled, and no function is called.
  Simulation(SystemPointer system, State state, Analysis analysis);

  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Back to the model's start. Statics begin there at rest.
  void reset(Analysis analysis = Analysis::Dynamics);

  /// Assembles the present state as a start. Statics begin there at rest. With `posesJoints` false,
  /// only passive joints are taken to the coordinates that the model gives them.
  void startHere(bool posesJoints);

  /// Makes the pose that statics have reached the start of a dynamic run, at rest and at t = 0.
  void startDynamicsHere();

  /// It suits the model's own system, also while step functions have retuned the run.
  SavedRun save() const;
  void resume(const SavedRun& saved);

  /// Stands at a recorded instant of a dynamic run, and will go on from there with `system`: the
  /// instant's own, or an edit of it.
  void goBackTo(const Snapshot& instant, SystemPointer system);

  /// Goes on from the present instant with an edited model, and clears any failure. A finished
  /// static solution no longer holds then, so its pose becomes the start of a dynamic run. A joint
  /// whose coordinate has been edited is moved there.
  void applyEdit(SystemPointer edited);

  /// Draws a body towards a place, or lets go, as a reset or an edit also does. What step functions
  /// set holds beside it. Throws InputError if the body has no such point.
  void setPull(const std::optional<Pull>& pull);
  bool isPulled() const { return pulling_.has_value(); }

  // For step functions. What they change is not in the model. It lasts until a reset, or an edit of
  // more than looks and sensors.

  /// Where only forces differ, the integrator keeps its history. The energy that the change brings
  /// counts as work.
  void retune(SystemPointer tuned);

  /// The model's own, also while the run is retuned.
  const SystemPointer& untunedSystem() const { return untuned_ ? untuned_ : system_; }

  /// As retuned so far, but without a pull. The next retuning starts from this.
  const SystemPointer& unpulledSystem() const { return pulling_ ? pulling_->unpulled : system_; }

  /// Retunes a load's stored value, with nothing to compile.
  void setLoadValue(int load, const Vec3& value);

  /// Takes the poses and velocities of `moved`, as far as the joints allow them.
  void setMotion(const State& moved);

  /// One step of time or of load. A time step stops at the end time, and may go on from there.
  /// A run that is stopped stays where it is. Returns false if it has failed, now or before.
  bool step();

  /// At most one step, and not beyond `time`. In statics it is step().
  bool stepTowards(double time);

  /// Called at the start, once in each sensorsWritePeriod and at the end, or at each load step.
  void setSampleListener(std::function<void(const Readout&)> listener);

  /// Says that the present instant needs no sample, though the run has just begun here.
  void skipFirstSample() { hasSampledStart_ = true; }

  /// Of a dynamic run. The end time is one too, so a run always stops by there.
  double nextSampleTime() const;

  /// Called within a load step and while modes are found. If it interrupts them, nothing changes.
  void setCheckpoint(Checkpoint checkpoint) { checkpoint_ = std::move(checkpoint); }

  /// About the equilibrium of finished statics. Null if that fails or is interrupted.
  std::shared_ptr<const Modes> findModes();
  const std::shared_ptr<const Modes>& modes() const { return modes_; }

  /// Whether a step function has ended the run. It has then reached its end.
  bool isStopped() const { return stepFunctions_.haveStopped(); }

  bool hasReachedEnd() const;
  const std::optional<Diagnostic>& failure() const { return failure_; }

  const System& system() const { return *system_; }
  Analysis analysis() const { return analysis_; }
  const State& state() const { return branch_ ? *branch_ : state_; }
  double time() const { return state().time; }
  const LoadProgress& loadProgress() const { return loadProgress_; }
  const RunStatistics& statistics() const { return log_.statistics; }

  /// Reactions, loads and sensors at the present instant. Asking does not disturb the run.
  const Readout& readout();
  Snapshot snapshot();

  /// The same with a readout that is at hand, as in the sample listener.
  Snapshot snapshotOf(const Readout& now);

  /// The snapshot, with its poses displaced along one of the modes that were found.
  Snapshot snapshotInMode(int mode, double phase);

  /// At the last assembly or readout.
  const Mobility& mobility() const { return mobility_; }

  /// Of the last assembled pose. Null if there is none.
  std::shared_ptr<const Diagnosis> diagnosis();

  /// The notes, warnings and errors since the last call.
  std::vector<Diagnostic> takeMessages();

  // For user functions, which may ask about the run that calls them.

  /// The one that is calling a function on this thread. Null if none is.
  static Simulation* caller();

  /// Null between steps. Otherwise it is at work, and nothing may step, read out or change the run.
  const ConstrainedSolver* busySolver() const;

  /// Tells runs apart, also those of different simulations. A reset begins another.
  std::uint64_t runNumber() const { return runNumber_; }

  /// It rises whenever the state or the system may have changed.
  std::uint64_t changeCount() const { return changeCount_; }

 private:
  struct Workspace;
  class Activity;

  struct Pulling {
    Pull pull;
    SystemPointer unpulled;
  };

  void guarded(const std::function<void()>& work);
  void begin(State start, Analysis analysis);
  void restart(Analysis analysis);
  void startDynamicsWith(const std::vector<int>& posed);
  void assemble(bool isStart, double energyError, const std::vector<int>& posed);
  void setCautions(std::vector<Diagnostic> warnings);
  void renameCautions(const System& before);
  void bookAsWork(const std::function<void()>& change);
  void goOnFrom(State next, double energyError, const std::vector<int>& posed);
  void goOnWith(SystemPointer tuned);
  void replaceSystem(SystemPointer tuned);
  void advanceTowards(double time);
  void advanceLoad();
  void watchCouplers();
  void announceStep(double end);
  void concludeStep();
  void sample();
  std::vector<Pose> posesIn(const State& state) const;

  SystemPointer system_;
  SystemPointer untuned_;        // The model's own, while the run is retuned or pulled.
  SystemPointer lastAssembled_;  // Coordinates that were edited since then are still to be posed.
  std::optional<Pulling> pulling_;
  std::unique_ptr<Workspace> workspace_;
  Analysis analysis_ = Analysis::Dynamics;
  State state_;                  // At the end of the last whole step.
  std::optional<State> branch_;  // At the present instant, if that is later.
  LoadProgress loadProgress_;
  bool isAtModelStart_ = true;
  bool hasSampledStart_ = false;
  bool isBusy_ = false;
  bool needsAccelerations_ = false;  // Since a step function has changed the forces.
  StepFunctions stepFunctions_;
  std::uint64_t runNumber_ = 0;
  std::uint64_t changeCount_ = 0;

  Mobility mobility_;
  std::optional<State> assembled_;
  std::shared_ptr<const Diagnosis> diagnosis_;
  std::shared_ptr<const std::vector<Diagnostic>> cautions_;
  std::shared_ptr<const Modes> modes_;
  RunLog log_;
  std::optional<Diagnostic> failure_;
  std::function<void(const Readout&)> sampleListener_;
  Checkpoint checkpoint_;
};

/// Runs to the end time, or through every load step. `onSample` becomes the sample listener for so
/// long, and `goOn` is asked after each step. Either may be empty. Returns whether it got there.
bool runToEnd(Simulation& simulation,
              const std::function<void(double time, const Readout&)>& onSample = {},
              const std::function<bool()>& goOn = {});

}  // namespace pivotry
