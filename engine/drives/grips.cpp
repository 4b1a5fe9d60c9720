#include "engine/drives/grips.h"

#include "engine/solve/consistency.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

Grip gripAgainst(double slip) {
  if (slip == 0) {
    return Grip::Idle;
  }
  return slip < 0 ? Grip::Forward : Grip::Backward;
}

Grip gripOf(const BoundedEffort& solved) {
  if (solved.holds) {
    return Grip::Holding;
  }
  if (solved.which == LimitSwitch || std::isinf(solved.upper)) {
    return Grip::Idle;
  }
  return gripAgainst(solved.slip != 0 ? solved.slip : -solved.effort);
}

// Sets the grips of those that slip, and returns the others.
std::vector<BoundedEffort> sortOut(const System& system, State& state,
                                   const std::vector<Engagement>& engagements) {
  std::vector<BoundedEffort> efforts;
  for (const Engagement& each : engagements) {
    auto& grips = state.drives[each.drive].grips;
    if (each.isAtLower || each.isAtUpper) {
      efforts.push_back(limitEffort(each));
    }
    if (each.isStalled) {
      grips[MotorSwitch] = Grip::Stalled;
    } else if (each.hasMotor && each.motorSlip != 0) {
      grips[MotorSwitch] = gripAgainst(each.motorSlip);
    } else if (each.hasMotor) {
      efforts.push_back(
          {each.drive, MotorSwitch, -each.motorBound, each.motorBound, -each.motorAcceleration});
    }
    const double friction = system.drives[each.drive].friction;
    if (friction > 0 && each.frictionSlip != 0) {
      grips[FrictionSwitch] = gripAgainst(each.frictionSlip);
    } else if (friction > 0) {
      efforts.push_back({each.drive, FrictionSwitch, -friction, friction});
    }
  }
  return efforts;
}

void takeHold(const System& system, State& state, const Engagement& engagement, Switch which,
              const DriveState& before) {
  const Drive& drive = system.drives[engagement.drive];
  double& held = state.drives[engagement.drive].held[0];
  if (which == LimitSwitch) {
    held = engagement.isAtUpper ? drive.upper : drive.lower;
  } else {
    // What stuck before keeps its very place, so that no series of events lets it creep.
    const bool hasStayed =
        before.hold == Hold::Coordinates &&
        std::abs(before.held[0] - engagement.coordinate) < 1e-9 * system.unitOf(engagement.drive);
    held = hasStayed ? before.held[0] : engagement.coordinate;
  }
  system.setHold(state, engagement.drive,
                 which == MotorSwitch && !engagement.motorRests ? Hold::Speed : Hold::Coordinates);
}

}  // namespace

BoundedEffort limitEffort(const Engagement& engagement) {
  BoundedEffort effort{engagement.drive, LimitSwitch};
  if (engagement.isAtUpper || engagement.isStalled) {
    effort.lower = -unlimited;
  }
  if (engagement.isAtLower || engagement.isStalled) {
    effort.upper = unlimited;
  }
  return effort;
}

void releaseSwitches(const System& system, State& state) {
  for (int drive = 0; drive < std::ssize(system.drives); ++drive) {
    state.drives[drive].grips = {};
    state.drives[drive].effortRate = 0;
    if (system.drives[drive].hasSwitches() && state.drives[drive].hold != Hold::Target) {
      system.setHold(state, drive, Hold::None);
    }
  }
}

void guessHolds(const System& system, const std::vector<DriveState>& before,
                std::vector<BoundedEffort>& efforts) {
  std::vector<bool> isHeld(system.drives.size(), false);
  for (BoundedEffort& each : efforts) {
    const Drive& drive = system.drives[each.drive];
    const bool isLikely = system.elimination->mayDrop[drive.group.index.group]
                              ? before[each.drive].grips[each.which] == Grip::Holding
                              : !drive.hasMotion();
    each.holds = isLikely && !isHeld[each.drive];
    isHeld[each.drive] = isHeld[each.drive] || each.holds;
  }
}

void chooseGrips(ConstrainedSolver& solver, State& state, Analysis analysis,
                 const std::vector<Engagement>& engagements,
                 const std::vector<DriveState>& before) {
  const System& system = solver.system();
  std::vector<BoundedEffort> efforts = sortOut(system, state, engagements);
  if (efforts.empty()) {
    return;
  }
  guessHolds(system, before, efforts);

  clearAccelerations(state);
  solver.evaluate(state);
  solver.clear();
  solver.setUnbalancedForces(state);
  if (analysis == Analysis::Dynamics) {
    solver.evaluateRates();
    for (std::size_t group = 0; group < system.groups.size(); ++group) {
      solver.rowPart()[group] = -solver.equations().rows.biases[group];
    }
    for (BoundedEffort& each : efforts) {
      each.offset += system.jointOf(each.drive).bias(solver.kinematics());
    }
  }
  solveBoundedEfforts(solver, state, analysis == Analysis::Statics ? staticMetric : MatrixRequest{},
                      efforts);

  auto engagement = engagements.begin();
  for (const BoundedEffort& each : efforts) {
    state.drives[each.drive].grips[each.which] = gripOf(each);
    while (engagement->drive != each.drive) {
      ++engagement;
    }
    if (each.holds) {
      takeHold(system, state, *engagement, each.which, before[each.drive]);
    }
  }
}

}  // namespace pivotry
