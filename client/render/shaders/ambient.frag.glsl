#version 330
#include :shaders:frame.glsl
#include :shaders:noise.glsl
#include :shaders:tiles.glsl
#include :shaders:light_map.glsl

out vec4 light;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) - int(LIGHT_BORDER);

    // The share of land in the sixteen tiles around the corner, the nearest counting most.
    float land = 0.0;
    for (int index = 0; index < 16; index++) {
        ivec2 offset = ivec2(index & 3, index >> 2) - 2;
        vec2 weights = (2.5 - abs(vec2(offset) + 0.5)) / 6.0;
        land += tile_at(corner + offset) != VOID ? weights.x * weights.y : 0.0;
    }

    vec4 noise = generators(vec2(corner) * 1.2, scenery_s);
    vec3 tint = 1.0 + daylight.a * (noise.rgb - 0.5) * vec3(1.3, 0.8, 0.8);
    light = vec4(daylight.rgb * tint * mix(0.88, 1.0, smoothstep(0.2, 0.5, noise.a)) / LIGHT_RANGE, land);
}
