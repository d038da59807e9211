// The tiles as the front has left them. Needs frame.glsl.
uniform sampler2D tiles;
uniform sampler2D distances;

// As in maps/tiles.py.
const int VOID = 0, FLOOR = 1, WALL = 2, BRITTLE = 3, ICE = 4, LAVA = 5;

const ivec2 LEFT = ivec2(-1, 0), UP = ivec2(0, -1), RIGHT = ivec2(1, 0), DOWN = ivec2(0, 1);

// How far the front moves while a tile drops out of sight.
const float FALL_TILES = 0.15;

// How far the front has passed a cell: negative until it gets there.
float passed(ivec2 cell) {
    return texelFetch(distances, clamp(cell, ivec2(0), map_size - 1), 0).r - front;
}

int unshrunk_tile(ivec2 cell) {
    ivec2 inside = clamp(cell, ivec2(0), map_size - 1);
    return inside == cell ? int(texelFetch(tiles, inside, 0).r * 255.0 + 0.5) : VOID;
}

int tile_at(ivec2 cell) {
    int tile = unshrunk_tile(cell);
    float past = passed(cell);
    return tile == VOID || past > lava_tiles ? VOID : past > 0.0 ? LAVA : tile;
}

// To the left, up, to the right and down.
ivec4 neighbours(ivec2 cell) {
    return ivec4(tile_at(cell + LEFT), tile_at(cell + UP), tile_at(cell + RIGHT), tile_at(cell + DOWN));
}

bool is_solid(int tile) {
    return tile == WALL || tile == BRITTLE;
}

// How much of a mark shows on a cell: none off the ground, and none over the warning that it is about to melt.
float takes_marks(ivec2 cell) {
    int tile = unshrunk_tile(cell);
    return float(tile != VOID && tile != LAVA && passed(cell) < -crack_tiles);
}

// 0 for a sound tile. The warning starts strong, grows to 1 as the front arrives, and throbs.
float cracking(ivec2 cell) {
    float share = 1.0 + passed(cell) / crack_tiles;
    return share > 0.0 ? mix(0.45, 1.0, share) * (0.9 + 0.1 * sin(scenery_s * 9.0)) : 0.0;
}

// From 0 to 1 as a tile drops. The front stops just past the heart, which is then gone at once.
float falling(ivec2 cell) {
    return front < -lava_tiles ? 1.0 : clamp((passed(cell) - lava_tiles) / FALL_TILES, 0.0, 1.0);
}
