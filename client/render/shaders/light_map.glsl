// One texel for each tile corner, with a border around the largest map. It stores half the light, to leave headroom.
const float LIGHT_BORDER = 4.0;
const float LIGHT_SIDE = 257.0 + 2.0 * LIGHT_BORDER;
const float LIGHT_RANGE = 2.0;

vec2 light_uv(vec2 world) {
    return (world + LIGHT_BORDER + 0.5) / LIGHT_SIDE;
}

vec4 onto_light_map(vec2 world) {
    return vec4(light_uv(world) * 2.0 - 1.0, 0.0, 1.0);
}
