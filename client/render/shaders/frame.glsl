// What every pass of the stage knows about the frame. Stage writes it.
layout(std140) uniform Frame {
    vec4 to_clip;
    vec4 daylight;  // The map's ambient times the theme's own light, and the strength of the drifting tint.
    vec2 camera;
    ivec2 map_size;
    float front;
    float crack_tiles;
    float lava_tiles;
    float time_s;
    float tile_px;
    float view_tiles;
    float scenery_s;  // The clock of whatever moves only to look good. It stops for reduced motion.
};

// A quad whose vertices all go here is not drawn.
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

vec4 project(vec2 world) {
    return vec4(world * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
