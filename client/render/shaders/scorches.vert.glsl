#version 330
#include :shaders:frame.glsl
#include :shaders:quad.glsl

const float LIFE_S = 20.0;  // As in decals.py.
const float GLOW_S = 1.6;

in vec4 in_scorch;  // x, y, radius, birth

out vec2 offset;
out vec2 world;
flat out float soot;
flat out float heat;

void main() {
    float age_s = time_s - in_scorch.w;
    offset = quad_corner() * 2.0 - 1.0;
    world = in_scorch.xy + offset * in_scorch.z;
    soot = 0.68 * (1.0 - smoothstep(0.15 * LIFE_S, LIFE_S, age_s));
    heat = max(1.0 - age_s / GLOW_S, 0.0);
    gl_Position = age_s < LIFE_S ? project(world) : NOWHERE;
}
