#version 330 core

in vec2 place;

uniform sampler2D source;
uniform vec2 stride;

out vec4 fragment;

// Binomial weights along one direction. Each look-up is itself the mean of two texels.
void main() {
  fragment = (6.0 * texture(source, place) +
              4.0 * (texture(source, place - stride) + texture(source, place + stride)) +
              texture(source, place - 2.0 * stride) + texture(source, place + 2.0 * stride)) / 16.0;
}
