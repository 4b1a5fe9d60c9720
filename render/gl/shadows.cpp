#include "render/gl/shadows.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace pivotry {
namespace {

constexpr int sharpSide = 512;
constexpr int depthSide = 640;

// In distances of the camera.
constexpr double leastShadingHeight = 1e-5;
constexpr double halfSideOfDepth = 0.7;

// Its component along `up` is 1.
glm::vec3 toSun(const glm::vec3& up) {
  return up - 0.12F * unitAlong(0) + 0.2F * glm::cross(unitAlong(0), up);
}

}  // namespace

Shadows::Target::Target(GLenum format, int targetWidth, int targetHeight)
    : width(targetWidth), height(targetHeight) {
  const bool isDepth = format == GL_DEPTH_COMPONENT24;
  glGenTextures(1, &texture);
  glActiveTexture(GL_TEXTURE0 + (isDepth ? depthUnit : groundUnit));
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), width, height, 0,
               isDepth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                         GL_TEXTURE_2D, texture, 0);
  if (isDepth) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
  glActiveTexture(GL_TEXTURE0);
}

void Shadows::Target::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, width, height);
}

// Each texture is left bound to its unit, and the last of the ground's is the finished one.
Shadows::Shadows()
    : sharp_(GL_RGBA8, sharpSide, sharpSide),
      halfBlurred_(GL_RGBA8, sharpSide / 2, sharpSide),
      ground_(GL_RGBA8, sharpSide / 2, sharpSide / 2),
      depth_(GL_DEPTH_COMPONENT24, depthSide, depthSide) {}

void Shadows::castOnGround(const Staging& staging, const GeometryBuffers& geometry) {
  const int upAxis = staging.view.settings.upAxis;
  const glm::vec3 up = unitAlong(upAxis);
  const auto ground = static_cast<float>(staging.groundHeight());
  const double distance = staging.view.camera.distance();
  const auto radius = static_cast<float>(gridRadiusInDistances * distance);

  // A point goes to p - (p · up - ground) toSun, and then to the patch's coordinates.
  glm::mat4 rows(0);
  for (int row = 0; row < 2; ++row) {
    const int axis = axesAcross(upAxis).at(row);
    rows[row] =
        glm::vec4(unitAlong(axis) - toSun(up)[axis] * up, toSun(up)[axis] * ground) / radius;
  }
  rows[3].w = 1;

  sharp_.bind();
  glDisable(GL_DEPTH_TEST);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  cast_.use();
  cast_.set("clipFromScene", glm::transpose(rows));
  cast_.set("up", up);
  cast_.set("lowestHeight", ground + leastShadingHeight * distance);
  glEnable(GL_CLIP_DISTANCE0);
  glEnable(GL_BLEND);
  glBlendEquation(GL_MAX);
  glFrontFace(upAxis == 1 ? GL_CW : GL_CCW);  // x, z and y are left-handed.
  geometry.drawMeshes(staging.scene.opaque, staging.scene.detail());
  geometry.drawMeshes(staging.scene.translucent, staging.scene.detail());
  glFrontFace(GL_CCW);
  glBlendEquation(GL_FUNC_ADD);
  glDisable(GL_BLEND);
  glDisable(GL_CLIP_DISTANCE0);

  glActiveTexture(GL_TEXTURE0 + groundUnit);
  blur(sharp_, halfBlurred_, {2.0F / sharpSide, 0}, geometry);
  blur(halfBlurred_, ground_, {0, 2.0F / sharpSide}, geometry);
  glBindTexture(GL_TEXTURE_2D, ground_.texture);
  glActiveTexture(GL_TEXTURE0);
}

void Shadows::blur(const Target& from, const Target& to, const glm::vec2& stride,
                   const GeometryBuffers& geometry) const {
  to.bind();
  glBindTexture(GL_TEXTURE_2D, from.texture);
  blur_.use();
  blur_.setSampler("source", groundUnit);
  blur_.set("stride", stride);
  geometry.drawStrip(3);
}

void Shadows::castOnSolids(const Staging& staging, const GeometryBuffers& geometry,
                           const Program& solid) {
  const glm::vec3 up = unitAlong(staging.view.settings.upAxis);
  const glm::vec3 sun = glm::normalize(toSun(up));
  const auto reach = static_cast<float>(staging.reach);
  const auto half = static_cast<float>(halfSideOfDepth * staging.view.camera.distance());
  const glm::mat4 sunFromScene = glm::ortho(-half, half, -half, half, -reach, reach) *
                                 glm::lookAt(glm::vec3(0), -sun, unitAlong(0));
  depth_.bind();
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  cast_.use();
  cast_.set("clipFromScene", sunFromScene);
  glPolygonOffset(3, 4);  // The look-up reaches over its neighbours, which must not shade it.
  glEnable(GL_POLYGON_OFFSET_FILL);
  geometry.drawMeshes(staging.scene.opaque, staging.scene.detail());
  glDisable(GL_POLYGON_OFFSET_FILL);

  solid.use();
  solid.set("sunFromScene", sunFromScene);
  solid.set("toSun", sun);
  solid.set("shadowTexel", 2 * half / depthSide);
}

}  // namespace pivotry
