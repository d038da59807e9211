#version 330
#define SHADOWS 0
#include :shaders:frame.glsl
#include :shaders:tiles.glsl
#include :shaders:sight.glsl
#include :shaders:light_map.glsl

flat in vec3 source;
flat in vec3 colour;
flat in int number;

out vec4 light;

void main() {
    vec2 world = place_of_texel(gl_FragCoord.xy);
    vec2 offset = (world - source.xy) / source.z;
    float near = max(1.0 - dot(offset, offset), 0.0);
    float strength = 0.8 * near * near * near;
    if (SHADOWS == 1 && number < MOST_SOURCES) {
        strength *= share_in_sight(number, clear_of_walls(world) - source.xy);
    }
    light = vec4(colour * strength, 0.0);
}
