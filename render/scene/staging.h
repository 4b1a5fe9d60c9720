#pragma once

#include <glm/mat4x4.hpp>

#include "render/scene/edges.h"

namespace pivotry {

/// All that a picture shows, ready for OpenGL or for a vector file. The snapshot must outlive it.
struct Staging {
  Staging(const Snapshot& snapshot, const View& wanted, EdgeFinder& edges);

  View view;  ///< Its camera has followed its body.
  Scene scene;
  double reach = 0;  ///< From the scene's origin, to all that is drawn.
  glm::dmat4 clipFromScene;
  glm::dmat4 clipFromAxes;  ///< Puts axesScene() in its corner.

  /// The grid's height, from the scene's origin.
  double groundHeight() const {
    return view.settings.gridHeight - view.camera.target()[view.settings.upAxis];
  }

  // In the picture's pixels.
  double lineWidth() const { return view.settings.lineWidth * view.scale; }
  double edgeWidth() const { return (view.settings.isPrintStyle ? 0.65 : 0.5) * lineWidth(); }

  glm::vec3 toKeyLight() const;
};

/// How much of an arrow or a trace shows through what hides it.
constexpr float hiddenArrowOpacity = 0.35F;

/// How far the print style goes from the lit colour towards the plain one.
constexpr float printFlatness = 0.68F;

const Scene& axesScene();

}  // namespace pivotry
