// As in cutouts.py.
const float TEXELS_A_UNIT = 2.5, REACH_UNITS = 4.0;

// A soft piece is turned about its cutout's origin: not at all near it, and by the whole bend 40 units away.
float twist(float bend, float from_origin) {
    return bend * max(from_origin - 12.0, 0.0) / 28.0;
}

vec2 twisted(vec2 point, float angle) {
    return point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
}
