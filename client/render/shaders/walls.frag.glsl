#version 330
#include :shaders:frame.glsl
#include :shaders:sheet.glsl
#include :shaders:light_map.glsl

in vec2 uv;
in vec4 light;
in float opacity;
flat in float crack;

out vec4 pixel;

void main() {
    vec4 sprite = texture(sheet, uv);
    pixel = vec4(with_cracks(fogged(sprite.rgb * light.rgb, light.a), sprite.a, crack), opacity);
}
