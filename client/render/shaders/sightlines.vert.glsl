#version 330
#include :shaders:quad.glsl

const float MOST_SOURCES = 512.0;  // As in sightlines.py.

in vec4 in_light;  // x, y, radius, strength

flat out vec3 source;

// One row of the texture for each source.
void main() {
    vec2 corner = quad_corner();
    source = in_light.xyz;
    gl_Position = vec4(vec2(corner.x, (float(gl_InstanceID) + corner.y) / MOST_SOURCES) * 2.0 - 1.0, 0.0, 1.0);
}
