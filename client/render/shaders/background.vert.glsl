#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:light_map.glsl

uniform ivec2 grid;
uniform vec2 view_squares;
uniform float square_px;
uniform bool under_island;
uniform sampler2D ambient_map;

const float PARALLAX = 0.3;
const vec2 SHADOW_OFFSET_TILES = vec2(0.4, 1.5);

out vec3 colour;
out vec4 edges_px;  // To the left, top, right and bottom edges.

vec2 clip_of(vec2 squares) {
    return squares / view_squares * vec2(2.0, -2.0);
}

vec2 world_of(vec2 clip) {
    return (clip - to_clip.zw) / to_clip.xy;
}

// Not filling the squares that land covers saves a software rasteriser much work. No hole fits between the nine points.
bool hidden(vec2 middle, float side) {
    bool covered = under_island && side * square_px < 2.0 * tile_px;
    for (int index = 0; index < 9; index++) {
        vec2 point = middle + (vec2(index % 3, index / 3) - 1.0) * 0.5 * side;
        covered = covered && tile_at(ivec2(floor(world_of(clip_of(point))))) != VOID;
    }
    return covered;
}

void main() {
    vec2 scroll = camera * PARALLAX;
    int number = gl_VertexID >> 2;
    ivec2 square = ivec2(number % grid.x, number / grid.x) - grid / 2 + ivec2(floor(scroll));
    vec4 noise = generators(vec2(square), scenery_s);
    float height = (noise.r + noise.g + noise.b) / 3.0;

    // A higher square is nearer: larger, and further from the middle of the view.
    vec2 middle = (vec2(square) + 0.5 - scroll) * (0.93 + 0.16 * height);
    float side = mix(0.76, 1.02, smoothstep(0.15, 0.8, height));
    vec2 corner = quad_corner();
    vec2 clip = clip_of(middle + (corner - 0.5) * side);
    gl_Position = hidden(middle, side) ? NOWHERE : vec4(clip, 0.0, 1.0);
    edges_px = vec4(corner, 1.0 - corner) * side * square_px;

    float land_near = textureLod(ambient_map, ambient_uv(world_of(clip) - SHADOW_OFFSET_TILES), 0.0).a;
    float shadow = under_island ? 0.8 * land_near : 0.0;
    float spots = mix(0.42, 1.0, smoothstep(0.2, 0.55, noise.a));
    float sheen = 1.06 - 0.06 * corner.x - 0.1 * corner.y;
    colour = (vec3(0.04, 0.04, 0.07) + pow(noise.rgb, vec3(1.3)) * vec3(0.44, 0.42, 0.54)) * spots * sheen;
    colour *= 1.0 - shadow;
}
