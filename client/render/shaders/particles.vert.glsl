#version 330
#include :shaders:frame.glsl

const float DRAG_PER_S = 4.0;

in vec4 in_motion;  // x, y, and the velocity at birth
in vec4 in_life;    // birth, life, size, angle
in vec4 in_colour;

flat out vec4 colour;
out vec3 edges_px;

// A spinning triangle that starts white-hot, then slows, shrinks and fades.
void main() {
    float age_s = time_s - in_life.x;
    float left = 1.0 - age_s / in_life.y;
    int corner = gl_VertexID % 3;
    float angle = in_life.w + (in_life.w - 3.14) * age_s * 2.5 + float(corner) * 2.0944;
    float size = in_life.z * (0.25 + 0.75 * left);
    vec2 middle = in_motion.xy + in_motion.zw * (1.0 - exp(-DRAG_PER_S * age_s)) / DRAG_PER_S;
    gl_Position = left > 0.0 ? project(middle + size * vec2(cos(angle), sin(angle))) : NOWHERE;
    edges_px = vec3(equal(ivec3(corner), ivec3(0, 1, 2))) * 1.5 * size * tile_px;

    // Partly covering and partly adding light: bright in a crowd, and still coloured over lava.
    vec3 hot = mix(in_colour.rgb, vec3(1.0), 0.3 * left * left * left);
    colour = vec4(hot, 0.68) * in_colour.a * min(left * 2.0, 1.0);
}
