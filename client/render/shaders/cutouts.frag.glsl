#version 330
#include :shaders:cutouts.glsl

uniform sampler2D cutouts;

in vec2 point;
flat in vec4 limits;
flat in vec2 origin;
flat in vec4 style;
flat in vec3 fill;
flat in vec3 first;
flat in vec3 second;
flat in vec3 third;
flat in vec3 outline;

out vec4 pixel;

void main() {
    vec2 straight = twisted(point, -twist(style.x, length(point)));
    vec2 texel = clamp(origin + straight * TEXELS_A_UNIT, limits.xy, limits.zw);
    vec4 fields = textureLod(cutouts, texel / vec2(textureSize(cutouts, 0)), 0.0);
    vec4 inside_px = (fields - 0.5) * 2.0 * REACH_UNITS * style.y;

    vec3 inlaid = clamp(inside_px.gba + 0.5, 0.0, 1.0);
    vec3 paint = mix(mix(mix(fill, first, inlaid.x), second, inlaid.y), third, inlaid.z);
    float covered = clamp(inside_px.r + style.z + 0.5, 0.0, 1.0);
    float painted = clamp(inside_px.r - style.z + 0.5, 0.0, 1.0);
    pixel = vec4(paint * painted + outline * (covered - painted), covered) * style.w;
}
