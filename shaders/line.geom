#version 330 core

layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in vec4 color[];

uniform vec2 pixelsInHalf;  // Of the viewport.
uniform float halfWidth;

flat out vec4 lineColor;
flat out float lineLength;
out vec2 offset;  // In pixels from the first end: along the line, and across it.

// A rectangle around the line, with room for its round ends and its soft rim. Its corners have
// w = 1, so that the offset runs evenly over the screen.
void main() {
  vec4 from = gl_in[0].gl_Position;
  vec4 to = gl_in[1].gl_Position;
  float fromInside = from.z + from.w;
  float toInside = to.z + to.w;
  if (fromInside <= 0.0 && toInside <= 0.0) {
    return;
  }
  if (fromInside < 0.0) {
    from = mix(from, to, fromInside / (fromInside - toInside));
  } else if (toInside < 0.0) {
    to = mix(to, from, toInside / (toInside - fromInside));
  }
  from /= from.w;
  to /= to.w;

  vec2 span = (to.xy - from.xy) * pixelsInHalf;
  float spanLength = length(span);
  vec2 along = spanLength > 1e-4 ? span / spanLength : vec2(1.0, 0.0);
  float reach = halfWidth + 1.0;  // So that each pixel of the rim has all its samples covered.
  for (int corner = 0; corner < 4; ++corner) {
    vec2 outward = reach * (vec2(corner >> 1, corner & 1) * 2.0 - 1.0);
    vec2 shift = outward.x * along + outward.y * vec2(-along.y, along.x);
    gl_Position = (corner < 2 ? from : to) + vec4(shift / pixelsInHalf, 0.0, 0.0);
    offset = outward + vec2(corner < 2 ? 0.0 : spanLength, 0.0);
    lineColor = color[0];
    lineLength = spanLength;
    EmitVertex();
  }
}
