#version 330
#include :shaders:frame.glsl
#include :shaders:sheet.glsl

in vec2 uv;
in vec4 light;
flat in float crack;

out vec4 pixel;

void main() {
    vec4 sprite = texture(sheet, uv);
    pixel = vec4(with_cracks(sprite.rgb * light.rgb, sprite.a, crack), light.a);
}
