#pragma once

#include <array>

#include <epoxy/gl.h>

#include "render/scene/scene.h"

namespace pivotry {

/// The meshes on the GPU, and the buffers through which instances and lines stream. They are freed
/// with their context. Drawing uses whatever program is in use.
class GeometryBuffers {
 public:
  GeometryBuffers();

  void setArrowTiling(int segments);

  /// One instanced call for each kind of mesh.
  void drawMeshes(const DrawList& list) const;
  void drawLines(const DrawList& list) const;

  /// For shaders that make their own vertices.
  void drawStrip(int vertexCount) const;

 private:
  struct MeshBuffers {
    GLuint layout = 0;
    GLuint vertices = 0;
    GLuint indices = 0;
    GLsizei indexCount = 0;
  };

  std::array<MeshBuffers, meshKindCount> meshes_;
  GLuint stream_ = 0;
  GLuint lineLayout_ = 0;
  GLuint emptyLayout_ = 0;
  int arrowTiling_ = 0;
};

}  // namespace pivotry
