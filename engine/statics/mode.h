#pragma once

#include <string>
#include <vector>

#include "engine/core/geometry.h"

namespace pivotry {

/// A small motion about an equilibrium. Its two eigenvalues are the roots of s² + 2 ζ ω s + ω².
struct Mode {
  enum class Kind { Free, Vibrating, Overdamped, Unstable };

  Kind kind = Kind::Free;
  double frequency = 0;        ///< ω / 2π, in Hz. 0 if nothing pulls it back.
  double dampingRatio = 0;     ///< ζ, where there is an ω.
  double dampedFrequency = 0;  ///< What would be seen, in Hz.
  double growthRate = 0;       ///< The larger real part, in 1/s. It is negative if the mode decays.
  std::string body;            ///< It has the most kinetic energy.

  /// By node, in world axes: the movement is inPhase cos φ + inQuadrature sin φ. The largest
  /// amplitude is 1 m, with angles as arcs of the model's length.
  std::vector<Vec6> inPhase;
  std::vector<Vec6> inQuadrature;
};

struct Modes {
  std::vector<Mode> list;  ///< From the lowest.

  /// 0 if every motion took part. Otherwise damping and follower loads couple only so many of the
  /// lowest undamped modes.
  int truncatedTo = 0;
};

inline const char* nameOf(Mode::Kind kind) {
  switch (kind) {
    case Mode::Kind::Free: return "free";
    case Mode::Kind::Vibrating: return "vibrating";
    case Mode::Kind::Overdamped: return "overdamped";
    case Mode::Kind::Unstable: break;
  }
  return "unstable";
}

}  // namespace pivotry
