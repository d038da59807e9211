#version 330
#define EDGE 0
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
    vec3 shed = mix(light.rgb * LIGHT_RANGE, vec3(dot(light.rgb, vec3(0.42)) + 0.26), own_colour);
    vec3 colour = fogged(sprite.rgb * shed, light.a);
#if EDGE
    // The warning shows through the fog, since it is no secret and wizards are pushed there.
    colour = with_cracks(colour, sprite.a, crack);
    // A charred line makes the edge of safety plain against the glow on both sides of it.
    vec2 shores = min(shore_tiles.xy, shore_tiles.zw);
    colour = mix(colour, vec3(0.13, 0.03, 0.03), clamp((0.14 - min(shores.x, shores.y)) * 16.0, 0.0, 0.88));
#endif
    pixel = vec4(colour, 1.0);
}
