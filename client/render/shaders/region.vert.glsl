#version 330
#include :shaders:quad.glsl
#include :shaders:light_map.glsl

uniform vec4 corners;

// Covers a box of the world, with the texels on its edges, in the light map or the ambient map.
void main() {
    gl_Position = onto_light_map(mix(corners.xy - 0.3, corners.zw + 0.3, quad_corner()));
}
