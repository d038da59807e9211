#version 330
#include :shaders:quad.glsl
#include :shaders:light_map.glsl

const float REACH_TILES = 3.5;  // From the middle of the tile. baked.py has it in whole tiles.

in vec2 in_cell;

flat out vec3 source;

void main() {
    source = vec3(in_cell + 0.5, REACH_TILES);
    gl_Position = onto_light_map(source.xy + (quad_corner() * 2.0 - 1.0) * REACH_TILES);
}
