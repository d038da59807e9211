#version 330
#define FINE 0
#include :shaders:light_map.glsl

uniform sampler2D lava_noise;

in vec2 uv;
in float seen;
in vec4 rim_tiles;
flat in vec3 blend;
flat in float heat;
flat in float opacity;

out vec4 pixel;

void main() {
    vec4 noise = texture(lava_noise, uv) - 0.5;
    // Veins run where the blended noise crosses zero, with plates of crust between them.
    float vein = 1.0 / (1.0 + 6.5 * abs(dot(noise.rgb, blend)));
    vec2 rims = min(rim_tiles.xy, rim_tiles.zw);
    float crust = clamp(1.0 - min(rims.x, rims.y) * 5.0, 0.0, 1.0);
    float warmth = vein + heat + noise.a * 0.13 - 0.3 * crust;
    if (FINE == 1) {
        vec4 ripples = texture(lava_noise, uv * 3.0 + 0.05 * noise.rg) - 0.5;
        warmth += 0.17 / (1.0 + 14.0 * abs(dot(ripples.gbr, blend))) - 0.07 + 0.1 * ripples.a * vein;
    }
    vec3 colour = clamp(vec3(1.9, 1.25, 0.65) * (warmth - vec3(0.03, 0.36, 0.62)), vec3(0.3, 0.05, 0.04), vec3(1.0));
    pixel = vec4(fogged(colour, seen), 1.0) * opacity;
}
