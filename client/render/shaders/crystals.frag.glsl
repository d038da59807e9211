#version 330
#include :shaders:frame.glsl

const vec2 GEM = vec2(0.24, 0.37);  // Half its size, in halo radii.

in vec2 offset;
flat in vec3 colour;
flat in float ridge;
flat in float halo;
flat in float opacity;

out vec4 pixel;

void main() {
    vec2 inside = offset / GEM;
    float sharpness = tile_px * GEM.x;
    float depth = 1.0 - abs(inside.x) - abs(inside.y);

    // Four facets meet on a ridge, which wanders as the crystal turns.
    float right = clamp((inside.x - ridge * (1.0 - abs(inside.y))) * sharpness + 0.5, 0.0, 1.0);
    float lower = clamp(inside.y * sharpness + 0.5, 0.0, 1.0);
    vec3 white = vec3(max(colour.r, max(colour.g, colour.b)));
    vec3 facet = mix(colour, white, mix(0.9, 0.45, right) * mix(1.0, 0.4, lower));
    facet *= 1.0 - 0.2 * right * lower;

    float near = max(1.0 - length(offset), 0.0);
    vec4 glow = vec4(colour * halo * near * near * 1.6, 0.0);
    vec4 rimmed = mix(glow, vec4(colour * 0.3, 1.0), 0.8 * clamp((depth + 0.2) * sharpness + 0.5, 0.0, 1.0));
    pixel = mix(rimmed, vec4(facet, 1.0), clamp(depth * sharpness + 0.5, 0.0, 1.0)) * opacity;
}
