#pragma once

#include <memory>

#include "engine/items/connectors/spring_law.h"
#include "engine/items/marker_pair.h"

// Springs whose force and torque act along the axes of a frame, whatever the gradients of their
// deflections are. Their dampers read the difference of the markers' velocities along those axes.
// They do not follow from virtual work, so what they give beyond their potential counts as work.

namespace pivotry::items {

/// On three travels and then three turns. The deflection x has no offset taken from it.
class FrameLaw {
 public:
  struct Response {
    Vec6 force = Vec6::Zero();
    Vec6 stored = Vec6::Zero();  ///< The gradient of the potential.
    double dissipated = 0;       ///< As a power.
  };

  /// ∂force/∂x and ∂force/∂rate
  struct Slopes {
    Mat6 stiffness = Mat6::Zero();
    Mat6 damping = Mat6::Zero();
  };

  virtual ~FrameLaw() = default;
  virtual Response respond(double time, const Vec6& x, const Vec6& rate) const = 0;
  virtual Slopes slopes(double time, const Vec6& x, const Vec6& rate) const = 0;
  virtual double potential(const Vec6& x) const = 0;
};

/// A scalar law on one of the six axes.
std::shared_ptr<const FrameLaw> lawOnAxis(int axis, double offset, const SpringLaw& law);

struct FrameMeasure {
  /// Otherwise it measures the second frame's position and angles in the first, and acts along the
  /// first's axes. If set, it measures the screw between the frames, and acts halfway along it.
  bool isIntrinsic = false;

  /// If set, this counted angle replaces the last angle, which is within half a turn.
  int twist = noAngle;
};

void addFrameSpring(const ResolvedItem& item, SystemBuilder& builder, const MarkerPair& markers,
                    const FrameMeasure& measure, std::shared_ptr<const FrameLaw> law);

}  // namespace pivotry::items
