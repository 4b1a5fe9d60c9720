#include "engine/run/motor_duty.h"

#include <algorithm>

#include "engine/system/output_makers.h"

namespace pivotry {

DutyMeter::DutyMeter(const System& system) : system_(system) {
  for (const Drive& drive : system.drives) {
    if (drive.dependency || drive.motor.control != Control::Free) {
      duties_.push_back({drive.joint});
    }
  }
  integrals_.resize(duties_.size());
}

void DutyMeter::add(const Readout& sample) {
  const double time = sample.kinematics.time;
  if (!hasSamples_) {
    firstTime_ = lastTime_ = time;
    hasSamples_ = true;
  }
  for (std::size_t index = 0; index < duties_.size(); ++index) {
    MotorDuty& duty = duties_[index];
    const Joint& joint = system_.joints[duty.joint];
    const double effort = sample.efforts[joint.effort].drive[0];
    const double speed = joint.rates(sample.kinematics)[0];
    duty.peakEffort = std::max(duty.peakEffort, std::abs(effort));
    duty.peakSpeed = std::max(duty.peakSpeed, std::abs(speed));
    duty.peakPower = std::max(duty.peakPower, std::abs(effort * speed));
    if (!sample.selfStress.empty() &&
        std::abs(sample.selfStress[joint.effort].drive[0]) > outputs::leastSelfStress) {
      duty.isIndeterminate = true;
    }

    Integral& integral = integrals_[index];
    integral.ofSquare += (time - lastTime_) * (integral.lastSquare + effort * effort) / 2;
    integral.lastSquare = effort * effort;
    duty.rmsEffort =
        time > firstTime_ ? std::sqrt(integral.ofSquare / (time - firstTime_)) : std::abs(effort);
  }
  lastTime_ = time;
}

}  // namespace pivotry
