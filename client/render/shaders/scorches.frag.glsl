#version 330
#include :shaders:frame.glsl
#include :shaders:tiles.glsl

uniform sampler2D lava_noise;

in vec2 offset;
in vec2 world;
flat in float soot;
flat in float heat;

out vec4 pixel;

void main() {
    // Noise that changes mostly with the direction makes streaks, as of a blast.
    float away = length(offset);
    vec4 noise = texture(lava_noise, offset / (away + 0.35) * 0.1 + world / 45.0) - 0.5;
    float burnt = clamp((1.0 - away) * (1.9 + 1.5 * noise.a + 1.8 * noise.r) - 0.15, 0.0, 1.0);
    float glow = heat * burnt * burnt * clamp(1.1 - away + 1.2 * noise.a, 0.0, 1.0);
    vec3 embers = vec3(1.3, 0.8 * heat * (1.0 - away), 0.06) * glow;
    pixel = (vec4(0.03, 0.02, 0.03, 1.0) * burnt * soot + vec4(embers, 0.0)) * takes_marks(ivec2(floor(world)));
}
