#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:light_map.glsl
#include :shaders:lean.glsl

uniform sampler2D light_map;

in vec4 in_light;  // x, y, radius, strength
in vec4 in_colour;

out vec2 offset;  // In tiles.
flat out vec3 colour;
flat out float halo;
flat out vec2 opacity;  // Of it all, and of the frame and panes.

// It is set into its tile or a wall's top, and drops when the tile does. Over the void, it is only a glow.
void main() {
    ivec2 cell = ivec2(in_light.xy);
    bool is_loose = unshrunk_tile(cell) == VOID;
    float fall = is_loose ? 0.0 : falling(cell);
    vec2 middle = in_light.xy + vec2(0.0, 1.2 * fall * fall);
    middle += is_solid(tile_at(cell)) ? lean(in_light.xy) : vec2(0.0);

    offset = quad_corner() * 2.0 - 1.0;
    float seen = textureLod(light_map, light_uv(in_light.xy), 0.0).a;
    colour = fogged(in_colour.rgb, 0.35 + 0.65 * seen);
    halo = (is_loose ? 0.9 : 0.4) * sqrt(in_light.w) * (0.3 + 0.7 * seen);
    opacity = vec2(1.0 - fall, is_loose ? 0.0 : 0.85);
    bool on_map = all(lessThan(cell, map_size));
    gl_Position = on_map && fall < 1.0 ? project(middle + offset * (1.0 - 0.7 * fall)) : NOWHERE;
}
