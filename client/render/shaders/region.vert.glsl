#version 330
#include :shaders:quad.glsl
#include :shaders:light_map.glsl

in vec4 in_box;  // left, top, width, height

// Covers a box of the world, with the texels on its edges, in the light map or the ambient map.
void main() {
    gl_Position = onto_light_map(in_box.xy - 0.3 + (in_box.zw + 0.6) * quad_corner());
}
