#include "engine/items/joints/drive_equations.h"

#include <algorithm>
#include <numbers>

#include "engine/items/pair_stiffness.h"

// Each coordinate q has one row, which the state's Hold gives its meaning:
//
//   Coordinates:  q - held = 0        Target:  q - target(t) = 0        Speed:  q̇ - command = 0
//
// All else is a known effort along the same gradient: damping, a motor that pushes or is at its
// cap, and friction that slips.

namespace pivotry::items {
namespace {

constexpr int noLink = -1;

// The known efforts on one coordinate, and how their sum falls with it and with its rate.
struct KnownEfforts {
  double motor = 0;
  double friction = 0;
  double viscous = 0;
  double stiffness = 0;
  double damping = 0;

  double sum() const { return motor + friction + viscous; }
};

// One coordinate of one drive, at one instant.
class CoordinateNow {
 public:
  CoordinateNow(const System& system, const Kinematics& kinematics, int driveIndex, int index)
      : drive(system.drives[driveIndex]),
        joint(system.joints[drive.joint]),
        state(kinematics.drives[driveIndex]),
        a(kinematics.frame(joint.first)),
        b(kinematics.frame(joint.second)),
        kinematics_(kinematics),
        index_(index) {
    if (joint.isBall()) {  // Its rows measure from the pose that is held, where none is singular.
      a.R_WM = state.hold == Hold::None ? b.R_WM : Mat3(a.R_WM * rotationFromAngles(state.held));
    }
    q = freedom().measure(a, b);
    if (joint.countsTurns(index)) {
      q.value = -kinematics.angles[joint.angle];
    }
    if (drive.motor.holdsSpeed()) {
      command = drive.motor.command(input());
    }
  }

  const Freedom& freedom() const { return joint.freedoms[index_]; }
  int row() const { return drive.firstRow + index_; }

  double residual() const {
    switch (state.hold) {
      case Hold::Coordinates: return offsetFromHeld();
      case Hold::Speed: return q.rate - command.speed;
      case Hold::Target: return q.value - drive.motor.target(kinematics_.time);
      default: return 0;
    }
  }

  // The speed (order 1) or the acceleration (order 2) that the row asks for.
  double demand(int order) const {
    if (state.hold == Hold::Speed) {
      return order == 1 ? command.speed : command.acceleration;
    }
    return state.hold == Hold::Target ? drive.motor.target(kinematics_.time, order) : 0;
  }

  KnownEfforts known() const {
    KnownEfforts efforts{.friction = slippingEffort(state.grips[FrictionSwitch], drive.friction)};
    if (!joint.isBall()) {
      efforts.viscous = -drive.damping[index_] * q.rate;
      efforts.damping = drive.damping[index_];
    }
    if (drive.motor.pushes()) {
      const MotorPush push = drive.motor.push(input(), kinematics_.loadFactor);
      efforts.motor = push.effort;
      efforts.stiffness = push.stiffness;
      efforts.damping += push.damping;
    } else if (drive.motor.holdsSpeed()) {
      efforts.motor = slippingEffort(state.grips[MotorSwitch], command.cap);
      efforts.damping -= slippingEffort(state.grips[MotorSwitch], drive.motor.slopeOfCap(q.rate));
    }
    return efforts;
  }

  const Drive& drive;
  const Joint& joint;
  const DriveState& state;
  FrameMotion a;
  FrameMotion b;
  CoordinateMotion q;
  SpeedCommand command;

 private:
  MotorInput input() const { return {kinematics_.time, q.value, q.rate, state.integral}; }

  double offsetFromHeld() const {
    const double offset = q.value - (joint.isBall() ? 0 : state.held[index_]);
    const bool wraps = freedom().isTurn && !joint.countsTurns(index_);
    return wraps ? std::remainder(offset, 2 * std::numbers::pi) : offset;
  }

