#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/model_edit.h"
#include "engine/system/system.h"

// Poses that come from the mouse or from a solve, written into a model as its start.

namespace pivotry {

/// The system itself, or its twin without the user's code, which only the solver's thread may call.
SystemPointer geometryOf(const SystemPointer& system);

/// Without the round-off of a number whose like are of about the size `scale`.
double tidied(double number, double scale = 1);
Vec3 tidied(const Vec3& vector, double scale = 1);

/// Gives a vector of an item the values `now`, where they differ from `was`. The other components
/// keep their text. `edit` must still have the item as `was` was read from it.
void rewriteNumbers(ModelEdit& edit, ItemId item, const std::string& parameter,
                    std::span<const double> was, std::span<const double> now, double scale);

/// The same for a position and the angles that go with it, if the item has those.
void rewritePose(ModelEdit& edit, ItemId item, const std::string& position,
                 const std::string& angles, const Pose& was, const Pose& now, double length);

/// Puts the nodes of `system` where `state` has them. A spring whose length was that of the start
/// keeps it.
void writeNodes(ModelEdit& edit, const System& system, const State& state);

/// The same, and makes joints' own coordinates agree, so that the model starts in just this pose.
void writeStartPose(ModelEdit& edit, const System& system, const State& state);

/// `model` with this pose as its start, by joints' coordinates alone, so that its nodes keep their
/// formulas. None if a few coordinates cannot do that. `system` is the model's, without its code.
std::optional<Model> posedByCoordinates(const Model& model, const System& system,
                                        const State& state);

Model withCamera(const Model& model, const CameraSettings& camera);

/// The items in which a number has taken the place of an expression of named parameters.
std::vector<std::string> itemsThatLostFormulas(const Model& before, const Model& after);

}  // namespace pivotry
