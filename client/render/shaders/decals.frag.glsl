#version 330
#include :shaders:frame.glsl
#include :shaders:tiles.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl

uniform sampler2D light_map;

in vec2 uv;
in vec2 world;
flat in float own_light;

out vec4 pixel;

void main() {
    vec4 sprite = texture(sheet, uv);
    vec4 light = texture(light_map, light_uv(world));
    // A rune shines, and so adds more light than it covers.
    vec4 shed = own_light > 0.0 ? vec4(vec3(own_light), 0.55) : vec4(light.rgb * LIGHT_RANGE, 1.0);
    pixel = vec4(fogged(sprite.rgb * shed.rgb, light.a), shed.a) * sprite.a * takes_marks(ivec2(floor(world)));
}
