#version 330
#include :shaders:frame.glsl
#include :shaders:light_map.glsl

uniform sampler2D sheet;
uniform sampler2D lava_noise;

in vec2 uv;
in vec2 flow_uv;
in float depth;
in float seen;
flat in float heat;

out vec4 pixel;

void main() {
    float glow = heat * pow(max(1.0 - depth, 0.0), 3.0);
    vec3 light = mix(1.15, 0.3, depth) * (0.4 + 0.6 * daylight.rgb) + glow * vec3(1.2, 0.2, -0.4);
    vec3 rock = texture(sheet, uv).rgb * light;
    // Lava spills over the edge in tongues, which thin and cool on the way down.
    float spill = heat * (1.9 * texture(lava_noise, flow_uv).r - 0.8 - 0.9 * depth);
    vec3 molten = vec3(0.45, 0.06, 0.03) + spill * vec3(0.9, 0.4, 0.05);
    pixel = vec4(fogged(mix(rock, molten, clamp(spill * 9.0, 0.0, 1.0)), 0.3 + 0.7 * seen), 1.0);
}
