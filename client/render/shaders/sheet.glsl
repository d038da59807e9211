// The theme's sprite sheet, as scripts/art/tile_sheet.py paints it. Needs frame.glsl.
uniform sampler2D sheet;

// Floor and ice are square patches of several tiles, which repeat. Decals have a row for each kind.
const ivec2 FLOOR_PATCH = ivec2(0, 0), ICE_PATCH = ivec2(6, 0), DECALS = ivec2(6, 3);
const int FLOOR_TILES = 6, ICE_TILES = 3, DECAL_VARIANTS = 3;
const int CRACK = 0, MOSS = 1, RUNE = 2;
// A wall's side is below its top.
const ivec2 WALL_TOP = ivec2(9, 0), BRITTLE_TOP = ivec2(9, 2), PILLAR_TOP = ivec2(9, 4), CLIFF = ivec2(9, 5);
const vec2 SPRITES = vec2(10.0, 6.0);
const float SPRITE_PX = 128.0;

// `inside` runs from 0 to 1 across the sprite. It stays clear of the edges, where filtering would reach a neighbour.
vec2 sprite_uv(ivec2 sprite, vec2 inside) {
    float inset = 0.5 / min(tile_px, SPRITE_PX);
    return (vec2(sprite) + mix(vec2(inset), vec2(1.0 - inset), inside)) / SPRITES;
}

// Sprites are transparent along their cracks, which open and glow as `crack` grows.
vec3 with_cracks(vec3 colour, float alpha, float crack) {
    float open = clamp(((1.0 - alpha) * 1.25 - 1.0 + crack) * 2.2, 0.0, 1.0) * min(crack * 4.0, 1.0);
    vec3 scorched = mix(colour, vec3(0.3, 0.08, 0.07), crack * 0.78);
    return mix(scorched, vec3(1.0, 0.2 + 0.6 * open * crack, 0.05 + 0.15 * open), open);
}
