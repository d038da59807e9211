#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl

uniform sampler2D light_map;

in vec2 in_cell;

out vec2 uv;
out vec2 flow_uv;
out float depth;
out float seen;
flat out float heat;

// The rock under every tile that has nothing in front of it, in columns of uneven length.
void main() {
    ivec2 cell = ivec2(in_cell);
    int tile = tile_at(cell);
    vec2 corner = quad_corner();
    float length_tiles = 0.8 + 0.4 * chance(cell, 5);
    uv = sprite_uv(CLIFF, corner);
    flow_uv = vec2((in_cell.x + corner.x) / 4.0, corner.y / 26.0 - fract(scenery_s * 0.012) + in_cell.y * 0.37);
    depth = corner.y;
    seen = textureLod(light_map, light_uv(in_cell + vec2(corner.x, 1.0)), 0.0).a;
    heat = float(tile == LAVA);
    bool shown = tile != VOID && tile_at(cell + DOWN) == VOID;
    gl_Position = shown ? project(in_cell + vec2(corner.x, 1.0 + corner.y * length_tiles)) : NOWHERE;
}
