#pragma once

#include "engine/editing/creation.h"

namespace pivotry {

/// How the ends of a new beam are held. One that is pinned or clamped in empty space is so to the
/// ground. Unless both are loose, any other end that lies on a body is pinned to that.
enum class BeamEnds { FirstClamped, BothClamped, FirstPinned, BothPinned, OnBodies, Loose };

struct BeamChoices {
  bool isCable = false;  ///< It is round and limp, and its pins are ball joints.
  bool isSlack = false;  ///< If both its ends are held, and not one above the other, it sags.
  BeamEnds ends = BeamEnds::OnBodies;
  std::optional<Scalar> length;  ///< If given, it must be the distance between the two spots.
};

/// With its node, its weight and its joints. Its material is that of the style's density, and damps
/// its first mode by about 1%. Throws InputError.
ItemId drawBeam(ModelEdit& edit, const BodyStyle& style, const std::array<Spot, 2>& spots,
                const BeamChoices& choices);

}  // namespace pivotry
