#version 330 core

// As in solid.vert.
layout(location = 0) in vec4 position;
layout(location = 2) in mat3 axes;
layout(location = 5) in vec3 origin;
layout(location = 6) in vec3 stretch;
layout(location = 7) in vec4 instanceColor;

uniform mat4 clipFromScene;
uniform vec3 up;
uniform float lowestHeight;  // While clipping is on, what lies below casts nothing.

out vec4 color;

void main() {
  vec3 point = origin + axes * position.xyz + position.w * stretch;
  gl_ClipDistance[0] = dot(point, up) - lowestHeight;
  color = vec4(instanceColor.a);
  gl_Position = clipFromScene * vec4(point, 1.0);
}
