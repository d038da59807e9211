#version 330

uniform sampler2D sheet;

in vec2 uv;
in float depth;
flat in float heat;

out vec4 pixel;

void main() {
    vec3 rock = texture(sheet, uv).rgb;
    float glow = heat * pow(max(1.0 - depth, 0.0), 3.0);
    pixel = vec4(rock * (mix(1.15, 0.3, depth) + glow * vec3(1.7, 0.35, -0.5)), 1.0);
}
