#version 330 core

flat in vec4 lineColor;
flat in float lineLength;
in vec2 offset;

uniform float halfWidth;
uniform float opacity;

out vec4 fragment;

void main() {
  float away = length(offset - vec2(clamp(offset.x, 0.0, lineLength), 0.0));
  float coverage = clamp(halfWidth + 0.5 - away, 0.0, 1.0);

  // Of a hidden line only the first fragment counts, so that must not be from a soft rim.
  if (opacity < 1.0) {
    if (coverage < 0.5) {
      discard;
    }
    coverage = 1.0;
  }
  fragment = vec4(lineColor.rgb, lineColor.a * coverage);
}
