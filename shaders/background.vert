#version 330 core

uniform vec3 topColor;
uniform vec3 bottomColor;

out vec4 color;

// One triangle that covers the picture, behind everything.
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  color = vec4(mix(bottomColor, topColor, corner.y), 1.0);
  gl_Position = vec4(corner * 2.0 - 1.0, 1.0, 1.0);
}
