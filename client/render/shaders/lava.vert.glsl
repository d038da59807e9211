#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:light_map.glsl

const float NOISE_REPEAT_TILES = 17.0;

uniform sampler2D light_map;

in vec2 in_cell;

out vec2 uv;
out float seen;
out vec4 rim_tiles;  // To the void on the left, above, on the right and below; large where there is none.
flat out vec3 blend;
flat out float heat;
flat out float opacity;

void main() {
    ivec2 cell = ivec2(in_cell);
    vec2 corner = quad_corner();
    vec2 world = in_cell + corner;
    seen = 0.3 + 0.7 * textureLod(light_map, light_uv(world), 0.0).a;
    float past = passed(cell);
    float fall = falling(cell);

    // The veins drift, sway, and turn into one another as the blend of three noises goes round.
    vec2 sway = 0.22 * sin(world.yx * 0.7 + scenery_s * vec2(0.7, 0.9));
    uv = (world + sway) / NOISE_REPEAT_TILES + fract(scenery_s * vec2(0.009, -0.014));
    blend = cos(scenery_s * 0.22 + vec3(0.0, 2.094, 4.189));
    rim_tiles = vec4(corner, 1.0 - corner) + 9.0 * vec4(notEqual(neighbours(cell), ivec4(VOID)));

    // Fresh lava flares, and old lava cools before it drops.
    bool melted = past > 0.0 && unshrunk_tile(cell) != LAVA;
    heat = (melted ? 0.45 * max(1.0 - past / 0.2, 0.0) : 0.0) - 0.1 * smoothstep(-0.4, 0.0, past - lava_tiles);
    heat -= 0.5 * fall;
    opacity = 1.0 - fall * fall;

    float turn = (chance(cell, 6) - 0.5) * 1.6 * fall;
    vec2 spoke = turned(corner - 0.5, turn) * (1.0 - 0.7 * fall);
    world = fall > 0.0 ? in_cell + 0.5 + spoke + vec2(0.0, 1.2 * fall * fall) : world;
    bool shown = (past > 0.0 || unshrunk_tile(cell) == LAVA) && fall < 1.0;
    gl_Position = shown ? project(world) : NOWHERE;
}
