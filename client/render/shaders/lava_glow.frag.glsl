#version 330
#include :shaders:frame.glsl
#include :shaders:tiles.glsl
#include :shaders:sight.glsl
#include :shaders:light_map.glsl

flat in vec3 source;

out vec4 light;

// One tile of lava's share of the glow, which has the alpha to itself. Its rays are too short to need sightlines.
void main() {
    vec2 world = place_of_texel(gl_FragCoord.xy);
    float near = max(1.0 - distance(world, source.xy) / source.z, 0.0);
    vec2 offset = clear_of_walls(world) - source.xy + 1e-4;
    float away = near > 0.0 ? length(offset) : 0.0;
    light = vec4(0.0, 0.0, 0.0, free_run(source.xy, normalize(offset), away) < away ? 0.0 : 1.3 * near * near * near);
}
