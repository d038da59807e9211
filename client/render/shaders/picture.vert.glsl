#version 330
#include :shaders:quad.glsl

uniform vec4 to_clip;
uniform vec4 box;  // left, top, width, height

out vec2 uv;

void main() {
    uv = quad_corner();
    gl_Position = vec4((box.xy + uv * box.zw) * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
