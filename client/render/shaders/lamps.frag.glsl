#version 330
#include :shaders:frame.glsl

const float FRAME_TILES = 0.29, GLASS_TILES = 0.22, BAR_TILES = 0.028;
const vec3 IRON = vec3(0.17, 0.15, 0.23);

in vec2 offset;
flat in vec3 colour;
flat in float halo;
flat in vec2 opacity;

out vec4 pixel;

float within(float tiles) {
    return clamp(tiles * tile_px + 0.5, 0.0, 1.0);
}

// Four panes in an iron frame. It lies flat, square and still, as the tiles do and nothing that can be picked up does.
void main() {
    vec2 away = abs(offset);
    float square = max(away.x, away.y), near = max(1.0 - length(offset), 0.0);
    float is_glass = within(GLASS_TILES - square) * within(min(away.x, away.y) - BAR_TILES);
    vec3 white = vec3(max(colour.r, max(colour.g, colour.b)));
    vec3 lamp = mix(IRON + 0.2 * colour, mix(colour, white, 0.75 - 2.6 * square), is_glass);
    vec4 glow = vec4(colour * halo * near * near * 1.3, 0.0);
    pixel = mix(glow, vec4(lamp, 1.0), within(FRAME_TILES - square) * opacity.y) * opacity.x;
}
