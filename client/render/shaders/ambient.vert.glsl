#version 330
#include :shaders:quad.glsl
#include :shaders:light_map.glsl

uniform vec4 corners;

void main() {
    gl_Position = onto_light_map(mix(corners.xy, corners.zw, quad_corner()));
}
