#pragma once

#include <optional>

#include "engine/run/snapshot.h"

namespace pivotry {

/// How the loads in the sections of strands become colours. Values are in SI.
struct ColorScale {
  using Quantity = BeamDrawing::Quantity;

  Quantity quantity = Quantity::Stress;
  double limit = 1;  ///< It ends here, and begins at 0 or, if it is signed, at minus this.

  // Of the instant. They are 0 where they are mere round-off.
  double least = 0;
  double greatest = 0;

  bool isSigned() const {
    return quantity == Quantity::AxialForce || quantity == Quantity::Torsion;
  }
  double start() const { return isSigned() ? -limit : 0; }

  bool appliesTo(const Strand& strand) const;
  double valueAt(const Strand& strand, double station, const Readout& now) const;

  /// Beyond an end of the scale, it is that end's.
  Color colorOf(double value) const;
};

/// None if the settings ask for none, or no strand on show has that quantity. An automatic limit is
/// a round number above what the recorded run reaches.
std::optional<ColorScale> colorScaleOf(const Snapshot& snapshot, const ViewSettings& view);

}  // namespace pivotry
