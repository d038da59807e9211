#version 330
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
    float away = min(distance(world, source.xy) / source.z, 1.0);
    // A bright heart, and a long skirt in which shadows can show.
    float strength = 1.6 * (1.0 - away * away) * (1.0 - away * away) / (1.0 + 3.0 * away * away);
    light = vec4(colour * strength * share_in_sight(number, clear_of_walls(world) - source.xy), 0.0);
}
