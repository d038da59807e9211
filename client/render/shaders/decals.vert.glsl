#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:sheet.glsl

in vec3 in_decal;  // The tile, and the kind.

out vec2 uv;
out vec2 world;
flat out float own_light;

// The tile decides the variant, and how a crack or moss is turned. Those spread beyond it, so that patches join up.
void main() {
    ivec2 cell = ivec2(in_decal.xy);
    int kind = int(in_decal.z);
    vec2 corner = quad_corner();
    uv = sprite_uv(DECALS + ivec2(chance(cell, 12) * float(DECAL_VARIANTS), kind), corner);

    float size = kind == MOSS ? 1.55 + 0.55 * chance(cell, 13) : kind == CRACK ? 1.35 + 0.4 * chance(cell, 13) : 1.1;
    float angle = kind == RUNE ? 0.0 : (chance(cell, 14) - 0.5) * 2.0;
    world = in_decal.xy + 0.5 + turned(corner - 0.5, angle) * size;
    own_light = kind == RUNE ? 0.85 + 0.15 * sin(scenery_s * 1.3 + 6.28 * chance(cell, 15)) : 0.0;
    gl_Position = takes_marks(cell) > 0.0 ? project(world) : NOWHERE;
}
