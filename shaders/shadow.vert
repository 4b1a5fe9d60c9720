#version 330 core

// As in solid.vert.
layout(location = 0) in vec4 position;
layout(location = 2) in mat3 axes;
layout(location = 5) in vec3 origin;
layout(location = 6) in vec3 stretch;

uniform mat4 clipFromScene;
uniform vec3 up;
uniform float groundHeight;
uniform float leastHeight;  // Keeps a floor from shading itself.
uniform vec3 toSun;  // Its component along `up` is 1.

out vec4 color;

// Flattens what lies above the ground onto it.
void main() {
  vec3 point = origin + axes * position.xyz + position.w * stretch;
  float height = dot(point, up) - groundHeight;
  gl_ClipDistance[0] = height - leastHeight;
  color = vec4(0.1, 0.14, 0.25, 0.13);
  gl_Position = clipFromScene * vec4(point - height * toSun, 1.0);
}
