#version 330 core

in vec3 scenePoint;
in vec3 sceneNormal;
in vec4 color;

uniform vec3 up;
uniform vec3 toEye;
uniform vec3 toKeyLight;
uniform float flatness;

out vec4 fragment;

#ifdef HAS_SHADOWS
uniform sampler2DShadow nearestToSun;
uniform mat4 sunFromScene;
uniform vec3 toSun;
uniform float shadowTexel;

// The share of the light that is left. A face that the sun only grazes has little to lose.
float unshaded(vec3 normal) {
  vec3 seen = (sunFromScene * vec4(scenePoint + 1.5 * shadowTexel * normal, 1.0)).xyz;
  vec2 stride = 1.0 / vec2(textureSize(nearestToSun, 0));
  float lit = 0.0;
  for (int x = -1; x <= 1; ++x) {
    for (int y = -1; y <= 1; ++y) {
      lit += texture(nearestToSun, 0.5 * seen + 0.5 + vec3(vec2(x, y) * stride, 0.0)) / 9.0;
    }
  }
  float inMap = 1.0 - smoothstep(0.85, 1.0, max(abs(seen.x), abs(seen.y)));
  return 1.0 - 0.42 * (1.0 - lit) * inMap * smoothstep(0.1, 0.7, dot(normal, toSun));
}
#else
float unshaded(vec3 normal) {
  return 1.0;
}
#endif

// A studio: light from the sky, a key light over the viewer's shoulder, and a fill at the eye.
// The square and the root stand in for sRGB's curve. export/vector_scene.cpp lights faces alike.
void main() {
  vec3 normal = normalize(gl_FrontFacing ? sceneNormal : -sceneNormal);
  float facing = max(dot(normal, toEye), 0.0);
  float sky = 0.26 + 0.14 * dot(normal, up);
  float key = 0.66 * max(dot(normal, toKeyLight), 0.0);
  float gloss = 0.22 * pow(max(dot(normal, normalize(toKeyLight + toEye)), 0.0), 48.0);
  vec3 light = color.rgb * color.rgb * (sky + key + 0.22 * facing) + gloss;
  fragment = vec4(mix(sqrt(light * unshaded(normal)), color.rgb, flatness), color.a);
}
