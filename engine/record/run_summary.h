#pragma once

#include <vector>

#include "engine/run/snapshot.h"

namespace pivotry {

/// The largest size that something has had, and when it first had it.
struct Peak {
  double value = 0;
  double time = 0;
  bool isIndeterminate = false;
  double sumOfSquares = 0;  ///< Over all instants.
};

/// Of a joint, a spring or a load. A joint's force and torque are without its motor's.
struct ItemPeaks {
  ItemId item;
  Peak force;
  Peak torque;
  Peak motorForce;
  Peak motorTorque;
};

/// The extremes of a run, as far as its output times show.
class RunSummary {
 public:
  /// Instants must come in the order of time.
  void add(const Snapshot& instant);

  /// The peak, unless that is a brief spike: no more than a few times the RMS.
  double usualSize(const Peak& peak) const;

  std::vector<ItemPeaks> items;  ///< Those that the last instant has.
  double topSpeed = 0;           ///< Of any centre of mass.

  // Two parts of the work, summed from the powers at the output times.
  double motorWork = 0;
  double loadWork = 0;  ///< Without constant gravity, which has a potential.

  Totals first;
  Totals last;
  Peak energyError;     ///< Counted from the first instant.
  double turnover = 0;  ///< The most energy that any one account has gained or lost.
  Peak drift;
  Peak angularDrift;

 private:
  void followItems(const System& system);
  void addWork(const Snapshot& instant);

  std::int64_t count_ = 0;
  double lastTime_ = 0;
  double motorPower_ = 0;
  double loadPower_ = 0;
};

}  // namespace pivotry
