#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertexColor;

uniform mat4 clipFromScene;
uniform float opacity;

out vec4 color;

void main() {
  color = vec4(vertexColor.rgb, vertexColor.a * opacity);
  gl_Position = clipFromScene * vec4(position, 1.0);
}
