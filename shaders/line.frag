#version 330 core

flat in vec4 lineColor;
flat in float lineLength;
in vec2 offset;

uniform float halfWidth;

out vec4 fragment;

void main() {
  float away = length(offset - vec2(clamp(offset.x, 0.0, lineLength), 0.0));
  fragment = vec4(lineColor.rgb, lineColor.a * clamp(halfWidth + 0.5 - away, 0.0, 1.0));
}
