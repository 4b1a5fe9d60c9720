#version 330 core

uniform mat4 clipFromScene;
uniform vec3 centre;
uniform vec3 firstAxis;
uniform vec3 secondAxis;
uniform float radius;

out vec2 offset;

void main() {
  offset = radius * (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0);
  gl_Position = clipFromScene * vec4(centre + offset.x * firstAxis + offset.y * secondAxis, 1.0);
}
