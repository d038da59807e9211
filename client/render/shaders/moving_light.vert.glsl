#version 330
#include :shaders:quad.glsl
#include :shaders:light_map.glsl

in vec4 in_light;  // x, y, radius, strength
in vec4 in_colour;

out vec2 offset;
flat out vec3 colour;

void main() {
    offset = quad_corner() * 2.0 - 1.0;
    colour = in_colour.rgb * in_colour.a * in_light.w * 0.8;
    gl_Position = onto_light_map(in_light.xy + offset * in_light.z);
}
