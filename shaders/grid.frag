#version 330 core

in vec2 offset;  // From the patch's centre.

uniform float radius;
uniform float spacing;
uniform vec2 phase;        // The centre's offset from a heavy line.
uniform vec2 worldOrigin;  // As an offset.
uniform vec3 firstColor;
uniform vec3 secondColor;
uniform float lineWidth;
uniform sampler2D shadow;
uniform float shadowDepth;

out vec4 fragment;

// How much of this pixel is covered by lines at the given distances.
vec2 coverage(vec2 distances, vec2 pixel) {
  return clamp(0.5 * lineWidth + 0.5 - abs(distances) / pixel, 0.0, 1.0);
}

// Lines fade before they come close enough to shimmer.
float gridLines(float period, vec2 pixel) {
  vec2 distances = (fract((offset + phase) / period + 0.5) - 0.5) * period;
  vec2 covered = coverage(distances, pixel) * clamp(period / pixel * 0.14 - 0.3, 0.0, 1.0);
  return max(covered.x, covered.y);
}

void main() {
  vec2 pixel = fwidth(offset);
  float lines = max(0.2 * gridLines(spacing, pixel), 0.38 * gridLines(5.0 * spacing, pixel));
  vec2 onAxis = 0.55 * coverage(offset - worldOrigin, pixel);
  vec4 color = vec4(0.4, 0.46, 0.56, lines + 0.05);
  color = mix(color, vec4(firstColor, 0.8), onAxis.y);
  color = mix(color, vec4(secondColor, 0.8), onAxis.x);
  float fromCentre = length(offset) / radius;
  color.a *= 1.0 - smoothstep(0.35, 1.0, fromCentre);

  // The shadow lies over the lines.
  float shade = shadowDepth * texture(shadow, 0.5 + 0.5 * offset / radius).a *
                (1.0 - smoothstep(0.8, 1.0, fromCentre));
  float alpha = shade + color.a * (1.0 - shade);
  fragment = vec4(mix(color.rgb, vec3(0.1, 0.14, 0.25), shade / max(alpha, 1e-6)), alpha);
}
