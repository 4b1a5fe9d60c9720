#pragma once

#include <functional>
#include <string>
#include <vector>

#include "python/boundary/instant.h"

namespace pivotry::python {

/// Appends the numbers that it measures. It names items by id, so it outlasts edits of the model.
/// Throws InputError if its item has gone, or has no such output.
struct Probe {
  std::function<void(Instant&, std::vector<double>&)> read;
};

/// One of Exudyn's output variables, of a point of a body, a node or a marker.
Probe frameProbe(ItemId item, const Vec3& p_BP, const std::string& variable);

/// The coordinates of some nodes of the layout, or their derivatives.
Probe coordinatesProbe(std::vector<int> nodes, int order);

/// One of the engine's own outputs. With no item, it is one of the whole model.
Probe outputProbe(ItemId item, const std::string& name);

/// The same of a point of a body.
Probe outputProbeAt(ItemId body, const Vec3& p_BP, const std::string& name);

/// A load's value in its own axes, without the load factor.
Probe loadProbe(ItemId load, bool isBodyFixed, int size);

/// One of the engine's own sensors.
Probe sensorProbe(ItemId sensor);

/// The λ for which a coupler's efforts are -λ ∂Φ/∂q, with Φ as the user wrote it.
Probe couplerMultiplierProbe(ItemId coupler);

/// Of all the bodies on the nodes of this one.
Probe kineticEnergyProbe(ItemId body);

/// matrix · x + shift, for the numbers x of `inner` and a matrix that is stored row by row.
Probe mappedProbe(Probe inner, std::vector<double> matrix, std::vector<double> shift);

/// Aᵀ x, for the three numbers x of `vector`. `matrix` gives the three rows of A in turn.
Probe productProbe(Probe matrix, Probe vector);

Probe joinedProbe(std::vector<Probe> parts);

/// The index of a load in the system. Throws InputError.
int loadIndexOf(const System& system, ItemId load);

}  // namespace pivotry::python
