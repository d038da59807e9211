#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:light_map.glsl

uniform sampler2D light_map;

in vec2 in_cell;

out vec2 offset;
flat out vec3 colour;

// Now and then a tile of lava sends up a spark, which sways as it rises and cools.
void main() {
    ivec2 cell = ivec2(in_cell);
    float lives = scenery_s * (0.25 + 0.2 * chance(cell, 10)) + chance(cell, 11);
    float age = fract(lives);
    int life = 20 + 3 * int(lives);
    vec2 start = in_cell + vec2(chance(cell, life), chance(cell, life + 1));
    vec2 middle = start + vec2(0.25 * sin(age * 6.0 + start.x * 9.0), -1.9 * age);

    offset = quad_corner() * 2.0 - 1.0;
    float seen = textureLod(light_map, light_uv(start), 0.0).a;
    colour = mix(vec3(1.6, 1.2, 0.5), vec3(1.4, 0.35, 0.05), age) * sin(age * 3.1416) * seen;
    bool shown = tile_at(cell) == LAVA && chance(cell, life + 2) < 0.45;
    gl_Position = shown ? project(middle + offset * mix(0.15, 0.08, age)) : NOWHERE;
}
