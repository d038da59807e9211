// As in cutouts.py.
const float TEXELS_A_UNIT = 2.5, REACH_UNITS = 4.0;

// A soft piece is turned about its cutout's origin: not at all near it, and by the whole bend 40 units away.
float twist(float bend, float from_origin) {
    return bend * max(from_origin - 12.0, 0.0) / 28.0;
}

vec2 twisted(vec2 point, float angle) {
    float square = angle * angle;  // The angles are small, and a true sine is costly at every pixel.
    return point * (1.0 - 0.49 * square) + vec2(-point.y, point.x) * angle * (1.0 - square / 6.0);
}
