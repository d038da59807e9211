#version 330

uniform sampler2D sheet;

in vec2 uv;
in vec4 shade;

out vec4 pixel;

void main() {
    vec4 sprite = texture(sheet, uv);
    pixel = vec4(sprite.rgb, 1.0) * shade * sprite.a;
}
