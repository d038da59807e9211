#version 330
// With neither of these, it draws the sides.
#define SHADOWS 0
#define TOPS 0
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:tiles.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl
#include :shaders:lean.glsl

const float BEVEL = 0.14;
const vec2 SHADOW_TILES = vec2(0.4, 0.55);
const vec2 QUAD[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 0), vec2(0, 1), vec2(1, 1));

uniform sampler2D light_map;

in vec2 in_cell;

out vec2 uv;
out vec4 light;  // With how much of it is seen.
out float opacity;
flat out float crack;

// Paler than the ground's light, and never black, so that a wall stands out in any colour and in the dark.
vec4 light_at(vec2 world) {
    vec4 light = textureLod(light_map, light_uv(world), 0.0);
    return vec4(light.rgb * 1.05 + dot(light.rgb, vec3(0.2)) + 0.2 + 0.16 * daylight.rgb, light.a);
}

void main() {
    ivec2 cell = ivec2(in_cell);
    int tile = tile_at(cell);
    ivec2 top_sprite = tile == BRITTLE ? BRITTLE_TOP : WALL_TOP;
    bool shown = is_solid(tile);
    vec2 world;
    opacity = 1.0;
    crack = SHADOWS == 1 ? 0.0 : cracking(cell);

    if (TOPS == 1) {
        vec2 corner = quad_corner();
        vec4 cropped = BEVEL * vec4(equal(neighbours(cell), ivec4(tile)));
        bool pillar = tile == WALL && cropped == vec4(0.0);
        uv = sprite_uv(pillar ? PILLAR_TOP : top_sprite, mix(cropped.xy, 1.0 - cropped.zw, corner));
        light = light_at(in_cell + corner);
        world = in_cell + corner + lean(in_cell + corner);
    } else {
        // Two quads, each swept from one edge of the cell: at most one side shows along each axis.
        vec2 corner = QUAD[gl_VertexID % 6];
        vec2 axis = gl_VertexID < 6 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        float outwards = SHADOWS == 1 || dot(lean(in_cell + 0.5), axis) < 0.0 ? 1.0 : -1.0;
        vec2 foot = in_cell + axis * max(outwards, 0.0) + axis.yx * corner.x;
        int facing = tile_at(cell + ivec2(axis * outwards));
        shown = shown && !is_solid(facing);
        uv = sprite_uv(top_sprite + DOWN, vec2(corner.x, 1.0 - corner.y));
        if (SHADOWS == 1) {
            shown = shown && facing != VOID && facing != LAVA;
            light = vec4(0.0);
            opacity = 0.55 * (1.0 - corner.y);
            world = foot + SHADOW_TILES * corner.y;
        } else {
            // A corner belongs to two sides, so each takes the light of the ground in front of it.
            light = light_at(foot + 0.5 * axis * outwards);
            light.rgb *= mix(0.62, 1.0, corner.y) * (1.0 - 0.18 * axis.x * outwards);
            world = foot + lean(foot) * corner.y;
        }
    }
    gl_Position = shown ? project(world) : NOWHERE;
}
