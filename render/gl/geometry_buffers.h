#pragma once

#include <array>
#include <map>
#include <span>

#include <epoxy/gl.h>

#include "engine/system/appearance.h"
#include "render/scene/scene.h"

namespace pivotry {

/// The meshes on the GPU, and the buffers through which instances and lines stream. They are freed
/// with their context. Drawing uses whatever program is in use.
class GeometryBuffers {
 public:
  GeometryBuffers();

  void setArrowTiling(int segments);

  /// drawMeshes() gives coarse meshes to solids that are thinner than this.
  void setCoarseBelow(double width) { coarseBelow_ = static_cast<float>(width); }

  /// Uploads the scene's surfaces that are new or have changed, and frees those that it lacks.
  void setSurfaces(const Scene& scene);

  /// One instanced call for each kind of mesh, and one call for each surface.
  void drawMeshes(const DrawList& list) const;

  /// In the order given, which is what blending needs.
  void drawInOrder(std::span<const DrawnSolid> solids) const;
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

  struct SurfaceBuffers {
    Surface source;
    MeshBuffers buffers;
  };

  MeshBuffers createBuffers() const;
  static void fill(MeshBuffers& buffers, const Mesh& mesh);
  void draw(const MeshBuffers& buffers, std::span<const Instance> instances) const;

  std::array<MeshBuffers, meshKindCount> meshes_;
  std::array<MeshBuffers, meshKindCount> coarseMeshes_;
  float coarseBelow_ = 0;
  std::map<std::uint32_t, SurfaceBuffers> surfaces_;  ///< By item.
  GLuint stream_ = 0;
  GLuint lineLayout_ = 0;
  GLuint emptyLayout_ = 0;
  int arrowTiling_ = 0;
};

}  // namespace pivotry
