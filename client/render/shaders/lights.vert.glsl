#version 330
#include :shaders:quad.glsl
#include :shaders:light_map.glsl

in vec4 in_light;  // x, y, radius, strength
in vec4 in_colour;

flat out vec3 source;
flat out vec3 colour;
flat out int number;

void main() {
    source = in_light.xyz;
    colour = in_colour.rgb * in_colour.a * in_light.w;
    number = gl_InstanceID;
    gl_Position = onto_light_map(in_light.xy + (quad_corner() * 2.0 - 1.0) * in_light.z);
}
