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
out vec3 light;
out vec4 shore_tiles;  // To the lava on the left, above, on the right and below; large where there is none.
flat out float crack;

void main() {
    ivec2 cell = ivec2(in_cell);
    int tile = tile_at(cell);
    vec2 corner = quad_corner();

    // The first four floors are plain slabs. The others catch the eye, so they are rare.
    float pick = chance(cell, 0);
    int floor_sprite = FLOOR_SPRITES + int(chance(cell, 1) * 4.0) + (pick > 0.86 ? 4 : 0);
    uv = sprite_uv(tile == ICE ? ICE_SPRITES + int(pick * 3.0) : floor_sprite, corner);

    light = textureLod(light_map, light_uv(in_cell + corner), 0.0).rgb * LIGHT_RANGE;
    // Ice keeps more of its own colour, to read as ice under any tint.
    light = tile == ICE ? mix(light, vec3(0.8), 0.4) : light * (0.95 + 0.1 * chance(cell, 2));
    shore_tiles = vec4(corner, 1.0 - corner) + 9.0 * vec4(notEqual(neighbours(cell), ivec4(LAVA)));
    crack = cracking(cell);
    gl_Position = tile == VOID || tile == LAVA ? NOWHERE : project(in_cell + corner);
}
