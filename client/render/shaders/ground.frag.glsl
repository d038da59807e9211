#version 330
#include :shaders:frame.glsl
#include :shaders:sheet.glsl

in vec2 uv;
in vec3 light;
in vec4 shore_tiles;
flat in float crack;

out vec4 pixel;

void main() {
    vec4 sprite = texture(sheet, uv);
    vec2 shores = min(shore_tiles.xy, shore_tiles.zw);
    float shore = min(shores.x, shores.y);
    // A charred line makes the edge of safety plain against the glow on both sides of it.
    float charred = clamp((0.13 - shore) * 16.0, 0.0, 0.85);
    pixel = vec4(mix(with_cracks(sprite.rgb * light, sprite.a, crack), vec3(0.2, 0.06, 0.07), charred), 1.0);
}
