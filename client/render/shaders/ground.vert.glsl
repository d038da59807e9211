#version 330
// Tiles by the lava, or on their way to becoming it, cost more a pixel, and so have a pass of their own.
#define EDGE 0
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl

// How far the front moves while what is left of a melted tile sinks.
const float SINK_TILES = 0.22;

in vec2 in_cell;

out vec4 uvs;  // In the sheet, and in the light map.
out vec4 shore_tiles;  // To the lava on the left, above, on the right and below; large where there is none.
flat out float crack;
flat out float own_colour;

void main() {
    ivec2 cell = ivec2(in_cell);
    int tile = unshrunk_tile(cell);
    vec2 corner = quad_corner();
    float sunk = max(passed(cell), 0.0) / SINK_TILES;

    // Patterns are centred on the map. The added 768 keeps the remainders positive.
    ivec2 place = cell - map_size / 2 + map_size % 2 + 768;
    ivec2 sprite = tile == ICE && sunk == 0.0 ? ICE_PATCH + place % ICE_TILES : FLOOR_PATCH + place % FLOOR_TILES;
    uvs = vec4(sprite_uv(sprite, corner), light_uv(in_cell + corner));

    // Ice keeps more of its own colour, to read as ice under any light.
    own_colour = tile == ICE && sunk == 0.0 ? 0.65 : 0.0;
    bvec4 by_lava = equal(neighbours(cell), ivec4(LAVA));
    shore_tiles = vec4(corner, 1.0 - corner) + 9.0 * vec4(not(by_lava));
    crack = sunk > 0.0 ? 0.95 : cracking(cell);

    // It is lava from the first moment, so the slab is at once too small to pass for ground.
    vec2 spoke = corner - 0.5;
    spoke = sunk > 0.0 ? turned(spoke, (chance(cell, 3) - 0.5) * 2.0 * sunk) * 0.45 * (1.0 - sunk) : spoke;
    bool edge = crack > 0.0 || any(by_lava);
    bool shown = tile != VOID && tile != LAVA && sunk < 1.0 && edge == bool(EDGE);
    gl_Position = shown ? project(in_cell + 0.5 + spoke) : NOWHERE;
}
