#include "render/gl/geometry_buffers.h"

#include <initializer_list>

namespace pivotry {
namespace {

static_assert(sizeof(Mesh::Vertex) == 7 * sizeof(float) && sizeof(Instance) == 19 * sizeof(float) &&
                  sizeof(LineVertex) == 7 * sizeof(float),
              "The layouts below need floats without padding.");

// Describes consecutive attributes of floats in the bound buffer.
void describeAttributes(GLuint firstLocation, GLsizei stride, std::initializer_list<int> sizes,
                        GLuint divisor) {
  GLuint location = firstLocation;
  std::size_t offset = 0;
  for (const int size : sizes) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, stride, start);
    glVertexAttribDivisor(location++, divisor);
    offset += size * sizeof(float);
  }
}

template <class Element>
void upload(GLenum target, GLuint buffer, const std::vector<Element>& elements, GLenum usage) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)), elements.data(),
               usage);
}

}  // namespace

GeometryBuffers::GeometryBuffers() {
  glGenBuffers(1, &stream_);
  for (MeshBuffers& mesh : meshes_) {
    glGenVertexArrays(1, &mesh.layout);
    glGenBuffers(1, &mesh.vertices);
    glGenBuffers(1, &mesh.indices);
    glBindVertexArray(mesh.layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    describeAttributes(0, sizeof(Mesh::Vertex), {4, 3}, 0);
    glBindBuffer(GL_ARRAY_BUFFER, stream_);
    describeAttributes(2, sizeof(Instance), {3, 3, 3, 3, 3, 4}, 1);
  }
  glGenVertexArrays(1, &lineLayout_);
  glBindVertexArray(lineLayout_);
  describeAttributes(0, sizeof(LineVertex), {3, 4}, 0);
  glGenVertexArrays(1, &emptyLayout_);
}

void GeometryBuffers::setArrowTiling(int segments) {
  if (segments == arrowTiling_) {
    return;
  }
  arrowTiling_ = segments;
  for (int kind = 0; kind < meshKindCount; ++kind) {
    const Mesh mesh = makeMesh(static_cast<MeshKind>(kind), segments);
    MeshBuffers& buffers = meshes_.at(kind);
    glBindVertexArray(buffers.layout);
    upload(GL_ARRAY_BUFFER, buffers.vertices, mesh.vertices, GL_STATIC_DRAW);
    upload(GL_ELEMENT_ARRAY_BUFFER, buffers.indices, mesh.indices, GL_STATIC_DRAW);
    buffers.indexCount = static_cast<GLsizei>(mesh.indices.size());
  }
}

void GeometryBuffers::drawMeshes(const DrawList& list) const {
  for (int kind = 0; kind < meshKindCount; ++kind) {
    const std::vector<Instance>& instances = list.instances.at(kind);
    if (!instances.empty()) {
      glBindVertexArray(meshes_.at(kind).layout);
      upload(GL_ARRAY_BUFFER, stream_, instances, GL_STREAM_DRAW);
      glDrawElementsInstanced(GL_TRIANGLES, meshes_.at(kind).indexCount, GL_UNSIGNED_INT, nullptr,
                              static_cast<GLsizei>(instances.size()));
    }
  }
}

void GeometryBuffers::drawLines(const DrawList& list) const {
  if (!list.lines.empty()) {
    glBindVertexArray(lineLayout_);
    upload(GL_ARRAY_BUFFER, stream_, list.lines, GL_STREAM_DRAW);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(list.lines.size()));
  }
}

void GeometryBuffers::drawStrip(int vertexCount) const {
  glBindVertexArray(emptyLayout_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, vertexCount);
}

}  // namespace pivotry
