#version 330
#include :shaders:shapes.glsl

uniform sampler2D lettering;

in vec3 local;
flat in int kind;
flat in vec4 size;
flat in vec3 detail;
flat in vec4 fill;
flat in vec4 outline;

out vec4 pixel;

// Each of these gives the distance in pixels beyond the shape's edge, negative inside.

float box() {
    vec2 past = abs(local.xy) - size.xy + size.z;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - size.z;
}

// A software rasteriser works out every kind of shape at every pixel, and `atan` and `cos` were a third of that.
// These polynomials are within a thousandth of them.
float ngon(float from_centre) {
    vec2 away = abs(local.xy);
    float tangent = (away.y - away.x) / (away.x + away.y + 1e-6), square = tangent * tangent;
    float angle = 0.785398 + tangent * (0.995354 + square * (0.079331 * square - 0.288679));
    float from_side = (fract((local.x < 0.0 ? 3.141593 - angle : angle) * detail.y) - 0.5) * detail.x;
    square = from_side * from_side;
    return from_centre * (1.0 + square * (0.0402 * square - 0.5)) - detail.z;
}

float arc(float from_centre) {
    float band = max(from_centre - size.x, size.x - detail.z - from_centre);
    bool whole = detail.x < -0.99999;
    return whole ? band : max(band, abs(local.y) * detail.x - local.x * detail.y);
}

void main() {
    float from_centre = length(local.xy);
    if (kind == TEXT) {
        pixel = fill * texelFetch(lettering, ivec2(local.xy), 0);
    } else if (kind == GLOW) {
        float near = max(1.0 - from_centre * detail.x, 0.0);
        pixel = fill * near * near;
    } else {
        float beyond = kind == BOX ? box()
            : kind == NGON ? ngon(from_centre)
            : kind == ARC ? arc(from_centre)
            : max(local.x, max(local.y, local.z));
        float covered = clamp(0.5 - beyond, 0.0, 1.0);
        float filled = clamp(0.5 - beyond - size.w, 0.0, 1.0);
        float light = kind == BOX ? 1.0 - local.y * detail.x : 1.0;
        pixel = vec4(fill.rgb * light, fill.a) * filled + outline * (covered - filled);
    }
}
