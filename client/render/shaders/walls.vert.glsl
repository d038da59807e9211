#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:tiles.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl

const int SHADOWS = 0, SIDES = 1, TOPS = 2;
const float BEVEL = 0.14;
const vec2 SHADOW_TILES = vec2(0.6, 0.75);
const vec2 QUAD[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 0), vec2(0, 1), vec2(1, 1));

uniform int layer;
uniform sampler2D light_map;

in vec2 in_cell;

out vec2 uv;
out vec4 light;
flat out float crack;

// From a point on the ground to the point above it on a wall's top: away from the camera, and a little upwards.
vec2 lean(vec2 world) {
    return (world - camera) * 0.62 / max(view_tiles, 16.0) - vec2(0.0, 0.34);
}

vec3 light_at(vec2 world) {
    return mix(textureLod(light_map, light_uv(world), 0.0).rgb * LIGHT_RANGE, vec3(1.0), 0.5);
}

void main() {
    ivec2 cell = ivec2(in_cell);
    int tile = tile_at(cell);
    int top_sprite = tile == BRITTLE ? BRITTLE_TOP : WALL_TOP;
    bool shown = is_solid(tile);
    vec2 world;
    crack = layer == SHADOWS ? 0.0 : cracking(cell);

    if (layer == TOPS) {
        vec2 corner = quad_corner();
        vec4 cropped = BEVEL * vec4(equal(neighbours(cell), ivec4(tile)));
        uv = sprite_uv(top_sprite, mix(cropped.xy, 1.0 - cropped.zw, corner));
        light = vec4(light_at(in_cell + corner), 1.0);
        world = in_cell + corner + lean(in_cell + corner);
    } else {
        // Two quads, each swept from one edge of the cell: at most one side shows along each axis.
        vec2 corner = QUAD[gl_VertexID % 6];
        vec2 axis = gl_VertexID < 6 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        float outwards = layer == SHADOWS || dot(lean(in_cell + 0.5), axis) < 0.0 ? 1.0 : -1.0;
        vec2 foot = in_cell + axis * max(outwards, 0.0) + axis.yx * corner.x;
        int facing = tile_at(cell + ivec2(axis * outwards));
        shown = shown && !is_solid(facing);
        uv = sprite_uv(top_sprite + 1, vec2(corner.x, 1.0 - corner.y));
        if (layer == SHADOWS) {
            shown = shown && facing != VOID && facing != LAVA;
            light = vec4(0.0, 0.0, 0.0, 0.62 * (1.0 - corner.y));
            world = foot + SHADOW_TILES * corner.y;
        } else {
            light = vec4(light_at(foot) * mix(0.55, 0.95, corner.y) * (1.0 - 0.22 * axis.x * outwards), 1.0);
            world = foot + lean(foot) * corner.y;
        }
    }
    gl_Position = shown ? project(world) : NOWHERE;
}