  const Kinematics& kinematics_;
  int index_;
};

// Gives the effort of a one-axis joint's row to whatever holds it.
void shareHold(const CoordinateNow& now, double hold, Effort& effort) {
  const auto& grips = now.state.grips;
  double& motor = effort.drive[0];
  if (grips[LimitSwitch] == Grip::Holding) {
    // A stalled motor is credited only with what keeps the joint on its limit.
    const bool isMotors =
        grips[MotorSwitch] == Grip::Stalled && hold * now.drive.outward(now.state) > 0;
    (isMotors ? motor : effort.limit) += hold;
    return;
  }
  (grips[FrictionSwitch] == Grip::Holding ? effort.friction : motor) += hold;
  if (now.command.isAtRest && now.state.hold == Hold::Coordinates) {
    // Either could hold it. The motor is given all that it can, which is the safe side for sizing.
    const double both = motor + effort.friction;
    motor = std::clamp(both, -now.command.bound(), now.command.bound());
    effort.friction = both - motor;
  }
}

class Drives final : public Batch {
 public:
  void add(SystemBuilder& builder) {
    system_ = &builder.system();
    const Drive& drive = system_->drives.back();
    const Joint& joint = system_->joints[drive.joint];
    const bool hasSlopes = !drive.damping.isZero(0) || drive.motor.control == Control::Spring ||
                           drive.motor.maxEffortTable;
    links_.push_back(hasSlopes ? builder.linkNodes(joint.first.node, joint.second.node) : noLink);
  }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    forEachCoordinate(kinematics, [&](const CoordinateNow& now, int drive) {
      const ConstraintRow row(equations.rows, now.drive.group.index, now.row());
      row.setResidual(now.residual());
      row.setJacobian(0, now.q.onFirst);
      row.setJacobian(1, now.q.onSecond);
      row.setGain(now.command.gain);
      equations.controlErrors[drive] = now.command.error;

      const KnownEfforts known = now.known();
      equations.forces_W[now.joint.first.node] += known.sum() * now.q.onFirst;
      equations.forces_W[now.joint.second.node] += known.sum() * now.q.onSecond;
      equations.power += {known.motor * now.q.rate, -(known.friction + known.viscous) * now.q.rate};
    });
    forEachBall(kinematics, [&](const Joint& joint, const Vec3& torque_W, double power, int) {
      equations.forces_W[joint.first.node].tail<3>() -= torque_W;
      equations.forces_W[joint.second.node].tail<3>() += torque_W;
      equations.power.dissipated -= power;
    });
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    forEachCoordinate(kinematics, [&](const CoordinateNow& now, int /*drive*/) {
      const ConstraintRow row(rows, now.drive.group.index, now.row());
      row.setTimeDerivative(-now.demand(1));
      row.setBias(now.freedom().bias(now.a, now.b) - now.demand(2));
    });
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    forEachCoordinate(kinematics, [&](const CoordinateNow& now, int drive) {
      if (links_[drive] == noLink && !request.isComplete) {
        return;
      }
      const KnownEfforts known = now.known();
      PairStiffness stiffness(
          matrix,
          {now.joint.first.node, now.joint.second.node,
           links_[drive] != noLink ? links_[drive] : now.drive.group.firstPairLink},
          now.a, now.b);
      stiffness.addAlong(now.q,
                         request.stiffness * known.stiffness + request.damping * known.damping);
      if (request.isComplete) {
        const double multiplier = request.multipliers[now.drive.group.index.group][now.row()];
        stiffness.addFreedom(request.stiffness * (multiplier - known.sum()), now.freedom(), now.a,
                             now.b);
      }
    });
    forEachBall(kinematics, [&](const Joint& joint, const Vec3&, double, int drive) {
      PairStiffness stiffness(matrix, {joint.first.node, joint.second.node, links_[drive]},
                              kinematics.point(joint.first), kinematics.point(joint.second));
      stiffness.addTurn(request.damping * system_->drives[drive].damping[0] * Mat3::Identity());
    });
  }

  // The joint's own batch adds the force and the power of every row of the group.
  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    forEachCoordinate(kinematics, [&](const CoordinateNow& now, int /*drive*/) {
      const KnownEfforts known = now.known();
      Effort& effort = readout.efforts[now.joint.effort];
      effort.addAt(now.b, known.sum() * now.q.onSecond);
      effort.onFirstNode_W += known.sum() * now.q.onFirst;
      effort.power += known.sum() * now.q.rate;
      const double hold = -readout.multipliers[now.drive.group.index.group][now.row()];
      if (now.joint.isBall()) {
        effort.drive +=
            hold * (kinematics.frame(now.joint.first).R_WM.transpose() * now.q.onSecond.tail<3>());
      } else if (now.joint.size() > 1) {
        effort.drive[now.row() - now.drive.firstRow] += hold;
      } else {
        effort.drive[0] += known.motor;
        effort.friction += known.friction;
        shareHold(now, hold, effort);
      }
    });
    forEachBall(kinematics, [&](const Joint& joint, const Vec3& torque_W, double power, int) {
      readout.efforts[joint.effort].torque_W += torque_W;
      readout.efforts[joint.effort].onFirstNode_W -= fromTorque(torque_W);
      readout.efforts[joint.effort].power += power;
    });
  }

 private:
  template <class Visit>
  void forEachCoordinate(const Kinematics& kinematics, const Visit& visit) const {
    for (int drive = 0; drive < std::ssize(links_); ++drive) {
      for (int index = 0; index < system_->jointOf(drive).size(); ++index) {
        visit(CoordinateNow(*system_, kinematics, drive, index), drive);
      }
    }
  }

  // Calls visit(joint, the damper's torque on the second frame, its power, drive) for each damped
  // ball. It resists the angular velocity itself, and no rate of Euler angles.
  template <class Visit>
  void forEachBall(const Kinematics& kinematics, const Visit& visit) const {
    for (int drive = 0; drive < std::ssize(links_); ++drive) {
      if (const Joint& joint = system_->jointOf(drive); joint.isBall() && links_[drive] != noLink) {
        const Vec3 w_W =
            kinematics.nodes[joint.second.node].w_WN - kinematics.nodes[joint.first.node].w_WN;
        const Vec3 torque_W = -system_->drives[drive].damping[0] * w_W;
        visit(joint, torque_W, torque_W.dot(w_W), drive);
      }
    }
  }

  const System* system_ = nullptr;  // It owns this batch.
  std::vector<int> links_;          // By drive: the matrix link for its stiffness and damping.
};

}  // namespace

void addDriveEquations(SystemBuilder& builder) {
  builder.batch<Drives>().add(builder);
}

}  // namespace pivotry::items
