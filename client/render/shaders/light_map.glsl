// The ambient map has a texel for each tile corner, and the light map has those and the points halfway between them.
// Both have a border around the largest map, as in light_map.py, and store half the light, to leave headroom.
const float LIGHT_BORDER = 4.0;
const float LIGHT_SIDE_TILES = 256.0 + 2.0 * LIGHT_BORDER;
const float TEXELS_A_TILE = 2.0;
const float LIGHT_RANGE = 2.0;

vec2 ambient_uv(vec2 world) {
    return (world + LIGHT_BORDER + 0.5) / (LIGHT_SIDE_TILES + 1.0);
}

vec2 light_uv(vec2 world) {
    return ((world + LIGHT_BORDER) * TEXELS_A_TILE + 0.5) / (LIGHT_SIDE_TILES * TEXELS_A_TILE + 1.0);
}

vec4 onto_light_map(vec2 world) {
    return vec4(light_uv(world) * 2.0 - 1.0, 0.0, 1.0);
}

// The place in the world of the light map's texel that is being drawn.
vec2 place_of_texel(vec2 fragment) {
    return floor(fragment) / TEXELS_A_TILE - LIGHT_BORDER;
}

// `seen` is the light map's alpha.
vec3 fogged(vec3 colour, float seen) {
    vec3 dim = dot(colour, vec3(0.3, 0.5, 0.2)) * vec3(0.27, 0.28, 0.36) + 0.08 * colour;
    return mix(dim, colour, seen);
}
