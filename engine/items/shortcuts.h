#pragma once

#include <string>
#include <string_view>

#include "engine/core/geometry.h"
#include "engine/model/model_edit.h"

// Each adds an item together with the nodes and markers that it needs, and returns the item.
// `values` are the item's own parameters. All throw InputError.

namespace pivotry {

struct BodySetup {
  Assignments node;
  Assignments body;
  Vec3 gravity = Vec3::Zero();  ///< If not zero, it gets a mass marker and a load.
};

ItemId createMassPoint(ModelEdit& edit, const std::string& name, const BodySetup& setup);
ItemId createRigidBody(ModelEdit& edit, const std::string& name, const BodySetup& setup);
ItemId createPlanarBody(ModelEdit& edit, const std::string& name, const BodySetup& setup);
ItemId createRotor(ModelEdit& edit, const std::string& name, const BodySetup& setup);

/// A point of a body, in the body's frame. A marker may stand in place of the body.
struct BodyPoint {
  ItemId body;
  Vec3 localPosition = Vec3::Zero();
};

struct JointSetup {
  ItemId parent;
  ItemId child;
  Vec3 position_W = Vec3::Zero();  ///< At the start.
  Vec3 axis_W = Vec3::UnitZ();
};

/// A joint whose two frames coincide as the bodies are placed, so that its coordinates are 0 there.
ItemId createJoint(ModelEdit& edit, std::string_view type, const std::string& name,
                   const JointSetup& setup, const Assignments& values = {});

/// A spring-damper or a distance joint between two points. It gets frames if it needs them.
ItemId createConnection(ModelEdit& edit, std::string_view type, const std::string& name,
                        const BodyPoint& first, const BodyPoint& second,
                        const Assignments& values = {});

/// The marker is a frame if the force is body-fixed, and otherwise a point.
ItemId createForce(ModelEdit& edit, const std::string& name, const BodyPoint& place,
                   const Assignments& values);
ItemId createTorque(ModelEdit& edit, const std::string& name, const BodyPoint& place,
                    const Assignments& values);
ItemId createGravity(ModelEdit& edit, ItemId body, const Vec3& gravity_W);

/// Gives gravity to each body that has mass and no gravity yet. Returns how many did.
int createGravityOnAll(ModelEdit& edit, const Vec3& gravity_W);

}  // namespace pivotry
