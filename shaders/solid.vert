#version 330 core

// A vertex. Its w says how much of the instance's stretch moves it.
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 normal;

// An instance. A sweep has a colour for each vertex instead.
layout(location = 2) in mat3 axes;
layout(location = 5) in vec3 origin;
layout(location = 6) in vec3 stretch;
layout(location = 7) in vec4 instanceColor;

uniform mat4 clipFromScene;
uniform float opacity;

out vec3 scenePoint;
out vec3 sceneNormal;
out vec4 color;

void main() {
  // The axes are perpendicular, so dividing by their squares gives the inverse transpose.
  vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  sceneNormal = normalize(axes * (normal / squares));
  color = vec4(instanceColor.rgb, instanceColor.a * opacity);
  scenePoint = origin + axes * position.xyz + position.w * stretch;
  gl_Position = clipFromScene * vec4(scenePoint, 1.0);
}
