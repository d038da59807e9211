// Line of sight. Needs tiles.glsl.
uniform sampler2D sightlines;

// As in sightlines.py.
const int DIRECTIONS = 512, MOST_SOURCES = 512;
const float TURN = 6.2831853;

// How far a ray gets before a wall, up to `reach`. Its first tile never stops it, as lights stand on walls.
float free_run(vec2 from, vec2 heading, float reach) {
    ivec2 cell = ivec2(floor(from));
    vec2 forwards = step(0.0, heading);
    ivec2 stride = ivec2(forwards) * 2 - 1;
    vec2 per_tile = 1.0 / max(abs(heading), 1e-6);
    vec2 next = abs(vec2(cell) + forwards - from) * per_tile;
    float run = min(next.x, next.y);
    while (run < reach) {
        bool across = next.x < next.y;
        cell += across ? ivec2(stride.x, 0) : ivec2(0, stride.y);
        next += across ? vec2(per_tile.x, 0.0) : vec2(0.0, per_tile.y);
        reach = is_solid(tile_at(cell)) ? run : reach;
        run = min(next.x, next.y);
    }
    return reach;
}

// A point on a wall's face is neither inside nor outside, so it is judged a little way out in the open.
vec2 clear_of_walls(vec2 world) {
    vec2 open = vec2(0.0);
    for (int index = 0; index < 4; index++) {
        vec2 side = vec2(index & 1, index >> 1) - 0.5;
        open += is_solid(tile_at(ivec2(floor(world + 0.5 * side)))) ? vec2(0.0) : side;
    }
    return world + 0.22 * sign(open);
}

// From 0 to 1. It asks a few neighbouring sightlines, so that a shadow's edge is soft, and softer further off.
float share_in_sight(int source, vec2 offset) {
    float away = length(offset);
    float direction = (atan(offset.y, offset.x + 1e-6) / TURN + 1.0) * float(DIRECTIONS);
    float spread = min(0.11 / max(away, 1.0) + 0.005, 0.06) / TURN * float(DIRECTIONS);
    float share = 0.0;
    for (int tap = -2; tap <= 2; tap++) {
        int column = int(direction + spread * float(tap)) & (DIRECTIONS - 1);
        share += clamp((texelFetch(sightlines, ivec2(column, source), 0).r - away) * 4.0 + 1.0, 0.0, 1.0);
    }
    return share / 5.0;
}
