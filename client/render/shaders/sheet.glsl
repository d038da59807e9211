// The sprite sheet: a row for each theme, with the columns that scripts/art/tile_sheet.py paints. Needs frame.glsl.
uniform sampler2D sheet;

const int FLOOR_SPRITES = 0, ICE_SPRITES = 8, WALL_TOP = 11, BRITTLE_TOP = 13, CLIFF = 15;
const float SPRITE_PX = 128.0;

// `inside` runs from 0 to 1 across the sprite. It stays clear of the edges, where filtering would reach a neighbour.
vec2 sprite_uv(int column, vec2 inside) {
    float inset = 0.5 / min(tile_px, SPRITE_PX);
    vec2 sprites = vec2(textureSize(sheet, 0)) / SPRITE_PX;
    return (vec2(column, theme) + mix(vec2(inset), vec2(1.0 - inset), inside)) / sprites;
}

// Sprites are transparent along their cracks, which open and glow as `crack` grows.
vec3 with_cracks(vec3 colour, float alpha, float crack) {
    float open = clamp(((1.0 - alpha) * 1.25 - 1.0 + crack) * 2.2, 0.0, 1.0) * min(crack * 4.0, 1.0);
    vec3 scorched = mix(colour, vec3(0.42, 0.09, 0.05), crack * 0.7);
    return mix(scorched, vec3(1.0, 0.2 + 0.6 * open * crack, 0.05 + 0.15 * open), open);
}
