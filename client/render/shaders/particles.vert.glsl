#version 330
#include :shaders:frame.glsl
#include :shaders:noise.glsl

const float DRAG_PER_S = 4.0;

in vec4 in_line;  // It is born somewhere along this: x, y, dx, dy.
in vec4 in_life;  // birth, longest life, size, top speed
in vec2 in_fan;   // direction, spread
in vec4 in_colour;

flat out vec4 colour;
out vec3 edges_px;

// A spinning triangle that starts white-hot, then slows, shrinks and fades.
void main() {
    int corner = gl_VertexID % 3;
    ivec2 own = ivec2(gl_VertexID / 3, floatBitsToInt(in_life.x));
    float age_s = time_s - in_life.x;
    float left = 1.0 - age_s / (in_life.y * (0.6 + 0.4 * chance(own, 1)));
    float size = in_life.z * (0.7 + 0.6 * chance(own, 2)) * (0.25 + 0.75 * left);
    float turn = 6.2831853 * chance(own, 3);
    float angle = turn + (turn - 3.14) * age_s * 2.5 + float(corner) * 2.0944;
    float heading = in_fan.x + (chance(own, 4) - 0.5) * in_fan.y;
    float flown = in_life.w * (0.25 + 0.75 * chance(own, 5)) * (1.0 - exp(-DRAG_PER_S * age_s)) / DRAG_PER_S;
    vec2 middle = in_line.xy + in_line.zw * chance(own, 6) + flown * vec2(cos(heading), sin(heading));
    gl_Position = left > 0.0 ? project(middle + size * vec2(cos(angle), sin(angle))) : NOWHERE;
    edges_px = vec3(equal(ivec3(corner), ivec3(0, 1, 2))) * 1.5 * size * tile_px;

    // Partly covering and partly adding light: bright in a crowd, and still coloured over lava.
    vec3 hot = mix(in_colour.rgb, vec3(1.0), 0.3 * left * left * left);
    colour = vec4(hot, 0.68) * in_colour.a * min(left * 2.0, 1.0);
}
