#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl

uniform sampler2D light_map;

in vec3 in_decal;  // The tile, and the kind.

out vec2 uv;
out vec4 shade;

bool amid_ground(ivec2 cell) {
    float all_round = 1.0;
    for (int index = 0; index < 9; index++) {
        all_round *= takes_marks(cell + ivec2(index % 3, index / 3) - 1);
    }
    return all_round > 0.0;
}

// The tile decides the variant and the way up. Where there is ground all round, cracks and moss spread onto it.
void main() {
    ivec2 cell = ivec2(in_decal.xy);
    int kind = int(in_decal.z);
    vec2 corner = quad_corner();
    uv = sprite_uv(DECALS + ivec2(chance(cell, 12) * float(DECAL_VARIANTS), kind), corner);

    float size = kind != RUNE && amid_ground(cell) ? (kind == MOSS ? 1.5 : 1.15) + 0.3 * chance(cell, 13) : 1.0;
    float quarters = kind == RUNE ? 0.0 : floor(4.0 * chance(cell, 14));
    vec2 world = in_decal.xy + 0.5 + turned(corner - 0.5, quarters * 1.5708) * size;

    // A rune shines, and so adds more light than it covers.
    vec4 light = textureLod(light_map, light_uv(mix(in_decal.xy + 0.5, world, 0.5)), 0.0);
    vec4 shining = vec4(vec3(0.85 + 0.15 * sin(scenery_s * 1.3 + 6.28 * chance(cell, 15))), 0.55);
    shade = kind == RUNE ? shining : vec4(mix(light.rgb * LIGHT_RANGE, daylight.rgb, 0.3), 1.0);
    shade.rgb = fogged(shade.rgb, light.a);
    gl_Position = takes_marks(cell) > 0.0 ? project(world) : NOWHERE;
}
