#version 330
#include :shaders:frame.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl

uniform sampler2D light_map;

in vec4 uvs;
in vec4 shore_tiles;
flat in float crack;
flat in float own_colour;

out vec4 pixel;

void main() {
    vec4 sprite = texture(sheet, uvs.xy);
    vec4 light = texture(light_map, uvs.zw);
    vec3 shed = mix(light.rgb * LIGHT_RANGE, vec3(dot(light.rgb, vec3(0.42)) + 0.2), own_colour);
    // The warning shows through the fog, since it is no secret and wizards are pushed there.
    vec3 colour = with_cracks(fogged(sprite.rgb * shed, light.a), sprite.a, crack);

    // A charred line makes the edge of safety plain against the glow on both sides of it.
    vec2 shores = min(shore_tiles.xy, shore_tiles.zw);
    float charred = clamp((0.13 - min(shores.x, shores.y)) * 16.0, 0.0, 0.85);
    pixel = vec4(mix(colour, vec3(0.16, 0.035, 0.035), charred), 1.0);
}
