// From 0 to 1, always the same for a cell and a seed.
float chance(ivec2 cell, int seed) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u ^ uint(seed) * 0xC2B2AE3Du;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return float(bits >> 8) / 16777216.0;
}

float slope(ivec2 cell, ivec2 corner, vec2 inside, int seed) {
    // Parabolas stand in for the cosine and the sine of a chance heading. A square of the background takes 32 pairs.
    vec2 phase = 0.5 - fract(chance(cell + corner, seed) + vec2(0.25, 0.0));
    return dot(7.7 * phase * (1.0 - 2.0 * abs(phase)), inside - vec2(corner));
}

float perlin(vec2 point, int seed) {
    ivec2 cell = ivec2(floor(point));
    vec2 inside = fract(point);
    vec2 ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    float upper = mix(slope(cell, ivec2(0, 0), inside, seed), slope(cell, ivec2(1, 0), inside, seed), ease.x);
    float lower = mix(slope(cell, ivec2(0, 1), inside, seed), slope(cell, ivec2(1, 1), inside, seed), ease.x);
    return mix(upper, lower, ease.y);
}

// Two octaves, from 0 to 1. Each generator's lattice is shifted, or all would be grey at the same points.
float generator(vec2 point, int seed) {
    point += vec2(0.37, 0.61) * float(seed);
    return clamp(0.5 + 0.85 * perlin(point, seed) + 0.4 * perlin(point * 2.0 + 0.5, seed + 8), 0.0, 1.0);
}

// Red drifts down, green right and blue left; the fourth generator makes dark spots. `place` is in squares or tiles.
vec4 generators(vec2 place, float seconds) {
    vec2 point = place / 15.0;
    float drift = seconds * 0.05;
    return vec4(
        generator(point - vec2(0.0, drift), 1),
        generator(point - vec2(drift, 0.0), 2),
        generator(point + vec2(drift, 0.0), 3),
        generator(point * 1.5, 4)
    );
}
