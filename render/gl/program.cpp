#include "render/gl/program.h"

#include <array>

#include <fmt/core.h>

#include "render/embedded_file.h"
#include "render/view.h"

namespace pivotry {
namespace {

using Log = std::array<char, 2048>;

void attachShader(GLuint program, GLenum stage, std::string_view name,
                  std::string_view definitions = {}) {
  std::string source(embeddedFile(name));
  source.insert(source.find('\n') + 1, definitions);  // The version must come first.
  const char* text = source.data();
  const auto length = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  GLint isCompiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
  if (isCompiled == 0) {
    Log log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw RenderError(
        fmt::format("The graphics driver refuses the shader {}: {}", name, log.data()));
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

Program::Program(std::string_view vertexShader, std::string_view fragmentShader,
                 std::string_view geometryShader, std::string_view definitions)
    : id_(glCreateProgram()) {
  attachShader(id_, GL_VERTEX_SHADER, vertexShader);
  attachShader(id_, GL_FRAGMENT_SHADER, fragmentShader, definitions);
  if (!geometryShader.empty()) {
    attachShader(id_, GL_GEOMETRY_SHADER, geometryShader);
  }
  glLinkProgram(id_);
  GLint isLinked = 0;
  glGetProgramiv(id_, GL_LINK_STATUS, &isLinked);
  if (isLinked == 0) {
    Log log{};
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    throw RenderError(
        fmt::format("The graphics driver cannot link {}: {}", vertexShader, log.data()));
  }
}

void Program::setSampler(const char* uniform, int textureUnit) const {
  glUniform1i(glGetUniformLocation(id_, uniform), textureUnit);
}

void Program::set(const char* uniform, double value) const {
  glUniform1f(glGetUniformLocation(id_, uniform), static_cast<float>(value));
}

void Program::set(const char* uniform, const glm::vec2& value) const {
  glUniform2fv(glGetUniformLocation(id_, uniform), 1, &value[0]);
}

void Program::set(const char* uniform, const glm::vec3& value) const {
  glUniform3fv(glGetUniformLocation(id_, uniform), 1, &value[0]);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
  glUniformMatrix4fv(glGetUniformLocation(id_, uniform), 1, GL_FALSE, &value[0][0]);
}

}  // namespace pivotry
