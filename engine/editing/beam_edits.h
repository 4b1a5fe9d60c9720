#pragma once

#include "engine/core/cross_section.h"
#include "engine/editing/materials.h"
#include "engine/model/model_edit.h"

// Edits of a beam that keep what lies on it in place. All throw InputError.

namespace pivotry {

/// Whether it is a beam whose shape is given by `length` and `bend` alone.
bool isLineBeam(const Item& item);

/// A position on any body, as the model stores it. At a beam's far end, x is that beam's own
/// length, so that it follows a formula.
Scalars storedPosition(const ModelEdit& edit, ItemId body, const Vec3& p_BP);

/// Its markers and sensors keep their share of the length, unless a formula places them.
void setBeamLength(ModelEdit& edit, ItemId beam, const Value& length);

/// Sets its `length` or its `bend`. An arc with a joint at each end keeps those ends where they
/// are, by a change of the other of the two.
void reshapeBeam(ModelEdit& edit, ItemId beam, const std::string& parameter, const Value& value);

void setBeamMaterial(ModelEdit& edit, ItemId beam, const Material& material);

/// The viscosity, in s, that gives a vibration of this many rad/s a damping ratio of about 1%.
double lightDampingAt(double frequency);

/// In rad/s, of the first bending mode. `root` is 1.875 for a cantilever, and π if both ends are
/// pinned.
double bendingFrequency(double root, double length, const CrossSection& section,
                        double youngsModulus, double density);

}  // namespace pivotry
