// From a point on the ground to the point above it on a wall's top: away from the camera, and a little upwards.
// Needs frame.glsl.
vec2 lean(vec2 world) {
    return (world - camera) * 0.62 / max(view_tiles, 16.0) - vec2(0.0, 0.34);
}
