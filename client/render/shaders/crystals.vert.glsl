#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:light_map.glsl
#include :shaders:lean.glsl

const float HALO_TILES = 1.15;

uniform sampler2D light_map;

in vec4 in_light;  // x, y, radius, strength
in vec4 in_colour;

out vec2 offset;  // In halo radii.
flat out vec3 colour;
flat out float ridge;
flat out float halo;
flat out float opacity;

// It hovers and turns slowly over its tile, rides on a wall's top, and drops when the tile does.
void main() {
    ivec2 cell = ivec2(in_light.xy);
    float phase = scenery_s * 1.4 + 6.28 * chance(cell, 7);
    float fall = unshrunk_tile(cell) == VOID ? 0.0 : falling(cell);
    vec2 middle = in_light.xy + vec2(0.0, 0.05 * sin(phase) - 0.08 + 1.2 * fall * fall);
    middle += is_solid(tile_at(cell)) ? lean(in_light.xy) - vec2(0.0, 0.12) : vec2(0.0);

    offset = quad_corner() * 2.0 - 1.0;
    float seen = textureLod(light_map, light_uv(in_light.xy), 0.0).a;
    colour = fogged(in_colour.rgb, 0.35 + 0.65 * seen);
    ridge = 0.55 * sin(0.6 * phase);
    halo = (0.45 + 0.05 * sin(2.0 * phase)) * sqrt(in_light.w) * (0.3 + 0.7 * seen);
    opacity = 1.0 - fall;
    bool on_map = all(lessThan(cell, map_size));
    gl_Position = on_map && fall < 1.0 ? project(middle + offset * HALO_TILES * (1.0 - 0.7 * fall)) : NOWHERE;
}
