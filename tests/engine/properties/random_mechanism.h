#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/model/model.h"
#include "engine/properties/dice.h"

// A mechanism in no pattern, with the laws that it must keep. They are written here anew, from the
// manual, and see nothing of a run but the bodies' poses and velocities. Only the effort of a motor
// that holds a speed or a position is taken from the run.

namespace pivotry::test {

struct MovingFrame {
  Pose X_WF;
  Vec3 v_WF = Vec3::Zero();
  Vec3 w_WF = Vec3::Zero();

  /// Of a frame that is fixed to this one.
  MovingFrame carrying(const Pose& X_FM) const {
    return {X_WF * X_FM, v_WF + w_WF.cross(X_WF.rotation * X_FM.position), w_WF};
  }
};

struct Observation {
  double time = 0;
  std::vector<MovingFrame> bodies;
  std::function<double(ItemId joint)> effortOf;
};

/// Some count whole turns, so each must be shown every observation, in order.
struct MechanismLaw {
  std::string name;
  std::function<double(const Observation&)> at;
};

struct RandomMechanism {
  Model model;
  ItemIds bodies;                      ///< The first is the ground.
  std::vector<MechanismLaw> gaps;      ///< Each stays 0, in metres or radians.
  std::vector<MechanismLaw> energies;  ///< Their sum changes at the rate of
  std::vector<MechanismLaw> powers;    ///< the sum of these.
};

/// A tree of up to six bodies, perhaps with closed loops, and with springs, loads and motors.
RandomMechanism randomMechanism(Dice& dice);

}  // namespace pivotry::test
