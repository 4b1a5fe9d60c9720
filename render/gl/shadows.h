#pragma once

#include "render/gl/geometry_buffers.h"
#include "render/gl/program.h"
#include "render/scene/staging.h"

namespace pivotry {

/// The grid is a round patch of this radius, in distances of the camera.
constexpr double gridRadiusInDistances = 0.62;

/// The textures in which the sun's shadows are looked up. They are freed with their context.
/// Drawing into them changes the framebuffer and the viewport.
class Shadows {
 public:
  static constexpr int groundUnit = 1;
  static constexpr int depthUnit = 2;

  Shadows();

  /// How dark the grid's patch is: the solids are flattened onto it, and blurred.
  void castOnGround(const Staging& staging, const GeometryBuffers& geometry);

  /// How near to the sun the nearest solid is. It sets the uniforms that `solid` needs for that.
  void castOnSolids(const Staging& staging, const GeometryBuffers& geometry, const Program& solid);

 private:
  struct Target {
    Target(GLenum format, int width, int height);
    void bind() const;

    GLuint framebuffer = 0;
    GLuint texture = 0;
    int width;
    int height;
  };

  void blur(const Target& from, const Target& to, const glm::vec2& stride,
            const GeometryBuffers& geometry) const;

  Program cast_{"shadow.vert", "flat.frag"};
  Program blur_{"blur.vert", "blur.frag"};
  Target sharp_;
  Target halfBlurred_;
  Target ground_;
  Target depth_;
};

/// The two world axes, in rising order, that lie in a plane across the third.
inline std::array<int, 2> axesAcross(int normalAxis) {
  const int first = normalAxis == 0 ? 1 : 0;
  return {first, 3 - normalAxis - first};
}

inline glm::vec3 unitAlong(int axis) {
  glm::vec3 vector(0);
  vector[axis] = 1;
  return vector;
}

}  // namespace pivotry
