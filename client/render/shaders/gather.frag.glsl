#version 330
#include :shaders:frame.glsl
#include :shaders:tiles.glsl
#include :shaders:sight.glsl
#include :shaders:light_map.glsl

const int MOST_EYES = 8;  // As in fog.py.
const vec3 LAVA_LIGHT = vec3(1.5, 0.5, 0.05);
const float KNEE = 1.15;

uniform sampler2D ambient_map;
uniform sampler2D baked_map;
uniform int eye_count;  // Negative with no fog.
uniform vec2 eyes[MOST_EYES];

out vec4 light;

void main() {
    vec2 world = place_of_texel(gl_FragCoord.xy);
    vec4 baked = texelFetch(baked_map, ivec2(gl_FragCoord.xy), 0);
    float glow = (1.0 - exp(-0.62 * baked.a)) * (1.0 + 0.07 * sin(scenery_s * 1.7 + 0.8 * (world.x + world.y)));

    // Strong light takes the place of some of the ambient, or its colour would wash out on a bright map.
    vec3 shed = baked.rgb + LAVA_LIGHT * glow;
    float strongest = max(shed.r, max(shed.g, shed.b));
    vec3 colour = textureLod(ambient_map, ambient_uv(world), 0.0).rgb * LIGHT_RANGE / (1.0 + 0.8 * strongest) + shed;

    // Past the knee it grows ever more slowly, and keeps its hue.
    float peak = max(max(colour.r, max(colour.g, colour.b)), KNEE);
    colour *= (KNEE + 0.75 * (1.0 - exp((KNEE - peak) / 0.75))) / peak;

    float seen = float(eye_count < 0);
    vec2 judged = clear_of_walls(world);
    for (int eye = 0; eye < eye_count && seen < 1.0; eye++) {
        seen = max(seen, share_in_sight(eye, judged - eyes[eye]));
    }
    light = vec4(colour / LIGHT_RANGE, seen);
}
