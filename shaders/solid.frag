#version 330 core

in vec3 sceneNormal;
flat in vec4 color;

uniform vec3 up;
uniform vec3 toEye;
uniform vec3 toKeyLight;

out vec4 fragment;

// A studio: light from the sky, a key light over the viewer's shoulder, and a fill at the eye.
// The square and the root stand in for sRGB's curve.
void main() {
  vec3 normal = normalize(gl_FrontFacing ? sceneNormal : -sceneNormal);
  float facing = max(dot(normal, toEye), 0.0);
  float sky = 0.26 + 0.14 * dot(normal, up);
  float key = 0.66 * max(dot(normal, toKeyLight), 0.0);
  float gloss = 0.22 * pow(max(dot(normal, normalize(toKeyLight + toEye)), 0.0), 48.0);
  vec3 light = color.rgb * color.rgb * (sky + key + 0.22 * facing) + gloss;
  fragment = vec4(sqrt(light), color.a);
}
