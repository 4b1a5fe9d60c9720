#pragma once

#include <string_view>

#include <epoxy/gl.h>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace pivotry {

/// Embedded shaders, linked. It is freed with its context. Throws RenderError.
class Program {
 public:
  /// `definitions` are lines for the top of the fragment shader.
  Program(std::string_view vertexShader, std::string_view fragmentShader,
          std::string_view geometryShader = {}, std::string_view definitions = {});

  void use() const { glUseProgram(id_); }

  // These need the program to be in use.
  void setSampler(const char* uniform, int textureUnit) const;
  void set(const char* uniform, double value) const;
  void set(const char* uniform, const glm::vec2& value) const;
  void set(const char* uniform, const glm::vec3& value) const;
  void set(const char* uniform, const glm::mat4& value) const;

 private:
  GLuint id_;
};

}  // namespace pivotry
