#pragma once

#include <limits>
#include <type_traits>

#include "engine/core/diagnostic.h"
#include "engine/system/joint.h"
#include "engine/system/output.h"

// Make an Output of a function that reads one value or three.

namespace pivotry::outputs {

/// What is left of a self-stress below this is round-off.
constexpr double leastSelfStress = 1e-7;

inline Vec3 asVector(const Vec3& value) {
  return value;
}

inline Vec3 asVector(double value) {
  return {value, 0, 0};
}

template <class Result>
constexpr int sizeOf = std::is_same_v<Result, double> ? 1 : 3;

/// The window reads outputs also where a run has failed, as at a singular angle. So one that has no
/// value there gives NaN, and never throws.
template <class Read>
auto orNan(Read read) {
  return [read](const Readout& readout) -> Reading {
    try {
      return read(readout);
    } catch (const SolverError&) {
      return {Vec3::Constant(std::numeric_limits<double>::quiet_NaN())};
    }
  };
}

/// `read` takes the readout, and gives a double or a Vec3.
template <class Read>
Output output(std::string name, std::string unit, Read read) {
  return {std::move(name), std::move(unit), sizeOf<decltype(read(Readout()))>,
          orNan([read](const Readout& readout) { return Reading{asVector(read(readout))}; })};
}

/// `read` takes an effort and the kinematics, and is linear in the effort.
template <class Read>
Output reaction(std::string name, std::string unit, int effort, Read read) {
  const auto readAndFlag = [=](const Readout& readout) {
    Reading reading{asVector(read(readout.efforts[effort], readout.kinematics))};
    if (!readout.selfStress.empty()) {
      const Vec3 open = asVector(read(readout.selfStress[effort], readout.kinematics));
      for (int i = 0; i < 3; ++i) {
        reading.isIndeterminate[i] = std::abs(open[i]) > leastSelfStress;
      }
    }
    return reading;
  };
  return {std::move(name), std::move(unit), sizeOf<decltype(read(Effort(), Kinematics()))>,
          orNan(readAndFlag)};
}

/// Gives it one component for each coordinate. A unit that they do not share is left to them.
Output byCoordinate(const Joint& joint, Output shaped, std::string (Freedom::*unitOf)() const,
                    const std::string& suffix = "");

}  // namespace pivotry::outputs
