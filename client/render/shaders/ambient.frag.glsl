#version 330
#include :shaders:frame.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:light_map.glsl

const vec3 AMBIENT = vec3(0.33, 0.42, 0.68);
const vec3 TINT = vec3(0.62, 0.42, 0.52);
const vec3 LAVA_LIGHT = vec3(1.9, 0.36, -0.95);

out vec4 light;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) - int(LIGHT_BORDER);

    // The shares of the sixteen tiles around the corner, the nearest counting most.
    float lava = 0.0, land = 0.0;
    for (int index = 0; index < 16; index++) {
        ivec2 offset = ivec2(index & 3, index >> 2) - 2;
        vec2 weights = (2.5 - abs(vec2(offset) + 0.5)) / 6.0;
        int tile = tile_at(corner + offset);
        lava += tile == LAVA ? weights.x * weights.y : 0.0;
        land += tile != VOID ? weights.x * weights.y : 0.0;
    }

    vec4 noise = generators(vec2(corner) * 1.2, time_s);
    // A map's own baked light belongs here, as one more factor.
    vec3 colour = (AMBIENT + TINT * noise.rgb) * mix(0.86, 1.0, smoothstep(0.2, 0.5, noise.a));
    light = vec4((colour + LAVA_LIGHT * lava) / LIGHT_RANGE, land);
}
